"""The tables of docs/mobile.md, on generated movements and on the KAIST walks."""

import json
import os
import re
import resource
import subprocess
from collections.abc import Iterable
from pathlib import Path
from statistics import mean, stdev
from typing import Any

PROGRAM = os.environ.get("QUIETMOTE", "target/release/quietmote")
SCENARIO = Path(__file__).parent.parent / "examples/mobile.toml"
WALKS = Path(os.environ["QUIETMOTE_DATA"], "mobility/kaist_20nodes_2h.movements").resolve()
PERIODS = [5, 10, 15, 20, 30, 40, 60, 80, 160, 320]
TUNED_RULE = "forward 50% every 40 s; forward 50% every 10 s while spread > 2 or top rate > 0.04"

Settings = dict[str, Any]
# One for each seed.
Runs = list[dict[str, Any]]

KAIST: Settings = {"movements": str(WALKS), "range_m": 250}
OTHERS: list[Settings] = [
    {"mobility": "group"},
    {"speed": 4},
    {"reply_loss": 0.1},
    {"range_m": 130},
]


def printed(command: str, settings: Settings, *options: str) -> str:
    changes = [f"--set=mobile.{key}={json.dumps(value)}" for key, value in settings.items()]
    return subprocess.check_output([PROGRAM, command, SCENARIO, *changes, *options], text=True)


def sweep(method: str, settings: Settings, seeds: int, **axis: list[Any]) -> list[Runs]:
    """The runs at each value of the axis, if there is one."""
    axes = {"seed": list(range(1, seeds + 1))} | {f"mobile.{key}": axis[key] for key in axis}
    swept = [f"--set=sweep.{key}={values}" for key, values in axes.items()]
    lines = printed("sweep", settings | {"methods": [method]}, *swept, "--json").splitlines()
    rows, values = [json.loads(line) for line in lines], len(lines) // seeds
    return [rows[first::values] for first in range(values)]


def fixed_strategies(settings: Settings, seeds: int) -> dict[str, Runs]:
    """Those that the learner chooses among."""
    region = {"region_around": "peak", "region_radius_m": 2.5 * settings.get("range_m", 180)}
    modes: list[tuple[str, str, Settings]] = [
        ("flood", "flooding", {}),
        *[(f"forward {p:.0%}", "probabilistic", {"probability": p}) for p in (0.7, 0.5, 0.35)],
        ("sample 50%", "sampling", {}),
        ("ask around the peak", "location", region),
    ]
    return {
        f"{name} every {period} s": runs
        for name, method, own in modes
        for period, runs in zip(
            PERIODS, sweep(method, settings | own, seeds, period_s=PERIODS), strict=True
        )
    }


def average(runs: Runs, field: str) -> float:
    return float(mean(run[field] for run in runs))


def worth(run: dict[str, Any], alpha: float = 0.2) -> float:
    return float(run["freshness"] - alpha * run["cost"])


def best_for_each_seed(fixed: dict[str, Runs], alpha: float = 0.2) -> Runs:
    by_seed = zip(*fixed.values(), strict=True)
    return [max(runs, key=lambda run: worth(run, alpha)) for runs in by_seed]


def lead(runs: Runs, rivals: Runs, alpha: float = 0.2) -> str:
    gaps = [
        worth(run, alpha) - worth(rival, alpha) for run, rival in zip(runs, rivals, strict=True)
    ]
    return f"{mean(gaps):+.3f} ± {stdev(gaps) / len(gaps) ** 0.5:.3f}".replace("-", "−")


def kept(runs: Runs, flooding: Runs) -> list[str]:
    fields = ["freshness", "leak_freshness", "energy_mj"]
    return [f"{average(runs, field) / average(flooding, field):.1%}" for field in fields]


