"""Random C++ expressions that have no side effects and no undefined behaviour."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Integer:
    name: str
    bits: int
    signed: bool


INT = Integer("int", 32, True)
UINT = Integer("unsigned", 32, False)
ULONG = Integer("unsigned long long", 64, False)
BOOL = Integer("bool", 1, False)
SHORT = Integer("short", 16, True)
INTEGERS = [
    BOOL,
    Integer("signed char", 8, True),
    Integer("unsigned char", 8, False),
    SHORT,
    Integer("unsigned short", 16, False),
    INT,
    UINT,
    Integer("long long", 64, True),
    ULONG,
]
EDGES = [0, 1, 2, 7, 127, 128, 255, 32767, 32768, 65535, 2**31 - 1]


@dataclass(frozen=True)
class Value:
    text: str
    type: Integer


@dataclass
class Scope:
    """The names that code may use. Every `int *` leads to four ints, every `Cell *` to a cell."""

    integers: list[Value] = field(default_factory=list)
    counters: list[Value] = field(default_factory=list)  # never assigned
    reals: list[str] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    pairs: list[str] = field(default_factory=list)  # arrays of two cells
    cell_pointers: list[str] = field(default_factory=list)
    int_pointers: list[str] = field(default_factory=list)
    views: list[str] = field(default_factory=list)
    in_loop: bool = False

    def nested(self) -> Scope:
        lists = {name: list(items) for name, items in vars(self).items() if isinstance(items, list)}
        inner = replace(self)
        vars(inner).update(lists)
        return inner


def promoted(kind: Integer) -> Integer:
    return INT if kind.bits < INT.bits else kind


def common(a: Integer, b: Integer) -> Integer:
    return max(promoted(a), promoted(b), key=lambda kind: (kind.bits, not kind.signed))


def wrapping(kind: Integer) -> Integer:
    return ULONG if kind.bits == ULONG.bits else UINT


def cast(value: Value, kind: Integer) -> Value:
    return Value(f"({kind.name}){value.text}", kind)


class Expressions:
    def __init__(self, rng: random.Random, fields: list[Value]) -> None:
        self.rng = rng
        self.fields = fields

    def choice(self, scope: Scope, mask: int) -> str:
        return f"({self.integer(scope, 0).text} & {mask})"

    def cell(self, scope: Scope, depth: int = 1) -> str:
        form = self.rng.randrange(6) if depth > 0 else 0
        if form == 1 and scope.pairs:
            return f"{self.rng.choice(scope.pairs)}[{self.choice(scope, 1)}]"
        if form == 2:
            return f"(*{self.cell_pointer(scope, depth - 1)})"
        if form == 3:
            a, b = self.cell(scope, depth - 1), self.cell(scope, depth - 1)
            return f"({self.choice(scope, 1)} ? {a} : {b})"
        return self.rng.choice(scope.cells + [f"(*{name})" for name in scope.cell_pointers])

    def cell_pointer(self, scope: Scope, depth: int = 1) -> str:
        form = self.rng.randrange(5)
        if form == 0 and scope.pairs:
            return f"({self.rng.choice(scope.pairs)} + {self.choice(scope, 1)})"
        if form == 1 and scope.views:
            return f"{self.rng.choice(scope.views)}.cell"
        if form == 2 and scope.cell_pointers:
            return self.rng.choice(scope.cell_pointers)
        return f"(&{self.cell(scope, depth)})"

    def int_pointer(self, scope: Scope, depth: int = 1) -> str:
        form = self.rng.randrange(12) if depth > 0 else self.rng.randrange(6, 12)
        if form < 6:
            inner = self.int_pointer(scope, depth - 1)
            return [
                f"({self.choice(scope, 1)} ? {inner} : {self.int_pointer(scope, depth - 1)})",
                f"pick({self.choice(scope, 1)}, {inner}, {self.int_pointer(scope, depth - 1)})",
                f"((int *)(((size_t){inner} + 3) & ~(size_t)3))",
                f"((int *)((char *)({inner} + 2) - 8))",
                f"(&({inner} + 3)[-3])",
                f"through_void({inner})",
            ][form]
        if form < 8 and scope.views:
            return f"{self.rng.choice(scope.views)}.{self.rng.choice(['data', 'begin()'])}"
        if form < 10 and scope.int_pointers:
            return self.rng.choice(scope.int_pointers)
        return f"(+{self.cell(scope, 0)}.items)"

    def view(self, scope: Scope) -> str:
        if scope.views and self.rng.random() < 0.5:
            return self.rng.choice(scope.views)
        return f"View{{{self.int_pointer(scope)}, {self.cell_pointer(scope)}}}"

    def lvalue(self, scope: Scope, depth: int = 1) -> Value:
        form = self.rng.randrange(6) if depth > 0 else 0
        if form in (1, 2):
            member = self.rng.choice(self.fields)
            return Value(f"{self.cell(scope, depth)}.{member.text}", member.type)
        if form == 3:
            return Value(f"{self.int_pointer(scope, depth)}[{self.choice(scope, 3)}]", INT)
        if form == 4 and scope.views:
            return Value(f"{self.rng.choice(scope.views)}[{self.choice(scope, 3)}]", INT)
        return self.rng.choice(scope.integers)

    def leaf(self, scope: Scope) -> Value:
        if self.rng.random() < 0.8:
            return self.rng.choice(scope.integers + scope.counters)
        number = self.rng.choice(EDGES)
        return self.rng.choice(
            [
                Value(f"{number}", INT),
                Value(f"(-{number})", INT),
                Value(f"{number * 2 + 1}u", UINT),
                Value(f"{self.rng.getrandbits(64):#x}ull", ULONG),
            ]
        )

    def arithmetic(self, a: Value, b: Value) -> Value:
        op = self.rng.choice("+-*")
        if self.rng.random() < 0.3:
            return Value(f"({cast(a, SHORT).text} {op} {cast(b, SHORT).text})", INT)
        kind = common(a.type, b.type)
        if kind.signed:
            a = cast(a, wrapping(kind))
        return Value(f"({a.text} {op} {b.text})", wrapping(kind))

    def operation(self, a: Value, b: Value, scope: Scope) -> Value:
        pick = self.rng.choice
        kind, left = common(a.type, b.type), promoted(a.type)
        count = f"({b.text} & {left.bits - 1})"
        return pick(
            [
                self.arithmetic(a, b),
                self.arithmetic(b, a),
                Value(f"({a.text} {pick('&|^')} {b.text})", kind),
                Value(f"({a.text} {pick('/%')} (({b.text} & 63) + 1))", kind),
                Value(f"({a.text} >> {count})", left),
                Value(f"({cast(a, wrapping(left)).text} << {count})", wrapping(left)),
                Value(f"({a.text} {pick(['<', '>=', '==', '!=', '&&', '||'])} {b.text})", BOOL),
                Value(f"({self.choice(scope, 2)} ? +{a.text} : +{b.text})", kind),
                Value(f"(~+{a.text})", left),
                cast(a, pick(INTEGERS)),
            ]
        )

    def integer(self, scope: Scope, depth: int = 2) -> Value:
        if depth == 0:
            return self.leaf(scope)
        form = self.rng.randrange(14)
        if form < 3:
            return self.lvalue(scope)
        if form == 3:
            return Value(f"(long long){self.real(scope)}", Integer("long long", 64, True))
        if form == 4:
            return Value(f"({self.int_pointer(scope, 0)} == {self.int_pointer(scope, 0)})", BOOL)
        if form == 5:
            table = self.rng.choice(["weights", "primes"])
            source = f"({self.choice(scope, 1)} ? {table} : {self.int_pointer(scope, 0)})"
            return Value(f"total({self.rng.choice([table, source])})", UINT)
        return self.operation(self.integer(scope, depth - 1), self.integer(scope, depth - 1), scope)

    def real(self, scope: Scope) -> str:
        """Stays far from overflow, given that variables hold what `bounded` returns."""

        def leaf() -> str:
            fresh = [f"((short){self.leaf(scope).text} * 0.375f)", "1.1", "0.7f"]
            return self.rng.choice([*scope.reals, f"{self.cell(scope, 0)}.real", *fresh])

        return f"({leaf()} {self.rng.choice('+-*')} {leaf()})"
