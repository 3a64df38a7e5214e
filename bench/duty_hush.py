"""The tables of docs/duty-hush.md. `duty.py` has the joules behind the 18 cases."""

import json
import subprocess
from pathlib import Path
from statistics import geometric_mean, mean

from duty import BASELINES, DATA, PROGRAM, SERIES, WATER, WEATHER, Runs, printed, run, table

STEPS = (2, 5, 10)
METHODS = [*BASELINES, "hush"]
SAMPLES = Path(__file__).resolve().parent.parent / "assets/samples"
EXPORTS = ["campbell", "esp32", "hobo", "home", "ndbc", "sonde", "thingspeak", "uci", "usgs", "ysi"]
HELD_OUT = {
    "Bundled samples": sorted(SAMPLES.glob("*.csv")),
    "Logger exports": [next((DATA / "exports").glob(f"{name}*")) for name in EXPORTS],
    "Intel mote 1": [DATA / "intel/data_excerpt.txt"],
    "Top-k suite, Intel": sorted((DATA / "topk").glob("intel*.csv")),
    "Top-k suite, VLINDER": sorted((DATA / "topk").glob("vlinder*.csv")),
}
CHANNELS_A_FILE = 4


def gain(runs: Runs) -> float:
    best = min(runs[method]["energy_mj"] for method in BASELINES)
    return float(best / runs["hush"]["energy_mj"])


def gains(file: Path, channel: str, **duty: object) -> list[float]:
    cases = [run(file, channel, METHODS, 0, mean_steps=steps, **duty) for steps in STEPS]
    assert all(runs["hush"]["out_of_bounds"] == 0 for runs in cases)
    return [gain(runs) for runs in cases]


def cases() -> None:
    found = [gains(*series) + gains(*series, lms_max_taps=128) for series in SERIES]
    rows = [
        [f"`{channel}`", *(f"{each:.2f}" for each in row)]
        for (_, channel), row in zip(SERIES, found, strict=True)
    ]
    short, long = (
        geometric_mean(each for row in found for each in row[at : at + 3]) for at in (0, 3)
    )
    columns = [f"{steps} steps{taps}" for taps in ("", ", 128 taps") for steps in STEPS]
    table(f"Gain in the 18 cases: {short:.2f}, or {long:.2f}.", ["Series", *columns], rows)


def spread_channels(file: Path) -> list[str]:
    """Up to four that are not constant, evenly spaced through the file."""
    facts = json.loads(subprocess.check_output([PROGRAM, "inspect", str(file), "--json"]))
    varied = (one["channel"] for one in facts["series"] if one["min"] != one["max"])
    names = list(dict.fromkeys(varied))
    count = min(len(names), CHANNELS_A_FILE)
    return [names[index * len(names) // count] for index in range(count)]


def held_out() -> None:
    groups = {"Wind speed": gains(WEATHER, "wind_speed")}
    for name, files in HELD_OUT.items():
        series = [(file, channel) for file in files for channel in spread_channels(file)]
        groups[name] = [each for one in series for each in gains(*one)]
    groups["All"] = [each for group in groups.values() for each in group]

    def row(name: str, group: list[float]) -> list[str]:
        means = [geometric_mean(part) for part in (group, group[::3], group[1::3], group[2::3])]
        losses = sum(each < 1 / 1.05 for each in group)
        figures = [f"{each:.2f}" for each in [*means, min(group)]]
        return [name, str(len(group)), *figures, str(losses)]

    columns = ["Series", "Cases", "Gain", *(f"{steps} steps" for steps in STEPS), "Least"]
    rows = (row(*group) for group in groups.items())
    table("Gain on held-out series.", [*columns, "Over 5% worse"], rows)


def losses() -> None:
    def row(heartbeat: int) -> list[str]:
        found = [run(*series, METHODS, 0.1, heartbeat_epochs=heartbeat) for series in SERIES]
        shares = [mean(runs[method]["out_of_bounds"] for runs in found) for method in METHODS]
        saving = geometric_mean(gain(runs) for runs in found)
        return [str(heartbeat or "None"), *(f"{each:.1%}" for each in shares), f"{saving:.2f}"]

    title = "Readings out of bounds with 10% loss, over the six series at 5 mean steps."
    columns = ["Heartbeat", *(f"`{method}`" for method in METHODS), "Gain"]
    table(title, columns, map(row, (0, 96, 24)))


def company() -> None:
    def together(steps: int) -> str:
        text = printed(WATER, {"duty.methods": METHODS, "duty.mean_steps": steps}, "--json")
        return f"{gain({one['method']: one for one in json.loads(text)['runs']}):.2f}"

    print(f"\nGain with the river's four channels in one packet: {', '.join(map(together, STEPS))}")


if __name__ == "__main__":
    for measure in (cases, held_out, losses, company):
        measure()
