"""Times reading a file like the Intel lab's data.txt, beside pandas."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import numpy as np
import pandas as pd

MOTES = 54
REPEATS = 3


def generate(path: Path, rows: int) -> None:
    """Mote after mote, every 31 s with a fifth of the messages lost, and some cells empty."""
    random = np.random.default_rng(rows)
    count = rows // MOTES
    with path.open("w") as file:
        for mote in range(1, MOTES + 1):
            epochs = np.cumsum(random.geometric(0.8, count))
            seconds = epochs * 31 + random.uniform(0, 1, count)
            times = pd.Timestamp("2004-02-28") + pd.to_timedelta(seconds, unit="s")
            day = np.sin(seconds / 13_751 + mote / 20)
            noise = random.normal(size=(4, count))
            columns = {
                "date": times.strftime("%Y-%m-%d"),
                "time": times.strftime("%H:%M:%S.%f"),
                "epoch": epochs,
                "mote": mote,
                "temperature": (21 + 4 * day + 0.02 * noise[0]).round(4),
                "humidity": (39 - 6 * day + 0.1 * noise[1]).round(4),
                "light": np.where(noise[2] > 2, np.nan, 400 + 350 * day + noise[2]).round(2),
                "voltage": (2.7 - seconds / 1e7 + 0.005 * noise[3]).round(5),
            }
            pd.DataFrame(columns).to_csv(file, sep=" ", header=False, index=False)


def pandas_seconds(path: Path) -> float:
    began = time.perf_counter()
    frame = pd.read_csv(path, sep=" ", header=None)
    pd.to_datetime(frame[0] + " " + frame[1], format="ISO8601")
    return time.perf_counter() - began


def command_line(path: Path) -> tuple[float, int]:
    """Seconds, and peak bytes of memory."""
    command = [sys.executable, "bench/speed/usage.py", "target/release/quietmote", "inspect"]
    seconds, used = subprocess.check_output([*command, str(path)]).split()
    return float(seconds), int(used)


def main() -> None:
    for rows in (230_000, 2_300_000):
        path = Path(f"target/intel-like-{rows}.txt")
        if not path.exists():
            generate(path, rows)
        size = os.path.getsize(path)
        peer = median(pandas_seconds(path) for _ in range(REPEATS))
        native, memory = map(
            median, zip(*(command_line(path) for _ in range(REPEATS)), strict=True)
        )
        printed = subprocess.check_output(["node", "bench/speed/reading-in-browser.js", str(path)])
        browser, task_ms, browser_memory = map(float, printed.split())
        times = [f"{seconds:.2f} s ({peer / seconds:.1f}×)" for seconds in (native, browser)]
        stall = f"a task of {task_ms:.0f} ms" if task_ms else "no long task"
        print(
            f"| Reading {rows:,} rows, {size / 1e6:.0f} MB | pandas, {peer:.2f} s"
            f" | {' | '.join(times)} | Memory {memory / size:.1f} and {browser_memory / size:.1f}"
            f" times the file; {stall} |"
        )


if __name__ == "__main__":
    main()