def table(title: str, columns: list[str], rows: Iterable[list[str]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def methods(name: str, settings: Settings) -> dict[str, Runs]:
    fixed = fixed_strategies(settings, 20)
    best = max(fixed, key=lambda strategy: average(fixed[strategy], "score"))
    flooding, rivals = fixed["flood every 10 s"], best_for_each_seed(fixed)
    plain = ["location", "probabilistic", "sampling", "rule"]
    rows = {f"`{method}`": sweep(method, settings, 20)[0] for method in plain} | {
        "`rule`, tuned": sweep("rule", settings | {"rule": TUNED_RULE}, 20)[0],
        f"Best fixed: {best}": fixed[best],
        "`learned`": sweep("learned", settings, 20)[0],
        "`learned`, paper's features": sweep("learned", settings | {"features": "paper"}, 20)[0],
        "`learned`, aiming at F": sweep("learned", settings | {"target": "quality"}, 20)[0],
    }
    overall, in_leaks = average(flooding, "freshness"), average(flooding, "leak_freshness")
    joules = [average(flooding, field) / 1000 for field in ("energy_mj", "discovery_mj")]
    table(
        f"{name}, as shares of `flooding`, which is {overall:.1%} fresh and {in_leaks:.1%} in leaks,"
        f" with an F of {average(flooding, 'quality'):.2f}, for {joules[0]:.0f} J."
        f" Discovery takes {joules[1]:.0f} J.",
        ["Method", "Freshness", "In leaks", "Energy", "F", "Lead"],
        (
            [method, *kept(runs, flooding), f"{average(runs, 'quality'):.2f}", lead(runs, rivals)]
            for method, runs in rows.items()
        ),
    )
    return fixed


def alphas(fixed: dict[str, Runs]) -> None:
    values = [0.05, 0.1, 0.5, 1.0]
    flooding = fixed["flood every 10 s"]
    rows = [
        [
            f"`alpha = {alpha}`",
            *kept(runs, flooding),
            lead(runs, best_for_each_seed(fixed, alpha), alpha),
        ]
        for alpha, runs in zip(values, sweep("learned", {}, 20, alpha=values), strict=True)
    ]
    for settings in OTHERS:
        others, runs = fixed_strategies(settings, 10), sweep("learned", settings, 10)[0]
        name = ", ".join(f"`{key} = {json.dumps(value)}`" for key, value in settings.items())
        rows.append(
            [name, *kept(runs, others["flood every 10 s"]), lead(runs, best_for_each_seed(others))]
        )
    table(
        "`learned` in other conditions.",
        ["Change", "Freshness", "In leaks", "Energy", "Lead"],
        rows,
    )


def estimates() -> None:
    def row(name: str, settings: Settings) -> list[str]:
        text = printed("run", settings, "--show=estimate").split("Constant")[1]
        scores = re.findall(r"−?\d+\.\d+", text)
        return [name, scores[1], scores[4], scores[7], scores[10], scores[9], scores[11]]

    cases = [("Freshness", {}), ("F", {"target": "quality"}), ("Freshness, KAIST", KAIST)]
    columns = ["Constant", "By strategy", "Linear", "RBF", "RBF, paper's features", "RBF, both"]
    table("R squared on held-out seeds.", ["Target", *columns], (row(*case) for case in cases))


def processor_seconds(settings: Settings, repeats: int) -> float:
    def once() -> float:
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        printed("run", settings)
        return float(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)

    return min(once() for _ in range(repeats))


def times() -> None:
    def row(nodes: int) -> list[str]:
        flood: Settings = {"nodes": nodes, "methods": ["flooding"]}
        hops = json.loads(printed("run", flood, "--json"))["runs"][0]["messages"]
        learned = processor_seconds(flood | {"methods": ["learned"]}, 2)
        return [str(nodes), f"{hops:,}", f"{processor_seconds(flood, 5):.3f}", f"{learned:.2f}"]

    columns = ["Nodes", "Flooding's transmissions", "`flooding`", "`learned`, with training"]
    table("Processor seconds for an hour.", columns, map(row, [100, 200, 1000, 2000]))


def main() -> None:
    fixed = methods("The default scenario", {})
    methods("KAIST at 250 m", KAIST)
    alphas(fixed)
    estimates()
    times()


if __name__ == "__main__":
    main()
