#!/usr/bin/env python3
"""Draws the ratios in a file from `bench.py --save` as SVG, on standard output."""

import argparse
import json
import math
import sys
from pathlib import Path

import tables

LABELS, PANEL, GAP, ROW, TOP = 90, 300, 40, 22, 50


def panel(title: str, bars: dict[str, tables.Comparison], names: list[str], left: int) -> list[str]:
    """A bar for the median of each named program, with a line over the range of the rounds."""
    bars = {name: bar for name, bar in bars.items() if name in names}
    limit = max(1.25, math.ceil(4 * max(max(bar.ratios) for bar in bars.values())) / 4)
    bottom = TOP + ROW * len(names)

    def x(ratio: float) -> float:
        return round(left + ratio / limit * (PANEL - GAP), 1)

    parts = [
        f'<text x="{left}" y="20" font-weight="bold">{title}</text>',
        f'<text x="{x(1)}" y="{TOP - 8}" text-anchor="middle">nvcc</text>',
    ]
    for name, bar in bars.items():
        y = TOP + ROW * names.index(name)
        colour = "#4c8fcb" if round(bar.ratio, 2) <= 1 else "#e0913d"
        parts += [
            f'<path d="M{left} {y + 4}H{x(bar.ratio)}v14H{left}z" fill="{colour}"/>',
            f'<path d="M{x(min(bar.ratios))} {y + 11}H{x(max(bar.ratios))}" stroke="#222"/>',
            f'<text x="{x(limit) + 6}" y="{y + 15}">{bar.ratio:.2f}</text>',
        ]
    return [*parts, f'<path d="M{x(1)} {TOP - 3}V{bottom}" stroke="#222" stroke-dasharray="3"/>']


def draw(results: tables.Results) -> str:
    programs = tables.whole(results, "nvcc")
    names = list(programs)
    work = tables.timed(results, "nvcc", "kernel") | tables.timed(results, "nvcc", "step")
    width, height = LABELS + 2 * PANEL + GAP, TOP + ROW * len(names) + 10
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="sans-serif" font-size="13">',
        '<rect width="100%" height="100%" fill="white"/>',
        *(f'<text x="8" y="{TOP + ROW * i + 15}">{name}</text>' for i, name in enumerate(names)),
        *panel("Kernel or step time (shorter is faster)", work, names, LABELS),
        *panel("Whole-program time", programs, names, LABELS + PANEL + GAP),
        "</svg>",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saved", type=Path)
    path = parser.parse_args().saved
    try:
        saved = json.loads(path.read_text())
        if saved["version"] != tables.VERSION:
            sys.exit(f"chart.py: {path} has version {saved['version']}, not {tables.VERSION}")
        print(draw(saved["results"]))
    except (OSError, ValueError, KeyError) as error:
        sys.exit(f"chart.py: {path} does not hold a run against nvcc: {error}")
