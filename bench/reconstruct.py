"""The tables of docs/reconstruct.md. Name some of its parts as arguments to run only those.
The part `speed` prints a row of docs/speed.md, and runs only when it is named.

GPy's fits take minutes. They are kept in $QUIETMOTE_PEER_CACHE, if that is set.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Memory
from threadpoolctl import threadpool_limits

sys.path.insert(0, "crates/mogp/tests")
from gpy_reference import Array, coregionalized, posterior, with_kernel

PROGRAM = os.environ.get("QUIETMOTE", "target/release/quietmote")
DATA = Path(os.environ["QUIETMOTE_DATA"])
METHODS = ["mogp", "gp", "linear", "forest", "svr"]
Run = dict[str, Any]


def read(path: Path) -> Array:
    cells: Array = np.genfromtxt(path, delimiter=",", skip_header=1)[:, 1:]
    return np.where(np.isin(cells, [-99, -9999]), np.nan, cells)


FRAMES = [read(DATA / f"quindio/datosprueba{number}.csv") for number in range(1, 11)]
RIVER = read(DATA / "water/logan_river_MS2018.csv")
TEMP_PH_DO = RIVER[:, [0, 2, 3]]


def run(frames: list[Array], methods: list[str], **settings: Any) -> list[Run]:
    """Each method's JSON, with the whole command's processor `seconds`. Channels are c0, c1..."""
    with tempfile.TemporaryDirectory() as name:
        folder, files = Path(name), [f"frame{index}.csv" for index in range(len(frames))]
        for file, cells in zip(files, frames, strict=True):
            header = ",".join(["epoch", *(f"c{index}" for index in range(cells.shape[1]))])
            table = np.column_stack([np.arange(len(cells)), cells])
            np.savetxt(folder / file, table, "%.17g", ",", header=header, comments="")
        lines = ["version = 1", "lab = 'reconstruct'", f"trace.files = {files}", "[reconstruct]"]
        lines += [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
        (folder / "s.toml").write_text("\n".join([*lines, f"methods = {methods}"]))
        log = (
            ["--events", str(folder / "log")] if len(frames) == 1 and len(frames[0]) < 1000 else []
        )
        command = [PROGRAM, "run", str(folder / "s.toml"), "--json", *log]
        began = sum(os.times()[2:4])
        printed = subprocess.check_output(command)
        seconds = {"seconds": sum(os.times()[2:4]) - began}
        runs: list[Run] = [each | seconds for each in json.loads(printed)["runs"]]
        if log:
            events = [json.loads(line) for line in (folder / "log").read_text().splitlines()]
            for each in runs:
                own = [event["estimate"] for event in events if event["method"] == each["method"]]
                each["estimates"] = np.reshape(own, frames[0].shape)
        return runs


def outage(cells: Array, channel: int, first: int = 120, length: int = 48) -> list[Run]:
    rows = [first, first + length - 1]
    return run([cells], METHODS[:3], outage_channel=f"c{channel}", outage_rows=rows)


def table(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n" + "|---" * len(columns) + "|")


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def without(cells: Array, hidden: Any) -> Array:
    seen = cells.copy()
    seen[hidden] = np.nan
    return seen


def gpy(seen: Array, lengths: list[float]) -> tuple[float, float, Array]:
    """Processor seconds, log likelihood and estimates, after the paper's 150 iterations."""
    np.random.seed(0)
    means, deviations = np.nanmean(seen, 0), np.nanstd(seen, 0)
    began = time.process_time()
    model = coregionalized((seen - means) / deviations, lengths)
    model.optimize(max_iters=150)
    seconds = time.process_time() - began
    return seconds, model.log_likelihood(), means + deviations * posterior(model, seen.shape)[0]


cached_gpy = Memory(os.environ.get("QUIETMOTE_PEER_CACHE"), verbose=0).cache(gpy)
GPY_STARTS = {"from 0.8 to 30": [0.8, 2.7, 9.0, 30.0], "from its default": [1.0] * 4}


