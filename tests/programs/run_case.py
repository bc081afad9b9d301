"""Tries one case on its share of the devices and chips; cases.py says how to write one.

The drivers' compilers take most of the time, so a case meets one of them, chosen by its name.
.ci/matrix tries every case on all.
"""

import sys
import zlib
from pathlib import Path

from cases import Case, Route, Verdict, outcomes
from chips import CHIPS
from devices import ALLOCATORS, DRIVERS, has_stack
from harness import SKIPPED

# The areas that must pass on rusticl.
RUSTICL_AREAS = "api", "core", "cxx", "pointers", "progress", "reported", "seeds", "warp"
MEMORY_AREAS = "api", "pointers"
LIBRARY_AREAS = "algorithms", "libs"  # whose kernels take long to build
CASES_FOR_EACH_COMPILED = 5


def share_of(case: Case) -> list[str]:
    lot = zlib.crc32(f"{case.area}/{case.name}".encode())
    drivers = ["installed", "pocl7", "rusticl" if case.area in RUSTICL_AREAS else "installed"]
    usable = {name for name in drivers if has_stack(DRIVERS[name])} - set(case.says("fails on:"))
    drivers = [name if name in usable else "installed" for name in drivers]
    lot, turn = divmod(lot, len(drivers))
    driver = drivers[turn]
    lot, turn = divmod(lot, len(ALLOCATORS))
    needs_both = case.area in MEMORY_AREAS
    share = [f"{driver},{name}" for name in (ALLOCATORS if needs_both else [ALLOCATORS[turn]])]
    if case.area in LIBRARY_AREAS:
        return share
    if case.area == "defaults":  # a discrete GPU chooses buffers wherever it can
        share = [f"{driver},svm", f"{driver},discrete"]
    if case.area == "warp":  # barriers are what drivers get wrong
        share.append(f"{drivers[lot % len(drivers)]},direct")
    if case.area == "limits":
        share.append("least")
    compilers = [*CHIPS, "radeonsi"]
    lot, turn = divmod(lot, len(compilers))
    if case.area == "warp" or lot % CASES_FOR_EACH_COMPILED == 0:
        share.append(compilers[turn])
    return share


def main(path: str) -> int:
    case = Case(Path(path).resolve())
    case.route = Route(*case.says("route:") or ["compiler"])
    asked = case.says("also on:")
    found = outcomes(case, list(dict.fromkeys(share_of(case) + asked)))
    has_failed = False
    for name, outcome in found.items():
        print(f"{name}: {outcome.verdict.value} {outcome.reason}")
        # PoCL has every feature, and a case that names a device must run there.
        may_refuse = name not in asked and name.split(",")[0] not in ("installed", "pocl7", "least")
        has_failed |= outcome.verdict == Verdict.FAILED
        has_failed |= outcome.verdict == Verdict.REFUSED and not may_refuse
    if all(outcome.verdict == Verdict.SKIPPED for outcome in found.values()):
        return SKIPPED
    return int(has_failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
