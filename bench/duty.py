"""The tables of docs/duty.md, measured on the river and weather traces."""

import json
import os
import resource
import subprocess
from collections.abc import Iterable
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

PROGRAM = os.environ.get("QUIETMOTE", "target/release/quietmote")
DATA = Path(os.environ["QUIETMOTE_DATA"]).resolve()
WATER, WEATHER = DATA / "water/logan_river_MS2018.csv", DATA / "weather/uwa_2000_1min.csv"
RIVER = ["temp", "cond", "ph", "do"]
SERIES = [(WATER, channel) for channel in RIVER] + [
    (WEATHER, channel) for channel in ["temperature_F", "pressure_hPa"]
]
BASELINES = ["deadband", "lms", "dbp"]

Runs = dict[str, dict[str, Any]]


def printed(file: Path, settings: dict[str, object], *options: str) -> str:
    keys = {"trace.file": str(file), **settings}
    changes = [f"--set={key}={json.dumps(value)}" for key, value in keys.items()]
    command = [PROGRAM, "run", str(Path(__file__).with_suffix(".toml")), *changes, *options]
    return subprocess.check_output(command, text=True)


def run(file: Path, channel: str, methods: list[str], loss: float = 0, **duty: object) -> Runs:
    settings = {f"duty.{key}": value for key, value in duty.items()}
    settings |= {"trace.channel": channel, "duty.methods": methods, "faults.loss": loss}
    return {one["method"]: one for one in json.loads(printed(file, settings, "--json"))["runs"]}


def table(title: str, columns: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def cases() -> None:
    rows, gains, wins = [], [], 0
    for file, channel in SERIES:
        for steps in (2, 5, 10):
            runs = run(file, channel, [*BASELINES, "hush"], mean_steps=steps)
            assert all(one["out_of_bounds"] == 0 for one in runs.values())
            long = run(file, channel, ["lms"], mean_steps=steps, lms_max_taps=128)["lms"]
            joules = [one["energy_mj"] / 1000 for one in [*runs.values(), long]]
            best, (hush, long_lms) = min(joules[:3]), joules[3:]
            wins += joules[1] == best
            gains.append([best / hush, min(best, long_lms) / hush])
            figures = [*joules[:4], gains[-1][0], long_lms, gains[-1][1]]
            rows.append([f"`{channel}`", str(steps), *(f"{each:.2f}" for each in figures)])
    short, longer = (f"**{geometric_mean(column):.2f}**" for column in zip(*gains, strict=True))
    rows.append(["Geometric mean", *[""] * 5, short, "", longer])
    columns = ["Series", "Steps", "`deadband`", "`lms`", "`dbp`", "`hush`", "Gain"]
    title = f"Joules in the 18 cases. `lms` is the best baseline in {wins}."
    table(title, [*columns, "`lms`, 128 taps", "Gain"], rows)


def schedules() -> None:
    def row(file: Path, channel: str) -> list[str]:
        usual = run(file, channel, ["gm", "arima", "hold", "deadband"], mean_steps=2)
        rolling = run(file, channel, ["gm"], gm_form="rolling")
        unguarded = run(file, channel, ["gm"], guard=False)
        runs = [usual["gm"], rolling["gm"], unguarded["gm"], *list(usual.values())[1:]]
        errors = [
            " / ".join(f"{float(f'{one[field]:.3g}'):g}" for field in ["rmse", "max_abs_error"])
            for one in runs
        ]
        return [f"`{channel}`", *errors, f"{runs[-1]['sent'] / runs[-1]['readings']:.0%}"]

    columns = ["Series", "`gm`", "Rolling", "Unguarded", "`arima`", "`hold`", "`deadband`", "Sends"]
    title = "RMSE / worst error, sending 4 and sleeping for 6, beside a deadband of 2 mean steps."
    table(title, columns, (row(*series) for series in SERIES))


def paper() -> None:
    def shown(channel: str) -> list[list[str]]:
        text = printed(WATER, {"trace.channel": channel}, "--show=paper")
        return [line.replace("Grey model", "gm").lower().split() for line in text.splitlines()]

    panels = {channel: shown(channel) for channel in RIVER}
    heat = [words for words in panels["ph"] if words and words[0].isdigit()]
    title = "MAPE (%) of the grey model's forecasts of pH."
    table(title, ["Sent", *(f"Sleeps for {epochs}" for epochs in (2, 4, 6, 8, 10))], heat)
    lengths = [words[1] for words in panels["ph"] if words[:1] == ["gm"]]
    rows = (
        [f"`{channel}`, `{method}`"]
        + [f"{float(words[-1]):.3g}" for words in lines if words[:1] == [method]]
        for channel, lines in panels.items()
        for method in ["gm", "arima", "hold"]
    )
    table("RMSE over the next 6 readings, by the number fitted.", ["Series", *lengths], rows)


def losses() -> None:
    methods = [*BASELINES, "hush"]

    def row(heartbeat: int) -> list[str]:
        runs = run(WATER, "do", methods, loss=0.1, heartbeat_epochs=heartbeat).values()
        shares = [f"{one['out_of_bounds']:.1%} / {one['sent'] / one['rows']:.0%}" for one in runs]
        return [str(heartbeat or "None"), *shares]

    title = "Out of bounds / sent, on oxygen at 5 mean steps with 10% loss."
    table(title, ["Heartbeat", *(f"`{method}`" for method in methods)], map(row, (0, 24, 8, 4)))


def speed() -> None:
    def processor_seconds() -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        printed(WATER, {})
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    seconds = median(processor_seconds() for _ in range(5))
    print(f"\nThe river's four channels through every method: {seconds:.2f} s of processor time.")


if __name__ == "__main__":
    for measure in (schedules, paper, speed, cases, losses):
        measure()
