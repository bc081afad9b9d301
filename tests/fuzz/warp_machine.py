"""The state of the reference interpreter: one block, whose threads run in lock-step."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Protocol

WARP = 32
WORD = 0xFFFFFFFF
# What kernels find in the global array `table`.
TABLE = [(i * 2654435761 >> 13) % 5 for i in range(128)]

Threads = list[int]
Values = dict[int, int]  # by thread


class Retractable(Protocol):
    def retract(self) -> None:
        """Turns into something that CUDA defines wherever it stands."""


class UndefinedError(Exception):
    """CUDA does not define what `culprit` has just done."""

    def __init__(self, culprit: Retractable) -> None:
        self.culprit = culprit


def warps(threads: Threads) -> list[Threads]:
    found = defaultdict(list)
    for thread in threads:
        found[thread // WARP].append(thread)
    return list(found.values())


def mask_of(threads: Threads) -> int:
    return sum(1 << thread % WARP for thread in threads)


def split(truth: Values) -> tuple[Threads, Threads]:
    return [t for t in truth if truth[t]], [t for t in truth if not truth[t]]


@dataclass
class Machine:
    variables: dict[str, Values]  # every name in a program is unique
    living: set[int]
    shared: Values
    trace: Values
    meetings: set[int]  # the identities of those that have taken place
    waits: set[int]  # the same
    # By whether they are in shared memory, block, thread and number. All blocks have the one table.
    boxes: dict[tuple[bool, int, int, int], int]
    keeps_lanes_together: bool  # lanes that have waited need not converge again
    tally: int = 0
    sent: Values = field(default_factory=lambda: defaultdict(int))
    waiting: dict[str, Threads] = field(default_factory=lambda: defaultdict(list))

    def store(self, name: str, values: Values) -> None:
        self.variables.setdefault(name, {}).update(values)

    def resume(self, place: str, threads: Threads) -> Threads:
        """The threads that jumped to `place` join those that arrive in order."""
        return sorted(threads + self.waiting.pop(place, []))

    def require_whole_block(self, threads: Threads, barrier: Retractable) -> None:
        if len(threads) != len(self.living):
            raise UndefinedError(barrier)
        self.meetings.add(id(barrier))

    def has_whole_warps(self, threads: Threads) -> bool:
        present = {thread // WARP for thread in threads}
        return len(threads) == sum(thread // WARP in present for thread in self.living)
