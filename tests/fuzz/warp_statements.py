"""The statements of divergent kernels: their CUDA text and their reference meaning."""

from __future__ import annotations

import textwrap
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from warp_expressions import Binary, Expression, Leaf, Masked, Shuffle
from warp_machine import WARP, WORD, Machine, Threads, UndefinedError, split


class Statement(ABC):
    @abstractmethod
    def __str__(self) -> str: ...

    @abstractmethod
    def run(self, machine: Machine, threads: Threads) -> Threads:
        """Returns the threads that go on to the next statement."""


@dataclass
class Block(Statement):
    statements: list[Statement]

    def __str__(self) -> str:
        return "{\n" + textwrap.indent("\n".join(map(str, self.statements)), "  ") + "\n}"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        for statement in self.statements:
            if threads or isinstance(statement, Label):
                threads = statement.run(machine, threads)
        return threads


@dataclass
class Assign(Statement):
    name: str
    value: Expression
    declares: bool = False

    def __str__(self) -> str:
        return f"{'unsigned ' * self.declares}{self.name} = {self.value};"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        machine.store(self.name, self.value.evaluate(machine, threads))
        return threads


@dataclass
class Trace(Statement):
    """Folds a value into the thread's element of the output."""

    value: Expression

    def __str__(self) -> str:
        return f"*trace = *trace * 31u + {self.value};"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        for thread, value in self.value.evaluate(machine, threads).items():
            machine.trace[thread] = (machine.trace[thread] * 31 + value) & WORD
        return threads


@dataclass
class Recall(Statement):
    """Reads the thread's element of the output, which later statements overwrite."""

    name: str

    def __str__(self) -> str:
        return f"{self.name} = *trace;"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        machine.store(self.name, {t: machine.trace[t] for t in threads})
        return threads


@dataclass
class Exchange(Statement, Masked):
    """Passes values round the block through shared memory; once retracted, only meets the warp."""

    name: str
    step: int
    is_retracted: bool = False

    def retract(self) -> None:
        self.is_retracted = True

    def __str__(self) -> str:
        if self.is_retracted:
            return f"__syncwarp({self.mask});"
        return (
            f"shared[t] = {self.name}; __syncthreads();\n"
            f"{self.name} = shared[(t + {self.step}u) % size]; __syncthreads();"
        )

    def run(self, machine: Machine, threads: Threads) -> Threads:
        self.meet(machine, threads)
        if not self.is_retracted:
            machine.require_whole_block(threads, self)
            shared = machine.shared
            shared.update(Leaf(self.name).evaluate(machine, threads))
            machine.store(self.name, {t: shared[(t + self.step) % len(shared)] for t in threads})
        return threads


@dataclass
class Barrier(Statement):
    is_retracted: bool = False

    def retract(self) -> None:
        self.is_retracted = True

    def __str__(self) -> str:
        return ";" if self.is_retracted else "__syncthreads();"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        if not self.is_retracted:
            machine.require_whole_block(threads, self)
        return threads


@dataclass
class ScanStep(Statement, Masked):
    """Adds an earlier lane's element of shared memory to the thread's own, and to a variable."""

    name: str
    distance: Expression
    is_retracted: bool = False

    def retract(self) -> None:
        self.is_retracted = True

    def __str__(self) -> str:
        if self.is_retracted:
            return f"__syncwarp({self.mask});"
        earlier = f"t % {WARP}u >= {self.distance} ? shared[t - {self.distance}] : 0u"
        return (
            f"{{ unsigned earlier = {earlier}; __syncwarp();\n"
            f"  {self.name} = shared[t] += earlier; __syncwarp(); }}"
        )

    def run(self, machine: Machine, threads: Threads) -> Threads:
        self.meet(machine, threads)
        if self.is_retracted:
            return threads
        if not machine.has_whole_warps(threads):
            raise UndefinedError(self)
        shared, distances = machine.shared, self.distance.evaluate(machine, threads)
        earlier = {t: shared[t - d] if t % WARP >= d else 0 for t, d in distances.items()}
        shared.update({t: (shared[t] + earlier[t]) & WORD for t in threads})
        machine.store(self.name, {t: shared[t] for t in threads})
        return threads


@dataclass
class Reduction(Statement, Masked):
    """The loop that the translator turns into one operation."""

    name: str
    form: str
    is_retracted: bool = False

    def retract(self) -> None:
        self.is_retracted = True

    def __str__(self) -> str:
        step = f"{self.name} += __shfl{self.form}_sync(0xffffffffu, {self.name}, offset);"
        return ";" if self.is_retracted else f"for (int offset = 16; offset; offset /= 2) {step}"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        if self.is_retracted:
            return threads
        if any(len(warp) < WARP for warp in self.meet(machine, threads)):
            raise UndefinedError(self)
        values = machine.variables[self.name]
        for offset in 16, 8, 4, 2, 1:
            source = Shuffle(self.form, Leaf(self.name), offset, WARP).source
            values.update({t: (values[t] + values[source(t)]) & WORD for t in threads})
        return threads