def frames() -> None:
    seeds = 20
    runs = run(FRAMES, METHODS, repeats=seeds) + run(FRAMES, ["mogp"], repeats=seeds, hedge=False)
    errors = [np.reshape([t["scaled_rmse"] for t in r["trials"]], (10, -1)).mean(0) for r in runs]
    table("Method", "Seed 1", f"Seeds 1 to {seeds}", "Seeds better than `gp`", "In band")
    names = [*(f"`{method}`" for method in METHODS), "`mogp`, `hedge = false`"]
    for name, each, own in zip(names, runs, errors, strict=True):
        band = "–" if each["coverage"] is None else f"{each['coverage']:.0%}"
        spread = f"{own.mean():.3f} ± {own.std(ddof=1):.3f}"
        row(name, f"{own[0]:.3f}", spread, (own < errors[1]).sum(), band)


def beside_gpy() -> None:
    table("Seeds 1 and 2", "Scaled RMSE", "Log likelihood", "Frames likelier than ours")
    ours = [run(FRAMES, ["mogp"], repeats=2, hedge=hedge)[0] for hedge in (True, False)]
    for name, each in zip(["`mogp`", "`mogp`, `hedge = false`"], ours, strict=True):
        figures = f"{each['scaled_rmse']:.3f}", f"{each['log_likelihood']:.1f}", "–"
        row(name, *figures)
    for name, lengths in GPY_STARTS.items():
        fits = []
        for index, trial in enumerate(ours[0]["trials"]):
            cells, hidden = FRAMES[index // 2], trial["test_rows"]
            _, likelihood, estimates = cached_gpy(without(cells, hidden), lengths)
            rmse = np.sqrt(np.nanmean((estimates - cells)[hidden] ** 2, 0))
            is_likelier = likelihood > trial["log_likelihood"] + 0.01
            fits.append([np.mean(rmse / np.nanstd(cells, 0)), likelihood, is_likelier])
        error, likelihood, likelier = np.mean(fits, 0)
        figures = f"{error:.3f}", f"{likelihood:.1f}", f"{likelier * len(fits):.0f} of {len(fits)}"
        row(f"GPy, length scales starting {name}", *figures)


def speed() -> None:
    [ours] = run(FRAMES, ["mogp"])
    seen = [without(c, t["test_rows"]) for c, t in zip(FRAMES, ours["trials"], strict=True)]
    fits = np.array([gpy(cells, GPY_STARTS["from its default"])[:2] for cells in seen])
    peer, likelihood = fits.mean(0)
    files = [str(DATA / f"quindio/datosprueba{number}.csv") for number in range(1, 11)]
    browser = float(subprocess.check_output(["node", "bench/speed/frames-in-browser.js", *files]))
    times = [
        f"{1000 * s:.0f} ms ({peer / s:.0f}×)" for s in (ours["seconds"] / len(files), browser)
    ]
    remark = f"Mean log likelihood {ours['log_likelihood']:.1f}, and GPy's {likelihood:.1f}"
    row("Multi-output process, one frame", f"GPy, {peer:.2f} s", *times, remark)


def named_outage() -> None:
    cells, hidden = TEMP_PH_DO[7400:7688], np.s_[120:168, 2]
    runs, seen = outage(cells, 2), without(cells, hidden)
    table("Method", "RMSE of oxygen (mg/L)")
    for each in runs:
        row(f"`{each['method']}`", f"{each['rmse']['c2']:.3f}")
    estimates = cached_gpy(seen, GPY_STARTS["from 0.8 to 30"])[2]
    row("GPy", f"{np.sqrt(np.mean((estimates - cells)[hidden] ** 2)):.3f}")
    model = runs[0]["trials"][0]["model"]
    theirs = with_kernel((seen - model["means"]) / model["deviations"], model)
    ours = (runs[0]["estimates"] - model["means"]) / model["deviations"]
    likelihoods = abs(theirs.log_likelihood() - runs[0]["log_likelihood"])
    means = abs(posterior(theirs, seen.shape)[0] - ours).max()
    print(f"\nAt our hyperparameters GPy differs by {likelihoods:.0e} in log likelihood,", end=" ")
    print(f"and by up to {means:.0e} standard deviations in the means.")


def outages() -> None:
    def windows(cells: Array, first: int, stride: int, count: int = 11) -> list[Array]:
        return [cells[first + stride * index :][:288] for index in range(count)]

    station = read(Path("assets/samples/weather-station.csv"))
    stations = read(Path("assets/samples/vlinder-temperature.csv"))
    motes = read(min(DATA.glob("topk/intel*temp*.csv")))
    later = windows(RIVER, 2200, 2900)
    groups: dict[str, tuple[Any, ...]] = {
        "The eleven river windows, oxygen": (windows(TEMP_PH_DO, 1000, 2900), 2),
        "Other river windows, oxygen": (later, 3),
        "The same, pH": (later, 2),
        "The same, temperature": (later, 0),
        "The same, conductivity": (later, 1),
        "Weather station, humidity": (windows(station, 0, 160), 1),
        "The same, pressure": (windows(station, 0, 160), 2),
        "Four stations, temperature": (
            [stations[80 * i :][:288, 2 * i :][:, :4] for i in range(11)],
            0,
        ),
        "Four Intel motes, temperature": (
            [motes[70 * i :][:288, 4 * i :][:, :4] for i in range(11)],
            0,
        ),
        "Quindío, humidity, 12 rows": (FRAMES, 1, 32, 12),
    }
    table("Outages", "Windows", "Median ratio", "Losses", "In band", "Windows under 80% in band")
    for name, (cases, *where) in groups.items():
        results = [outage(cells, *where) for cells in cases]
        errors = np.array([[each["rmse"][f"c{where[0]}"] for each in runs] for runs in results])
        ratios = errors[:, 0] / errors[:, 1:].min(1)
        held = np.array([runs[0]["coverage"] for runs in results])
        figures = f"{np.median(ratios):.2f}", (ratios > 1).sum(), f"{held.mean():.0%}"
        row(name, len(cases), *figures, (held < 0.8).sum())


def reduction() -> None:
    table("Data", "Target", "Method", "Dropped", "Error reached", "Energy saved")
    for name, cases, targets in [
        ("Quindío", FRAMES, [0.25, 0.5]),
        ("River", [RIVER[2200 + 2900 * index :][:288] for index in range(11)], [0.1, 0.25]),
    ]:
        for target in targets:
            for each in run(cases, METHODS[:2], test_share=0, target=target):
                saved = each["saved_mj"] / (each["saved_mj"] + each["energy_mj"])
                figures = f"{each['dropped_share']:.0%}", f"{each['reduced_rmse']:.2f}"
                row(name, target, f"`{each['method']}`", *figures, f"{saved:.0%}")


def long_traces() -> None:
    table("Rows", *(f"`{method}`" for method in METHODS))
    for rows in (2500, 10_000, 35_000):
        runs = [run([RIVER[:rows]], [method])[0] for method in METHODS]
        row(f"{rows:,}", *(f"{each['seconds']:.2f} s" for each in runs))
    row("Scaled RMSE of the last", *(f"{each['scaled_rmse']:.3f}" for each in runs))
    table("900 rows from", "Hidden", "Exact", "In windows", "Estimates differ by")
    silent = {"outage_channel": "c3", "outage_rows": [426, 473]}
    for first in (7000, 20_000):
        cells = RIVER[first:][:900]
        for name, settings in [("20% of rows", {}), ("48 rows of oxygen", silent)]:
            [exact] = run([cells], ["mogp"], window_rows=900, **settings)
            [windowed] = run([cells], ["mogp"], **settings)
            hidden = np.s_[426:474, 3] if settings else exact["trials"][0]["test_rows"]
            apart = ((exact["estimates"] - windowed["estimates"]) / np.nanstd(cells, 0))[hidden]
            errors = [exact["scaled_rmse"], windowed["scaled_rmse"], np.sqrt(np.mean(apart**2))]
            row(first, name, *(f"{error:.3f}" for error in errors))


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    with threadpool_limits(1):
        if "speed" in sys.argv:
            speed()
        for part in [frames, beside_gpy, named_outage, outages, reduction, long_traces]:
            if part.__name__ in sys.argv or len(sys.argv) == 1:
                part()
