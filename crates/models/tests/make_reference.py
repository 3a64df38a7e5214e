"""Writes reference.json: what scikit-learn computes for the cases that gp.rs checks."""

import json
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import RBF, ConstantKernel, WhiteKernel

HERE = Path(__file__).parent
SAMPLE = HERE / "../../../assets/samples/vlinder-temperature.csv"
Array = NDArray[np.float64]


def regressor(logs: Array, optimizer: str | None) -> GaussianProcessRegressor:
    signal, *lengths, noise = np.exp(logs)
    shape = RBF(lengths if len(lengths) > 1 else lengths[0], (1e-1, 1e3))
    kernel = ConstantKernel(signal, (1e-4, 1e3)) * shape + WhiteKernel(noise, (1e-3, 1e2))
    return GaussianProcessRegressor(kernel, alpha=0, optimizer=optimizer)


def case(name: str, inputs: Array, targets: Array, logs: list[float]) -> dict[str, object]:
    inputs, targets = inputs.round(4), targets.round(4)
    queries = np.vstack([inputs[:2], inputs[2:5] + 0.3, inputs[5:6] + 50])
    fixed = regressor(np.array(logs), None).fit(inputs, targets)
    means, deviations = fixed.predict(queries, return_std=True)
    likelihood, gradient = fixed.log_marginal_likelihood(np.array(logs), eval_gradient=True)
    trained = regressor(np.zeros(len(logs)), "fmin_l_bfgs_b").fit(inputs, targets)
    return {
        "name": name,
        "inputs": inputs.tolist(),
        "targets": targets.tolist(),
        "logs": logs,
        "queries": queries.tolist(),
        "means": means.tolist(),
        "variances": (deviations**2).tolist(),
        "likelihood": likelihood,
        "gradient": gradient.tolist(),
        "trained_likelihood": trained.log_marginal_likelihood_value_,
    }


def main() -> None:
    warnings.simplefilter("ignore")
    random = np.random.default_rng(1)
    inputs = random.normal(size=(60, 3))
    smooth = np.sin(2 * inputs[:, 0]) + 0.5 * inputs[:, 1] + 0.1 * random.normal(size=60)
    cases = [
        case("smooth, isotropic", inputs, smooth, [0.3, -0.2, -2.0]),
        case("smooth, ARD", inputs, smooth, [0.3, -0.5, 0.4, 1.5, -3.0]),
        case("noise", inputs[:, :1], random.normal(size=60), [-1.0, 0.0, 0.0]),
    ]
    stations = np.loadtxt(SAMPLE, delimiter=",", skiprows=1)[:, 1:]
    for station, lags, lengths in [(0, 1, 1), (5, 2, 1), (9, 2, 2), (14, 4, 1), (20, 3, 3)]:
        steps = np.diff(stations[60:160, station])
        runs = np.lib.stride_tricks.sliding_window_view(steps / steps.std(), lags + 1)
        logs = [-0.5, *[0.2] * lengths, -0.7]
        cases.append(case(f"quantized, station {station}", runs[:, :-1], runs[:, -1], logs))
    lines = ",\n".join(json.dumps(entry, separators=(",", ":")) for entry in cases)
    (HERE / "reference.json").write_text(f"[\n{lines}\n]\n")


if __name__ == "__main__":
    main()
