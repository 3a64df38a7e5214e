"""Times Gaussian-process training beside scikit-learn, on windows of the real traces."""

import json
import os
import subprocess
import sys
import time
import warnings
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

sys.path.insert(0, "crates/models/tests")
from make_reference import Array, regressor

TRACES = sorted(Path(os.environ["QUIETMOTE_DATA"], "topk").glob("*.csv"))
Case = tuple[Array, Array, str]


def windows(points: int, count: int, dither: float) -> list[Case]:
    """Each change from the 1 to 4 before it. Dither makes every input distinct."""
    random = np.random.default_rng(points)
    traces = [np.loadtxt(path, delimiter=",", skiprows=1)[:, 1:] for path in TRACES]
    cases: list[Case] = []
    while len(cases) < count:
        trace, lags = traces[random.integers(len(traces))], 1 + len(cases) % 4
        start = random.integers(len(trace) - points - lags)
        steps = np.diff(trace[start : start + points + lags + 1, random.integers(trace.shape[1])])
        if steps.std() > 0:
            steps = (steps / steps.std()).round(5) + dither * random.normal(size=len(steps))
            runs = np.lib.stride_tricks.sliding_window_view(steps, lags + 1)
            cases.append((runs[:, :-1], runs[:, -1], "ard" if len(cases) % 8 > 3 else "isotropic"))
    return cases


def scikit_learn(cases: list[Case]) -> Array:
    fits = []
    for inputs, targets, kernel in cases:
        model = regressor(
            np.zeros(2 + (inputs.shape[1] if kernel == "ard" else 1)), "fmin_l_bfgs_b"
        )
        began = time.perf_counter()
        model.fit(inputs, targets)
        fits.append([(time.perf_counter() - began) * 1e3, model.log_marginal_likelihood_value_])
    return np.array(fits)


def ours(command: list[str], cases: list[Case]) -> Array:
    text = json.dumps(
        [
            {"model": "gp", "inputs": x.tolist(), "targets": y.tolist(), "kernel": k}
            for x, y, k in cases
        ]
    )
    printed = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    return np.array([[fit["ms"], fit["likelihood"]] for fit in json.loads(printed.stdout)])


def main() -> None:
    warnings.simplefilter("ignore")
    print("\n| Points | Inputs | Fits | scikit-learn | Browser | Native | Better, worse fits |")
    print("|---|---|---|---|---|---|---|")
    for points, count in [(100, 120), (400, 16)]:
        for name, dither in [("as recorded", 0.0), ("all distinct", 0.05)]:
            cases = windows(points, count, dither)
            with threadpool_limits(1):
                single = scikit_learn(cases)
            peer = min(single, scikit_learn(cases), key=lambda fits: fits[:, 0].sum())
            browser = ours(["node", "bench/models-in-browser.js"], cases)
            native = ours(["target/release/fit-models"], cases)
            peer_ms = peer[:, 0].mean()
            times = [
                f"{ms:.1f} ms ({peer_ms / ms:.1f}×)"
                for ms in (browser[:, 0].mean(), native[:, 0].mean())
            ]
            gain = native[:, 1] - peer[:, 1]
            verdict = f"{(gain > 1e-4).sum()}, {(gain < -1e-4).sum()}"
            print(
                f"| {points} | {name} | {count} | {peer_ms:.0f} ms | {' | '.join(times)} | {verdict} |"
            )


if __name__ == "__main__":
    main()
