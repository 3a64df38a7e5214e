"""Writes the tests' reference values from GPy and scikit-learn.

Run it from the project's root, with the packages of bench/peers/reconstruct.txt.
"""

import json
from pathlib import Path
from typing import Any

import GPy
import numpy as np
from numpy.typing import NDArray
from sklearn.svm import SVR

Array = NDArray[np.float64]
# GPy adds this to every noise variance before it factors the covariance.
JITTER = 1e-8


def coregionalized(cells: Array, lengths: list[float]) -> Any:
    """GPy's linear model of coregionalization, for a column of readings for each output."""
    outputs = cells.shape[1]
    rows = [np.flatnonzero(~np.isnan(column)) for column in cells.T]
    kernels = [GPy.kern.RBF(1, lengthscale=length) for length in lengths]
    return GPy.models.GPCoregionalizedRegression(
        [own[:, None].astype(float) for own in rows],
        [column[own, None] for column, own in zip(cells.T, rows, strict=True)],
        kernel=GPy.util.multioutput.LCM(1, outputs, kernels, W_rank=1),
    )


def with_kernel(cells: Array, kernel: dict[str, Any]) -> Any:
    """The same, at hyperparameters as Quietmote prints them."""
    model = coregionalized(cells, [latent["length_rows"] for latent in kernel["latents"]])
    parts = [
        [1.0, latent["length_rows"], *latent["weights"], *latent["own_variances"]]
        for latent in kernel["latents"]
    ]
    model[:] = np.concatenate([*parts, np.array(kernel["noise_variances"]) - JITTER])
    return model


def posterior(model: Any, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """Each cell's mean, and its variance with the noise."""
    inputs = np.indices(shape).reshape(2, -1).T
    means, variances = model.predict(1.0 * inputs, Y_metadata={"output_index": inputs[:, 1:]})
    return means.reshape(shape), variances.reshape(shape) + JITTER


def listed(values: NDArray[Any]) -> list[float | None]:
    return [None if np.isnan(value) else float(f"{value:.10g}") for value in values.ravel()]


def process_case(rows: int, outputs: int, missing: float, noise: float) -> dict[str, Any]:
    random = np.random.default_rng(rows)
    waves = np.sin(np.arange(rows)[:, None] / [3.0, 8.0]) @ random.normal(size=(2, outputs))
    cells = (waves + noise * random.normal(size=waves.shape)).round(4)
    cells[random.random(cells.shape) < missing] = np.nan
    cells[rows // 3 : rows // 2, 0] = np.nan
    latents = [
        {
            "length_rows": length,
            "weights": listed(size * random.normal(size=outputs).round(2)),
            "own_variances": listed(size**2 * random.uniform(0.01, 0.3, outputs).round(2)),
        }
        for length, size in [(0.7, noise), (2.5, 0.3), (6.0, 1.0), (40.0, 1.0)]
    ]
    kernel = {"latents": latents, "noise_variances": listed(noise**2 * np.arange(1, 1 + outputs))}
    model = with_kernel(cells, kernel)
    means, variances = posterior(model, cells.shape)
    expected = {"means": listed(means), "variances": listed(variances)}
    return kernel | expected | {"cells": listed(cells), "likelihood": model.log_likelihood()}


def svr_case(c: float, gamma: float) -> dict[str, Any]:
    rows = np.arange(60.0)
    values = (20 + 3 * np.sin(rows / 5) + np.random.default_rng(1).normal(size=60)).round(2)
    seen = values[rows % 5 != 2]
    svr = SVR(C=c, gamma=gamma, tol=1e-6)
    svr.fit(rows[rows % 5 != 2, None], (seen - seen.mean()) / seen.std())
    estimates = seen.mean() + seen.std() * svr.predict(rows[:, None])
    return {"c": c, "gamma": gamma, "values": listed(values), "estimates": listed(estimates)}


def write(path: str, cases: list[dict[str, Any]]) -> None:
    Path(path).write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n")


if __name__ == "__main__":
    shapes = [(40, 4, 0.2, 0.2), (45, 3, 0.0, 0.003), (36, 3, 0.7, 0.1), (31, 5, 0.1, 0.05)]
    write("crates/mogp/tests/reference.json", [process_case(*shape) for shape in shapes])
    write("crates/reconstruct/tests/reference.json", [svr_case(20, 0.5), svr_case(1, 0.02)])
