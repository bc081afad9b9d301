"""Turns the benchmark's measurements into ratios, and those into Markdown."""

from dataclasses import dataclass
from statistics import geometric_mean, median

from builders import HERE

VERSION = 1  # of the file that --save writes

Run = dict[str, str]  # by "KIND NAME", and "whole" for the process
Results = dict[str, dict[str, list[Run]]]  # by program, then side

TIMED_KINDS = ("kernel", "step", "unit", "language", "library", "copy", "launch")


@dataclass
class Comparison:
    """Seconds in each round."""

    ours: list[float]
    theirs: list[float]

    @property
    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    @property
    def ratio(self) -> float:
        return median(self.ratios)

    def cells(self) -> list[str]:
        return [duration(median(self.theirs)), duration(median(self.ours)), spread(self.ratios)]


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.3g} ms" if seconds >= 0.9995e-3 else f"{seconds * 1e6:.3g} µs"


def spread(ratios: list[float]) -> str:
    return f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"


def compare(runs: dict[str, list[Run]], baseline: str, key: str) -> Comparison:
    return Comparison(*([float(run[key]) for run in runs[side]] for side in ("cutocl", baseline)))


def timed(results: Results, baseline: str, kind: str) -> dict[str, Comparison]:
    return {
        key.split()[1]: compare(runs, baseline, key)
        for runs in results.values()
        if baseline in runs
        for key in runs[baseline][0]
        if key.startswith(f"{kind} ")
    }


def against_bare(results: Results) -> dict[str, Comparison]:
    runs = results.get("launch", {}).get("cutocl", [])
    return {
        name: Comparison(
            *([float(run[f"{kind} {name}"]) for run in runs] for kind in ("launch", "bare"))
        )
        for name in (("queued", "awaited") if runs else ())
    }


def whole(results: Results, baseline: str) -> dict[str, Comparison]:
    programs = (name for name in results if (HERE / "programs" / f"{name}.cu").exists())
    return {name: compare(results[name], baseline, "whole") for name in programs}


def table(heading: list[str], rows: list[list[str]]) -> str:
    lines = [heading, ["---"] * len(heading), *rows]
    padded = (line + [""] * (len(heading) - len(line)) for line in lines)
    return "".join(f"| {' | '.join(line)} |\n" for line in padded) if rows else ""


def mean_rows(comparisons: dict[str, Comparison]) -> list[list[str]]:
    rounds = zip(*(comparison.ratios for comparison in comparisons.values()), strict=True)
    means = [geometric_mean(ratios) for ratios in rounds]
    return [["**Geometric mean**", "", "", f"**{spread(means)}**"]] if means else []


def agreement(runs: dict[str, list[Run]], baseline: str) -> str:
    """Whether results are equal to the bit: in all our runs, and then in the baseline's too."""
    ours = {run.get("digest result") for run in runs["cold"] + runs["cutocl"]}
    if len(ours) > 1:
        return "varies"
    theirs = runs[baseline][0].get("digest result")
    return "" if theirs is None else "same" if theirs in ours else "within tolerance"


def describe(results: Results, baseline: str) -> str:
    def heading(title: str, other: str = baseline) -> list[str]:
        return [title, other, "cutocl", "Ratio (range)"]

    def rows(comparisons: dict[str, Comparison]) -> list[list[str]]:
        return [[name, *comparison.cells()] for name, comparison in comparisons.items()]

    parts = []
    for kind in TIMED_KINDS:
        comparisons = timed(results, baseline, kind)
        means = mean_rows(comparisons) if kind == "kernel" else []
        parts.append(table(heading(kind.capitalize()), rows(comparisons) + means))
    parts.append(table(heading("Launch", "bare OpenCL"), rows(against_bare(results))))

    firsts = [
        [
            name,
            *comparison.cells(),
            duration(float(results["first_run"]["cold"][0][f"first {name}"])),
        ]
        for name, comparison in timed(results, baseline, "first").items()
    ]
    parts.append(table([*heading("First launches"), "Cold"], firsts))

    programs = whole(results, baseline)
    program_rows = [
        [
            *row,
            duration(float(results[name]["cold"][0]["whole"])),
            agreement(results[name], baseline),
        ]
        for name, row in zip(programs, rows(programs), strict=True)
    ]
    parts.append(
        table([*heading("Whole program"), "Cold", "Result"], program_rows + mean_rows(programs))
    )
    devices = {run.get("device name") for runs in results.values() for run in runs["cold"]}
    parts.extend(f"cutocl ran on {device}\n" for device in devices if device)
    return "\n".join(part for part in parts if part)
