"""Times the training of `quietmote forecast --model gp --lags P` beside scikit-learn's."""

import json
import os
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

sys.path.insert(0, "crates/models/tests")
from make_reference import Array, regressor

DATA = Path(os.environ["QUIETMOTE_DATA"])
Case = tuple[Array, int]


def channels() -> list[Array]:
    paths = [next((DATA / folder).glob("*.csv")) for folder in ("water", "weather")]
    tables = [pd.read_csv(path, index_col=0, na_values=[-99, -9999]) for path in paths]
    return [column.to_numpy(float) for table in tables for _, column in table.items()]


def windows(points: int, count: int, dither: float) -> list[Case]:
    """Series with 1 to 5 lags. Dither makes every input distinct."""
    random, series = np.random.default_rng([points, 2]), channels()
    cases: list[Case] = []
    while len(cases) < count:
        channel, lags = series[len(cases) % len(series)], 1 + len(cases) % 5
        values = channel[random.integers(len(channel) - points - lags) :][: points + lags]
        if (step := np.diff(values).std()) > 0:
            cases.append((values + dither * step * random.normal(size=len(values)), lags))
    return cases


def examples(values: Array, lags: int) -> tuple[Array, Array]:
    """What the forecaster trains on: each next change, from the readings before it."""
    runs = np.lib.stride_tricks.sliding_window_view(values, lags + 1)
    latest, step = runs[:, -2:-1], np.sqrt(np.mean(np.diff(values) ** 2))
    inputs = (runs[:, :-2] - latest) / step if lags > 1 else (latest - values.mean()) / values.std()
    changes = (runs[:, -1] - runs[:, -2]) / step
    return np.round(inputs * 65_536) / 65_536, np.round(changes * 65_536) / 65_536


def scikit_learn(cases: list[Case]) -> Array:
    fits = []
    for case in cases:
        model, (inputs, targets) = regressor(np.zeros(3), "fmin_l_bfgs_b"), examples(*case)
        began = time.perf_counter()
        model.fit(inputs, targets)
        fits.append([(time.perf_counter() - began) * 1e3, model.log_marginal_likelihood_value_])
    return np.array(fits)


def ours(command: list[str], cases: list[Case]) -> Array:
    text = json.dumps([{"model": "gp", "values": v.tolist(), "lags": lags} for v, lags in cases])
    printed = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    return np.array([[fit["ms"], fit["likelihood"]] for fit in json.loads(printed.stdout)])


def main() -> None:
    warnings.simplefilter("ignore")
    for points, count in [(100, 140), (400, 35)]:
        for name, dither in [("as recorded", 0.0), ("all distinct", 0.05)]:
            cases = windows(points, count, dither)
            with threadpool_limits(1):
                single = scikit_learn(cases)
            peer = min(single, scikit_learn(cases), key=lambda fits: fits[:, 0].sum())
            native = ours(["target/release/fit-models"], cases)
            browser = ours(["node", "bench/speed/models-in-browser.js"], cases)
            peer_ms = peer[:, 0].mean()
            times = [
                f"{ms:.2f} ms ({peer_ms / ms:.1f}×)"
                for ms in (native[:, 0].mean(), browser[:, 0].mean())
            ]
            gain = native[:, 1] - peer[:, 1]
            is_same = np.array_equal(native[:, 1], browser[:, 1])
            print(
                f"| Gaussian process, {points} points, {name} | scikit-learn, {peer_ms:.0f} ms"
                f" | {' | '.join(times)} | Of {count} likelihoods, {(gain > 1e-4).sum()} higher"
                f" and {(gain < -1e-4).sum()} lower{'' if is_same else '; THE BROWSER DIFFERS'} |"
            )


if __name__ == "__main__":
    main()