@dataclass
class Jump(Statement):
    text: str
    place: str | None  # where the threads wait; without one they end

    def __str__(self) -> str:
        return f"{self.text};"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        if self.place is None:
            machine.living.difference_update(threads)
        else:
            machine.waiting[self.place] += threads
        return []


@dataclass
class Return(Statement):
    function: str
    value: Expression

    def __str__(self) -> str:
        return f"return {self.value};"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        machine.store(self.function, self.value.evaluate(machine, threads))
        machine.waiting[self.function] += threads
        return []


@dataclass
class Label(Statement):
    text: str
    place: str

    def __str__(self) -> str:
        return f"{self.text}:;"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        return machine.resume(self.place, threads)


@dataclass
class If(Statement):
    condition: Expression
    body: Block
    otherwise: Block = field(default_factory=lambda: Block([]))

    def __str__(self) -> str:
        rest = f" else {self.otherwise}" if self.otherwise.statements else ""
        return f"if ({self.condition}) {self.body}{rest}"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        yes, no = split(self.condition.evaluate(machine, threads))
        return sorted(self.body.run(machine, yes) + self.otherwise.run(machine, no))


@dataclass
class Switch(Statement):
    name: str
    selector: Expression
    cases: list[Block]  # for 0, 1 and so on; the last is the default

    def labelled(self) -> Block:
        labels = [f"case {value}" for value in range(len(self.cases) - 1)] + ["default"]
        pairs = enumerate(zip(labels, self.cases, strict=True))
        return Block([s for i, (text, b) in pairs for s in (Label(text, f"{self.name} {i}"), b)])

    def __str__(self) -> str:
        return f"switch ({self.selector}) {self.labelled()}"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        for thread, value in self.selector.evaluate(machine, threads).items():
            machine.waiting[f"{self.name} {min(value, len(self.cases) - 1)}"].append(thread)
        return machine.resume(f"after {self.name}", self.labelled().run(machine, []))


@dataclass
class Loop(Statement):
    keyword: str  # "for", "while" or "do"
    counter: str
    condition: Expression
    body: Block
    start: Expression = field(default_factory=lambda: Leaf(0))
    stride: int = 1

    def __str__(self) -> str:
        start = f"unsigned {self.counter} = {self.start};"
        step = f"++{self.counter}" if self.stride == 1 else f"{self.counter} += {self.stride}u"
        if self.keyword == "for":
            return f"for ({start} {self.condition}; {step}) {self.body}"
        body = f"{{ {step};{str(self.body)[1:]}"
        if self.keyword == "while":
            return f"{start}\nwhile ({self.condition}) {body}"
        return f"{start}\ndo {body} while ({self.condition});"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        step = Assign(self.counter, Binary(Leaf(self.counter), "+", Leaf(self.stride)))
        Assign(self.counter, self.start).run(machine, threads)
        skips_test = self.keyword == "do"
        while threads:
            if not skips_test:
                threads, finished = split(self.condition.evaluate(machine, threads))
                machine.waiting[f"after {self.counter}"] += finished
            skips_test = False
            if self.keyword != "for":
                step.run(machine, threads)
            threads = machine.resume(f"next {self.counter}", self.body.run(machine, threads))
            if self.keyword == "for":
                step.run(machine, threads)
        return machine.resume(f"after {self.counter}", [])


@dataclass
class Function:
    """Takes one variable by reference and one by value."""

    name: str
    body: Block

    def __str__(self) -> str:
        own = f"unsigned &{self.name}_a, unsigned {self.name}_b"
        return f"__device__ unsigned {self.name}({own}, SURROUNDINGS) {self.body}"


@dataclass
class Call(Statement):
    result: str
    function: Function
    referred: str
    value: Expression

    def __str__(self) -> str:
        return f"{self.result} = {self.function.name}({self.referred}, {self.value}, PASSED_ON);"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        name = self.function.name
        Assign(f"{name}_b", self.value).run(machine, threads)
        Assign(f"{name}_a", Leaf(self.referred)).run(machine, threads)
        threads = machine.resume(name, self.function.body.run(machine, threads))
        Assign(self.referred, Leaf(f"{name}_a")).run(machine, threads)
        return Assign(self.result, Leaf(name)).run(machine, threads)
