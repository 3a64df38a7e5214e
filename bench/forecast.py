"""Measures ARIMA beside statsforecast and statsmodels, and the grey model's guard, on real traces.

Prints the tables of docs/forecast.md, or with the argument `speed` its rows of docs/speed.md.
Runs under the packages of peers/forecast.txt.
"""

import json
import os
import subprocess
import sys
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from statsforecast.models import AutoARIMA
from statsmodels.tsa.arima.model import ARIMA
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]
DATA = Path(os.environ["QUIETMOTE_DATA"])
NATIVE, BROWSER = ["target/release/fit-models"], ["node", "bench/speed/models-in-browser.js"]
HORIZON = 6


def channels() -> dict[str, Array]:
    """The second half of each channel. The search's settings were chosen on the first."""
    found = {}
    for folder, missing in [("water", -9999), ("weather", -99)]:
        table = pd.read_csv(next((DATA / folder).glob("*.csv")), index_col=0, na_values=[missing])
        for name, column in table.items():
            found[f"{folder} {name}"] = column.to_numpy(float)[len(column) // 2 :]
    return found


def windows(points: int, each: int) -> Array:
    """By channel and window: gap-free runs of readings that vary, and the readings after them."""
    random = np.random.default_rng(points)
    chosen = []
    for series in channels().values():
        runs = np.lib.stride_tricks.sliding_window_view(series, points + HORIZON)
        usable = np.flatnonzero(np.isfinite(runs).all(1) & (np.ptp(runs[:, :points], axis=1) > 0))
        chosen.append(runs[random.choice(usable, each, replace=False)])
    return np.array(chosen)


def ours(command: list[str], known: Array, **settings: object) -> list[Any]:
    usual = {"model": "arima", "horizon": HORIZON, "repeats": 1}
    text = json.dumps([{**usual, **settings, "values": values} for values in known.tolist()])
    printed = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    return list(json.loads(printed.stdout))


def field(fits: list[Any], name: str) -> Array:
    return np.array([fit[name] for fit in fits])


def auto_arima(known: Array) -> Array:
    return np.array([AutoARIMA().forecast(values, HORIZON)["mean"] for values in known])


def pasts(runs: Array) -> Array:
    return runs.reshape(-1, runs.shape[-1])[:, :-HORIZON]


def rmse_by_channel(runs: Array, forecasts: Array) -> Array:
    truth = runs[..., -HORIZON:]
    return np.array(np.sqrt(((forecasts.reshape(truth.shape) - truth) ** 2).mean((1, 2))))


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def accuracy() -> None:
    heading("Points", "Windows", "RMSE ÷ AutoARIMA's", "By channel", "÷ last value's", "In band")
    for points, each in [(15, 100), (35, 100), (100, 60), (500, 30)]:
        runs = windows(points, each)
        known, truth = pasts(runs), runs[..., -HORIZON:].reshape(-1, HORIZON)
        fits = ours(NATIVE, known)
        forecasts = field(fits, "forecast")
        error = rmse_by_channel(runs, forecasts)
        to_peer = error / rmse_by_channel(runs, auto_arima(known))
        to_last = error / rmse_by_channel(runs, known[:, -1:].repeat(HORIZON, 1))
        peer, last = (f"{np.exp(np.log(ratios).mean()):.3f}" for ratios in (to_peer, to_last))
        covered = (abs(forecasts - truth) <= 1.96 * field(fits, "deviations")).mean()
        spread = f"{to_peer.min():.2f} to {to_peer.max():.2f}"
        row(points, len(known), peer, spread, last, f"{covered:.0%}")


def speed() -> None:
    def peer_ms(known: Array) -> float:
        began = time.process_time()
        auto_arima(known)
        return (time.process_time() - began) * 1e3 / len(known)

    for points, each, repeats in [(35, 10, 20), (500, 3, 3)]:
        known = pasts(windows(points, each))
        # The best of three leaves out warming up.
        peer = min(peer_ms(known) for _ in range(3))
        times, forecasts = [], []
        for command in (NATIVE, BROWSER):
            fits = ours(command, np.tile(known, (3, 1)), repeats=repeats)
            ms = field(fits, "ms").reshape(3, -1).mean(1).min()
            times.append(f"{ms:.2f} ms ({peer / ms:.0f}×)")
            forecasts.append(field(fits, "forecast"))
        is_same = np.array_equal(forecasts[0], forecasts[1])
        remark = f"{len(known)} windows{'' if is_same else '; THE BROWSER DIFFERS'}"
        row(f"Automatic ARIMA, {points} points", f"statsforecast, {peer:.0f} ms", *times, remark)


def fixed_orders() -> None:
    heading("Order", "Fits", "Same peak", "Higher", "Lower", "Forecasts apart: median, most")
    known = pasts(windows(200, 5))
    for p, d, q in [(1, 0, 0), (0, 1, 1), (2, 1, 0), (1, 1, 1), (2, 0, 1), (1, 2, 1), (2, 1, 2)]:
        fits = ours(NATIVE, known, order={"p": p, "d": d, "q": q})
        # statsmodels' optimizer and its starting variance both suit steps of about unit size.
        levels, steps = known[:, :1], np.diff(known).std(1, keepdims=True)
        peers = [ARIMA(values, order=(p, d, q)).fit() for values in (known - levels) / steps]
        likelihoods = [peer.llf for peer in peers] - (known.shape[1] - d) * np.log(steps[:, 0])
        forecasts = levels + steps * [peer.forecast(HORIZON) for peer in peers]
        gain = field(fits, "likelihood") - likelihoods
        is_same = abs(gain) <= 0.01
        apart = (abs(field(fits, "forecast") - forecasts) / field(fits, "deviations")).max(1)
        counts = is_same.sum(), (gain > 0.01).sum(), (gain < -0.01).sum()
        distance = f"{np.median(apart[is_same]):.0e}, {apart[is_same].max():.0e}"
        row(f"({p},{d},{q})", len(known), *counts, distance)


def guard() -> None:
    sizes = [4, 10]
    heading("Channel", *(f"{size} values: plain, rolling" for size in sizes))
    for name, series in channels().items():
        cells = []
        for size in sizes:
            known = np.lib.stride_tricks.sliding_window_view(series, size)[:: size + HORIZON]
            fits = ours(NATIVE, known[np.isfinite(known).all(1)], model="grey")
            shares = np.mean([[bool(kind["intervention"]) for kind in fit] for fit in fits], 0)
            cells.append(", ".join(f"{share:.1%}" for share in shares))
        row(name, *cells)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        for part in [speed] if "speed" in sys.argv else [accuracy, fixed_orders, guard]:
            part()
