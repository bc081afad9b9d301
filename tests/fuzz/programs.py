"""Random well-defined programs, each of which builds both as CUDA and as plain C++."""

from __future__ import annotations

import random
from pathlib import Path

from classes import Hierarchy
from expressions import BOOL, INT, INTEGERS, UINT, Expressions, Scope, Value, cast, wrapping

HARNESS = Path(__file__).with_name("harness.cuh")
HELPERS = 6
RECURSIVE = ["descend0", "descend1", "descend2"]


def indented(lines: list[str]) -> list[str]:
    return [f"  {line}" for line in lines]


class Program:
    def __init__(self, seed: int) -> None:
        self.rng = random.Random(seed)
        self.plain_fields = [Value(f"f{i}", self.rng.choice(INTEGERS)) for i in range(4)]
        # A bit-field narrower than int promotes to int.
        nested = [Value("inner.low", INT), Value("inner.high", INT), Value("inner.wide", UINT)]
        self.make = Expressions(self.rng, self.plain_fields + nested)
        self.names = 0
        self.helpers: list[str] = []
        self.fuel = ""  # how deep a call of a recursive function may go, once those are declared
        self.hierarchy: Hierarchy | None = None  # once it is declared

    def name(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def assignment(self, scope: Scope) -> list[str]:
        target, value = self.make.lvalue(scope), self.make.integer(scope)
        op = self.rng.choice(["=", "=", "^=", "|=", "+=", "-=", "*=", "++", ">>="])
        if op == "++" and target.type != BOOL and (target.type.bits < 32 or not target.type.signed):
            return [self.rng.choice([f"++{target.text};", f"{target.text}--;"])]
        if op == ">>=":
            return [f"{target.text} >>= {value.text} & 7;"]
        if op in ("+=", "-=", "*=", "++"):
            return [f"{target.text} {op[0]}= {cast(value, wrapping(target.type)).text};"]
        return [f"{target.text} {op} {value.text};"]

    def declaration(self, scope: Scope) -> list[str]:
        name, kind, make = self.name("v"), self.rng.choice(INTEGERS), self.make
        match self.rng.randrange(7):
            case 0:
                line = f"int *{name} = {make.int_pointer(scope)};"
                scope.int_pointers.append(name)
            case 1:
                line = f"Cell *{name} = {make.cell_pointer(scope)};"
                scope.cell_pointers.append(name)
            case 2:
                line = f"Cell &{name} = {make.cell(scope)};"
                scope.cells.append(name)
            case 3:
                line = f"View {name} = {make.view(scope)};"
                scope.views.append(name)
            case 4:
                line = f"int &{name} = {make.int_pointer(scope)}[{make.choice(scope, 3)}];"
                scope.integers.append(Value(name, INT))
            case 5:
                line = (
                    f"{self.rng.choice(['float', 'double'])} {name} = bounded({make.real(scope)});"
                )
                scope.reals.append(name)
            case _:
                line = f"{kind.name} {name} = {make.integer(scope).text};"
                scope.integers.append(Value(name, kind))
        return [line]

    def memory(self, scope: Scope) -> list[str]:
        make, pick = self.make, self.rng.choice
        forms = [
            f"{make.cell(scope)} = {make.cell(scope)};",
            f"{make.cell(scope)}.real = bounded({make.real(scope)});",
            f"fill({make.int_pointer(scope)}, {make.integer(scope, 1).text});",
            f"exchange({make.cell(scope)}, {make.cell(scope)});",
            f"for (int &item : {make.view(scope)}) item ^= {make.leaf(scope).text};",
        ]
        if scope.int_pointers:
            forms += [f"{pick(scope.int_pointers)} = {make.int_pointer(scope)};"] * 2
            forms.append(f"exchange({pick(scope.int_pointers)}, {pick(scope.int_pointers)});")
        if scope.cell_pointers:
            forms.append(f"{pick(scope.cell_pointers)} = {make.cell_pointer(scope)};")
        if scope.views:
            forms.append(f"{pick(scope.views)} = {make.view(scope)};")
            forms.append(f"{pick(scope.views)}.data = {make.int_pointer(scope)};")
            forms.append(
                f"{{ View copy = {make.view(scope)}; copy_bytes({pick(scope.views)}, copy); }}"
            )
        return [pick(forms)]

    def arguments(self, scope: Scope) -> str:
        make = self.make
        number = make.integer(scope, 1).text
        return ", ".join([number, make.int_pointer(scope), make.cell(scope), make.view(scope)])

    def descent(self, scope: Scope) -> str:
        return f"{self.rng.choice(RECURSIVE)}({self.fuel}, {self.arguments(scope)})"

    def recursive_call(self, scope: Scope) -> list[str]:
        name = self.name("d")
        line = f"unsigned {name} = {self.descent(scope)};"
        scope.integers.append(Value(name, UINT))
        return [line]

    def call(self, scope: Scope) -> list[str]:
        if not self.helpers:
            return self.assignment(scope)
        name, arguments = self.name("r"), self.arguments(scope)
        scope.int_pointers.append(name)
        return [f"int *{name} = {self.rng.choice(self.helpers)}({arguments});"]

    def control(self, scope: Scope, depth: int) -> list[str]:
        inner, name = scope.nested(), self.name("i")
        test = self.make.integer(scope, 1).text

        def body() -> list[str]:
            return indented(self.block(inner.nested(), depth - 1, 2))

        form = self.rng.randrange(5)
        if form == 0:
            return [f"if ({test} & 1) {{", *body(), "} else {", *body(), "}"]
        if form == 1:
            cases = ["case 0: {", *body(), "}", "case 1: {", *body(), "} break;"]
            return [f"switch ({test} & 3) {{", *cases, "default: {", *body(), "}", "}"]
        inner.counters.append(Value(name, INT))
        inner.in_loop = form != 2
        if form == 2:
            return [f"twice([&](int {name}) {{", *body(), "});"]
        if form == 3:
            return [f"for (int {name} = {test} & 3; {name} < 4; ++{name}) {{", *body(), "}"]
        return [f"int {name} = 0;", "do {", *body(), f"}} while (++{name} < 2);"]

    def block(self, scope: Scope, depth: int, length: int) -> list[str]:
        lines: list[str] = []
        for _ in range(length):
            form = self.rng.randrange(12)
            if form < 2 and depth > 0:
                lines += self.control(scope, depth)
            elif form == 2 and scope.in_loop:
                jump = self.rng.choice(["break", "continue"])
                lines.append(f"if ({self.make.choice(scope, 1)}) {jump};")
            elif form == 3 and self.hierarchy:
                lines += self.hierarchy.use(scope)
            else:
                simple = [self.assignment, self.declaration, self.memory] * 3 + [self.call]
                simple += [self.recursive_call] * {"": 0, "2": 1, "fuel - 1": 3}[self.fuel]
                lines += self.rng.choice(simple)(scope)
        return lines

    def helper(self) -> list[str]:
        kind, name = self.rng.choice(INTEGERS), self.name("helper")
        scope = Scope([Value("x", kind)], cells=["cell"], int_pointers=["p"], views=["view"])
        body = self.block(scope, 1, 3)
        self.helpers.append(name)
        view = self.rng.choice(["View view", "View given"])
        opening = ["  View &view = given;"] if "given" in view else []
        return [
            f"__device__ int *{name}({kind.name} x, int *p, Cell &cell, {view}) {{",
            *opening,
            *indented([*body, f"return {self.make.int_pointer(scope)};"]),
            "}",
        ]

    def recursive(self, head: str) -> list[str]:
        """Half of these lend their own cells to their calls, and half end in a call."""
        scope = Scope([Value("x", UINT)], cells=["cell"], int_pointers=["p"], views=["view"])
        body = ["if (fuel < 0) return x + *p;"]
        if self.rng.randrange(2):
            body += ["Cell own[2];", "seed(own, x);"]
            scope.cells += ["own[0]", "own[1]"]
        body += self.block(scope, 1, 4)
        result = " + ".join(f"unsigned({value.text})" for value in scope.integers)
        call = self.descent(scope)
        endings = [
            [f"return {result} + total({self.make.int_pointer(scope)});"],
            [f"unsigned sum = {result};", f"return sum & 1 ? {call} : sum;"],
            [f"unsigned sum = {result};", f"return sum {self.rng.choice('+*^')} {call};"],
        ]
        return [f"{head} {{", *indented(body + self.rng.choice(endings + endings[:1])), "}"]

    def recursion(self) -> list[str]:
        parameters = "int fuel, unsigned x, int *p, Cell &cell, View view"
        heads = [f"__device__ unsigned {name}({parameters})" for name in RECURSIVE]
        self.fuel = "fuel - 1"
        lines = [f"{head};" for head in heads]
        for head in heads:
            lines += self.recursive(head)
        self.fuel = "2"
        return lines

    def kernel(self, name: str) -> list[str]:
        # With one kind of memory in reach, no pointer may become generic.
        pairs = self.rng.sample(["own", "tile[t]", "slice", "store[t]"], self.rng.randint(1, 4))
        integers = [Value(self.name("a"), self.rng.choice(INTEGERS)) for _ in range(3)]
        cells = [f"{pair}[{i}]" for pair in pairs for i in range(2)]
        scope = Scope(list(integers), [Value("t", INT)], cells=cells, pairs=pairs)
        body = [
            "__shared__ Cell tile[kThreads][2];",
            "const int t = threadIdx.x;",
            "Cell own[2], *slice = pool + 2 * t;",
            *[f"seed({pair}, salt + {i} + 8 * t);" for i, pair in enumerate(pairs)],
            *[f"{a.type.name} {a.text} = mix(salt + t, {i});" for i, a in enumerate(integers)],
            *self.block(scope, 2, 8),
            "unsigned long long hash = 0;",
            *[f"hash = mix(hash, {value.text});" for value in scope.integers],
            *[f"hash = mix(hash, total({pointer}));" for pointer in scope.int_pointers],
            *[f"hash = digest(hash, {pair});" for pair in pairs],
            "out[t] = hash;",
        ]
        head = f"__global__ void {name}(unsigned long long *out, Cell *pool, unsigned salt) {{"
        return [head, *indented(body), "}"]

    def text(self, kernels: int) -> str:
        fields = " ".join(f"X({field.type.name}, {field.text})" for field in self.plain_fields)
        names = [f"kernel{i}" for i in range(kernels)]
        lines = [f"#define FIELDS(X) {fields}", HARNESS.read_text()]
        for _ in range(HELPERS):
            lines += self.helper()
        lines += self.recursion()
        for position, name in enumerate(names):
            # The last third of the kernels also make virtual calls.
            if position == kernels * 2 // 3:
                self.hierarchy = Hierarchy(self.make)
                lines += self.hierarchy.text()
            lines += self.kernel(name)
        return "\n".join([*lines, "int main() {", *[f"  RUN({n});" for n in names], "}", ""])
