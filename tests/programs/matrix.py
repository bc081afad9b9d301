"""Tries every test program on every device and chip, and prints how many pass in each area."""

import argparse
import os
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cases import Case, Route, Verdict, outcomes
from chips import CHIPS

PROGRAMS = Path(__file__).resolve().parent
DEVICES = ["buffers", "svm", "discrete", "direct", "pocl7", "rusticl"]
LESSER_DEVICES = ["threads=256", "local=32768", "no-svm", "no-doubles", "no-atomics64", "least"]
EVERYTHING = [*DEVICES, *LESSER_DEVICES, "radeonsi", *CHIPS]


def cases_in(word: str) -> list[Path]:
    """An area, AREA/NAME, or the path of either."""
    for path in PROGRAMS / word, PROGRAMS / f"{word}.cu", Path(word).resolve():
        if path.is_file() or (path / "main.cu").exists():
            return [path]
        if found := [*path.glob("*.cu"), *(main.parent for main in path.glob("*/main.cu"))]:
            return sorted(found)
    raise argparse.ArgumentTypeError(f"'{word}' is neither an area nor a case")


def builds_of(path: Path, route: Route) -> list[Case]:
    """A case that uses CUB, Thrust or libcu++ is built with today's CCCL too."""
    case = Case(path, route=route)
    if case.with_cccl or not case.includes_cccl:
        return [case]
    again = Case(path, with_cccl=True, route=route)
    again.area += "+cccl"
    return [case, again]


def read_arguments() -> tuple[list[Case], list[str], int]:
    parser = argparse.ArgumentParser(prog=".ci/matrix", description=__doc__)
    parser.add_argument("areas", nargs="*", type=cases_in, help="such as core or warp/NAME")
    parser.add_argument(
        "--on",
        nargs="+",
        default=EVERYTHING,
        metavar="DEVICE",
        help=f"chips, or devices as scripts/on-device names them; default: {' '.join(EVERYTHING)}",
    )
    parser.add_argument(
        "--route",
        choices=[route.value for route in Route],
        default=Route.COMPILER.value,
        help="build with cutocl-nvcc, as a port, or as a port whose .cl files were edited",
    )
    parser.add_argument("-j", type=int, default=os.cpu_count(), help="cases to try at once")
    arguments = parser.parse_args()
    areas = sorted({path.relative_to(PROGRAMS).parts[0] for path in PROGRAMS.glob("*/**/*.cu")})
    paths = arguments.areas or map(cases_in, areas)
    return (
        [
            case
            for area in paths
            for path in area
            for case in builds_of(path, Route(arguments.route))
        ],
        arguments.on,
        arguments.j,
    )


def cell(counts: Counter[Verdict]) -> str:
    tried = counts.total() - counts[Verdict.SKIPPED]
    return f"{counts[Verdict.PASSED]}/{tried}" if tried else "-"


def print_table(counts: dict[str, dict[str, Counter[Verdict]]], areas: list[str]) -> None:
    others = Verdict.REFUSED, Verdict.FAILED, Verdict.SKIPPED
    rows = [["passed/tried", *areas, "all", *(verdict.value for verdict in others)]]
    for name, by_area in counts.items():
        total = sum(by_area.values(), Counter[Verdict]())
        cells = [cell(by_area[area]) for area in areas]
        rows.append([name, *cells, cell(total), *(str(total[verdict]) for verdict in others)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        print(name.ljust(first), *map(str.rjust, cells, widths), sep="  ")


def main() -> int:
    cases, names, jobs = read_arguments()
    os.environ["CUTOCL_TEST_SLOW"] = "1"
    counts: dict[str, dict[str, Counter[Verdict]]] = {name: defaultdict(Counter) for name in names}
    has_failed = False
    with ThreadPoolExecutor(jobs) as pool:
        results = pool.map(lambda case: outcomes(case, names), cases)
        for case, found in zip(cases, results, strict=True):
            for name, outcome in found.items():
                counts[name][case.area][outcome.verdict] += 1
                has_failed |= outcome.verdict == Verdict.FAILED
                if outcome.verdict in (Verdict.FAILED, Verdict.REFUSED):
                    reason = "\n    ".join(line[:200] for line in outcome.reason.splitlines()[:6])
                    heading = f"{case.area}/{case.name} on {name}: {outcome.verdict.value}"
                    print(f"{heading}\n    {reason}", flush=True)
    print_table(counts, list(dict.fromkeys(case.area for case in cases)))
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main())
