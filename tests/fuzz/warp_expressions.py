"""The unsigned expressions of divergent kernels: their CUDA text and their reference meaning."""

from __future__ import annotations

import functools
import operator
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

from warp_machine import (
    TABLE,
    WORD,
    Machine,
    Threads,
    UndefinedError,
    Values,
    mask_of,
    split,
    warps,
)

Operator = Callable[[int, int], int]

ARITHMETIC: dict[str, Operator] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "^": operator.xor,
    "|": operator.or_,
}
OPERATORS: dict[str, Operator] = ARITHMETIC | {
    "%": operator.mod,
    "<": operator.lt,
    "!=": operator.ne,
    "==": operator.eq,
}
FOLDS: dict[str, Operator] = {"add": operator.add, "min": min, "max": max, "xor": operator.xor}


class Expression(ABC):
    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def evaluate(self, machine: Machine, threads: Threads) -> Values: ...


@dataclass
class Leaf(Expression):
    value: int | str  # a literal, or the name of a variable

    def __str__(self) -> str:
        return self.value if isinstance(self.value, str) else f"{self.value}u"

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        if isinstance(self.value, int):
            return dict.fromkeys(threads, self.value)
        return {t: machine.variables[self.value][t] for t in threads}


@dataclass
class Load(Expression):
    """A compiler may not read memory ahead of a test, so the branches around this stay branches."""

    position: Expression

    def __str__(self) -> str:
        return f"table[{self.position} % {len(TABLE)}u]"

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        positions = self.position.evaluate(machine, threads)
        return {t: TABLE[positions[t] % len(TABLE)] for t in threads}


@dataclass
class Binary(Expression):
    left: Expression
    symbol: str
    right: Expression

    def __str__(self) -> str:
        return f"({self.left} {self.symbol} {self.right})"

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        left = self.left.evaluate(machine, threads)
        if self.symbol in OPERATORS:
            right, apply = self.right.evaluate(machine, threads), OPERATORS[self.symbol]
            return {t: apply(left[t], right[t]) & WORD for t in threads}
        undecided = split(left)[self.symbol == "||"]
        both = left | self.right.evaluate(machine, undecided)
        return {t: int(both[t] != 0) for t in threads}


@dataclass
class Choice(Expression):
    condition: Expression
    if_true: Expression
    if_false: Expression

    def __str__(self) -> str:
        return f"({self.condition} ? {self.if_true} : {self.if_false})"

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        yes, no = split(self.condition.evaluate(machine, threads))
        both = self.if_true.evaluate(machine, yes) | self.if_false.evaluate(machine, no)
        return {t: both[t] for t in threads}


class Masked:
    """Names the whole warp for as long as no run has seen a living lane stay away."""

    mask = "0xffffffffu"

    def meet(self, machine: Machine, threads: Threads) -> list[Threads]:
        if threads:
            machine.meetings.add(id(self))
        if not machine.has_whole_warps(threads):
            self.mask = "__activemask()"
        return warps(threads)


class Received(Expression, Masked):
    """A value from other lanes, or the thread's own if it would depend on who has converged."""

    is_dropped = False

    def meet_surely(
        self, machine: Machine, threads: Threads, takes_active_lanes: bool = False
    ) -> list[Threads]:
        met = self.meet(machine, threads)
        if not machine.keeps_lanes_together and (takes_active_lanes or self.mask != Masked.mask):
            self.is_dropped = True
            raise UndefinedError(self)
        return met

    def retract(self) -> None:
        """Dropping it is enough."""


@dataclass
class Shuffle(Received):
    form: str  # "", "_up", "_down" or "_xor"
    value: Expression
    step: int
    width: int
    is_retracted: bool = False

    def retract(self) -> None:
        self.is_retracted = True

    def __str__(self) -> str:
        if self.is_dropped:
            return str(self.value)
        if self.is_retracted:
            return f"__shfl_sync({self.mask}, {self.value}, __ffs(__activemask()) - 1)"
        return f"__shfl{self.form}_sync({self.mask}, {self.value}, {self.step}, {self.width})"

    def source(self, thread: int) -> int:
        first = thread - thread % self.width
        named = {
            "": first + self.step % self.width,
            "_up": thread - self.step,
            "_down": thread + self.step,
            "_xor": thread ^ self.step,
        }[self.form]
        lowest = 0 if self.form == "_xor" else first
        return named if lowest <= named < first + self.width else thread

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        offered, result = self.value.evaluate(machine, threads), {}
        if self.is_dropped:
            return offered
        for warp in self.meet_surely(machine, threads, self.is_retracted):
            for thread in warp:
                source = warp[0] if self.is_retracted else self.source(thread)
                if source not in offered:
                    raise UndefinedError(self)
                result[thread] = offered[source]
        return result


@dataclass
class Collective(Received):
    name: str  # "ballot", "any", "all", "match_any", or "reduce_" and a key of FOLDS
    value: Expression

    def __str__(self) -> str:
        if self.is_dropped:
            return str(self.value)
        call = f"__{self.name}_sync({self.mask}, {self.value})"
        return f"unsigned({call} != 0)" if self.name in ("any", "all") else call

    def result(self, own: int, offered: Values) -> int:
        match self.name:
            case "ballot":
                return mask_of(split(offered)[0])
            case "any":
                return int(any(offered.values()))
            case "all":
                return int(all(offered.values()))
            case "match_any":
                return mask_of([t for t in offered if offered[t] == own])
        return functools.reduce(FOLDS[self.name.removeprefix("reduce_")], offered.values()) & WORD

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        values = self.value.evaluate(machine, threads)
        if self.is_dropped:
            return values
        result: dict[int, int] = {}
        for warp in self.meet_surely(machine, threads):
            offered = {t: values[t] for t in warp}
            result |= {t: self.result(values[t], offered) for t in warp}
        return result


@dataclass
class BlockVote(Expression):
    name: str  # "count", "and" or "or"; empty once retracted
    value: Expression

    def retract(self) -> None:
        self.name = ""

    def __str__(self) -> str:
        if not self.name:
            return str(self.value)
        call = f"__syncthreads_{self.name}({self.value})"
        return f"unsigned({call})" if self.name == "count" else f"unsigned({call} != 0)"

    def evaluate(self, machine: Machine, threads: Threads) -> Values:
        votes = self.value.evaluate(machine, threads)
        if not self.name or not threads:
            return votes
        machine.require_whole_block(threads, self)
        yes, no = split(votes)
        result = {"count": len(yes), "and": not no, "or": bool(yes)}[self.name]
        return dict.fromkeys(threads, int(result))
