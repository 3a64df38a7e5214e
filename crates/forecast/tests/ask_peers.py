"""Writes the JSON files beside it: what statsmodels and statsforecast make of some windows.

They hold where each window is, and none of its readings. Runs under the packages of
bench/peers/forecast.txt, and needs $QUIETMOTE_DATA.
"""

import json
import os
import warnings
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from statsforecast.models import AutoARIMA
from statsmodels.tsa.arima.model import ARIMA

Array = NDArray[np.float64]
Order = tuple[int, int, int]
HERE = Path(__file__).parent
SAMPLES, DATA = HERE / "../../../assets/samples", Path(os.environ["QUIETMOTE_DATA"])
RIVER, WEATHER = "water/logan_river_MS2018.csv", "weather/uwa_2000_1min.csv"
HORIZON = 6


def read(path: Path, column: int) -> Array:
    values = np.loadtxt(path, delimiter=",", skiprows=1, usecols=column)
    return np.where(np.isin(values, [-99, -9999]), np.nan, values)


def fixed(
    folder: Path, file: str, column: int, rows: tuple[int, int], order: Order, awake: int = 10
) -> dict[str, object]:
    """Only the first `awake` of every ten readings are kept."""
    values = read(folder / file, column)[slice(*rows)]
    values[np.arange(len(values)) % 10 >= awake] = np.nan
    # statsmodels' optimizer and its starting variance both suit steps of about unit size.
    level, step = values[0], np.nanstd(np.diff(values))
    model = ARIMA((values - level) / step, order=order)
    fit = model.fit(method_kwargs={"maxiter": 500, "factr": 10, "pgtol": 1e-9})
    ahead = fit.get_forecast(HORIZON)
    return {
        "file": file,
        "column": column,
        "rows": rows,
        "awake": awake,
        "order": dict(zip("pdq", order, strict=True)),
        "likelihood": fit.llf - (np.isfinite(values).sum() - order[1]) * np.log(step),
        "coefficients": [*fit.arparams, *fit.maparams],
        "means": (level + step * ahead.predicted_mean).tolist(),
        "deviations": (step * ahead.se_mean).tolist(),
    }


def automatic(file: str, column: int, points: int, stride: int) -> dict[str, object]:
    """The held-out error over every gap-free window that starts at a multiple of `stride`."""
    runs = np.lib.stride_tricks.sliding_window_view(read(DATA / file, column), points + HORIZON)
    misses = [
        AutoARIMA().forecast(run[:points], HORIZON)["mean"] - run[points:]
        for run in runs[::stride]
        if np.isfinite(run).all()
    ]
    rmse = np.sqrt(np.mean(np.square(misses)))
    return {"file": file, "column": column, "points": points, "stride": stride, "rmse": rmse}


def write(name: str, cases: list[dict[str, object]]) -> None:
    lines = ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases)
    (HERE / f"{name}-reference.json").write_text(f"[\n{lines}\n]\n")


def main() -> None:
    warnings.simplefilter("ignore")
    sample, rows = "vlinder-temperature.csv", (100, 400)
    plain: list[Order] = [(1, 0, 0), (0, 1, 1), (2, 1, 0), (1, 2, 1)]
    larger: list[Order] = [(0, 0, 0), (0, 1, 0), (2, 0, 1), (0, 1, 4), (6, 0, 0), (9, 1, 0)]
    write(
        "sample",
        [fixed(SAMPLES, sample, 1, rows, order) for order in plain + larger]
        + [fixed(SAMPLES, sample, 3, rows, order, awake=4) for order in plain]
        + [fixed(SAMPLES, sample, 4, (0, 20), order) for order in plain[:3]],
    )
    channels = [(RIVER, 1), (RIVER, 2), (RIVER, 3), (RIVER, 4), (WEATHER, 1), (WEATHER, 3)]
    write("real", [fixed(DATA, *where, (20000, 20500), o) for where in channels for o in plain])
    strides = {RIVER: 701, WEATHER: 2003}
    write("selection", [automatic(file, column, 60, strides[file]) for file, column in channels])


if __name__ == "__main__":
    main()
