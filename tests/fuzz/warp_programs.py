"""Makes random kernels whose threads part and meet, and works out what CUDA must give for them."""

from __future__ import annotations

import math
import random
from dataclasses import dataclass, replace

import warp_expressions as e
import warp_statements as s
import warp_waits as w
from warp_machine import TABLE, WARP, WORD, Machine, UndefinedError

BLOCKS = 2
ARGUMENT = 3
SWEEPS = 3
SHAPES = [(64,), (96,), (48,), (77,)] * 4 + [(32,), (8, 8), (32, 2), (5, 3, 3)]

HEADER = f"""#include <cstdio>
#include <cstdlib>
#define LOCKS {2 * w.LOCK_SITES}
#define BOXES {96 * w.MESSAGES}
#define TALLIES {w.LOCK_SITES * (1 + BLOCKS) * 2 * WARP}
struct Commons {{ unsigned *near_locks, *near_boxes, *far_locks, *far_boxes, *tallies, sent; }};
#define TALLY(site, row, slot, lane) (commons.tallies + ((site * 3 + row) * 2 + slot) * 32 + lane)
#define BOX(kind, row, t) (commons.kind##_boxes + row * BOXES + commons.sent * 96 + t)
#define ROUNDS for (unsigned round = 0; round < n; ++round)
#define PARAMETERS \\
  unsigned *trace, unsigned n, unsigned *far_locks, unsigned *far_boxes, unsigned *tallies
#define SURROUNDINGS \\
  unsigned t, unsigned size, unsigned n, unsigned *shared, unsigned *trace, Commons &commons
#define PASSED_ON t, size, n, shared, trace, commons
__device__ unsigned table[] = {{{", ".join(map(str, TABLE))}}};
#define warp (t / 32u)
#define block blockIdx.x
// The same in all threads, though no compiler can tell.
#define opaque (t / 1024u + n)
#define START \\
  const unsigned size = blockDim.x * blockDim.y * blockDim.z; \\
  const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; \\
  trace += block * size + t;
#define ALONE unsigned *shared = nullptr; Commons commons;
#define FILL __shared__ unsigned shared[96]; shared[t] = t; __syncthreads();
#define TOGETHER Commons commons; FILL
#define WAITING \\
  __shared__ unsigned near_locks[LOCKS], near_boxes[BOXES]; \\
  Commons commons = {{near_locks, near_boxes, far_locks, far_boxes, tallies, 0}}; \\
  for (unsigned i = t; i < BOXES; i += size) near_boxes[i] = 0; \\
  if (t < LOCKS) near_locks[t] = 0; \\
  FILL
// No thread waits, but the translator cannot know that.
#define SCHEDULED while (n == ~0u && *(volatile unsigned *)trace == 0) {{}} TOGETHER
{w.HELPERS}
void run(const char *name, void (*kernel)(PARAMETERS), dim3 shape) {{
  static unsigned host[{BLOCKS} * 96 + TALLIES + LOCKS + {BLOCKS} * BOXES], *trace;
  const unsigned count = {BLOCKS} * shape.x * shape.y * shape.z;
  if (!trace) cudaMalloc(&trace, sizeof host);
  unsigned *tallies = trace + {BLOCKS} * 96, *locks = tallies + TALLIES, sum = 0;
  cudaMemset(trace, 0, sizeof host);
  kernel<<<{BLOCKS}, shape>>>(trace, {ARGUMENT}, locks, locks + LOCKS, tallies);
  cudaMemcpy(host, trace, sizeof host, cudaMemcpyDeviceToHost);
  for (unsigned i = 0; i < count; ++i) sum = sum * 1000003u + host[i];
  for (unsigned i = 0; i < TALLIES; ++i) sum += host[tallies - trace + i];
  printf("%s %u\\n", name, sum);
  fflush(stdout);
}}
"""


@dataclass(frozen=True)
class Scope:
    """What a statement may use."""

    variables: tuple[str, ...]
    counters: tuple[str, ...] = ()
    jumps: tuple[s.Jump, ...] = ()
    function: str | None = None
    depth: int = 0

    def inside(self, *jumps: s.Jump) -> Scope:
        kept = [j for j in self.jumps if all(j.text != new.text for new in jumps)]
        return replace(self, jumps=(*kept, *jumps), depth=self.depth + 1)


class Kernel:
    def __init__(self, seed: int, meetings: int, has_waits: bool, has_strides: bool) -> None:
        self.random = random.Random(seed)
        self.name = f"k{seed}"
        self.has_strides = has_strides
        self.shape = self.random.choice(SHAPES)
        # Kernels that seldom diverge keep their barriers, and try the analysis of uniformity.
        self.divergence = self.random.choice([0.15, 0.4, 0.7])
        self.held: set[int] = set()
        # Without meetings, loops that a compiler may give barriers stand in their places.
        self.is_alone = meetings == 0
        # Some kernels only seem to wait, and try how the scheduler keeps lanes together.
        self.wait_count = self.random.choice([0, 1, 1, 1, 1, 2, 3, 4]) if has_waits else 0
        self.opening = "WAITING" if self.wait_count else "SCHEDULED" if has_waits else "TOGETHER"
        self.waited: set[int] = set()
        while True:
            self.compose(meetings or SWEEPS)
            self.checksum = self.settle()
            # Code that never runs costs as much to compile as any other.
            if len(self.held) >= meetings and len(self.waited) >= min(self.wait_count, 2):
                break

    def compose(self, meetings: int) -> None:
        self.names = 0
        self.meetings = meetings
        self.waits = self.wait_count
        self.functions: list[s.Function] = []
        starts = {"a": "t", "b": "block", "c": "n"}
        scope = Scope(tuple(starts), jumps=(s.Jump("return", None),))
        parts: list[s.Statement] = [s.Assign(v, e.Leaf(starts[v]), declares=True) for v in starts]
        while self.meetings > 0:
            parts += [self.compound(scope), self.trace(scope)]
        parts += [self.wait(scope) for _ in range(self.waits)]
        self.body = s.Block(parts + [s.Trace(e.Leaf(name)) for name in starts])

    def settle(self) -> int:
        """Retracts operations until the whole run is defined, and returns its checksum."""
        while True:
            try:
                self.held.clear()
                self.waited.clear()
                boxes: dict[tuple[bool, int, int, int], int] = {}
                # The first block may wait for the last.
                machines = [self.interpret(block, boxes) for block in reversed(range(BLOCKS))]
            except UndefinedError as error:
                error.culprit.retract()
            else:
                checksum = 0
                for value in [
                    value for done in reversed(machines) for value in done.trace.values()
                ]:
                    checksum = (checksum * 1000003 + value) & WORD
                return (checksum + sum(done.tally for done in machines)) & WORD

    def interpret(self, block: int, boxes: dict[tuple[bool, int, int, int], int]) -> Machine:
        threads = list(range(math.prod(self.shape)))
        same = {"block": block, "n": ARGUMENT, "opaque": ARGUMENT}
        variables = {name: dict.fromkeys(threads, value) for name, value in same.items()}
        variables |= {"t": {t: t for t in threads}, "warp": {t: t // WARP for t in threads}}
        shared, trace = dict(variables["t"]), dict.fromkeys(threads, 0)
        machine = Machine(
            variables,
            set(threads),
            shared,
            trace,
            self.held,
            self.waited,
            boxes,
            not self.wait_count,
        )
        self.body.run(machine, threads)
        return machine

    def __str__(self) -> str:
        opening = "ALONE" if self.is_alone else self.opening
        head = f"__global__ void {self.name}(PARAMETERS) {{\n  START {opening}"
        return "\n".join([*map(str, self.functions), head + str(self.body)[1:]])

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{self.name}_{stem}{self.names}" if stem == "f" else f"{stem}{self.names}"

    def leaf(self, scope: Scope) -> e.Expression:
        if self.chance(self.divergence):
            return e.Leaf(self.random.choice(["t", "warp", *scope.variables]))
        calm: list[int | str] = ["n", "block", "opaque", self.random.randrange(9)]
        return e.Leaf(self.random.choice([*calm, *scope.variables[1:], *scope.counters]))

    def value(self, scope: Scope) -> e.Expression:
        if self.chance(0.1):
            return e.Load(self.leaf(scope))
        if self.meetings > 0 and not self.is_alone and self.chance(0.07):
            return self.meeting(scope)
        if self.chance(0.08):
            return e.Choice(self.condition(scope), self.value(scope), self.value(scope))
        if self.chance(0.6):
            return self.leaf(scope)
        return e.Binary(self.leaf(scope), self.random.choice([*e.ARITHMETIC]), self.value(scope))

    def small(self, scope: Scope, limit: int) -> e.Expression:
        return e.Binary(self.value(scope), "%", e.Leaf(limit))

    def condition(self, scope: Scope) -> e.Expression:
        if self.chance(0.15):
            symbol = self.random.choice(["&&", "||"])
            return e.Binary(self.condition(scope), symbol, self.condition(scope))
        small = self.small(scope, self.random.choice([2, 3, 5, 64]))
        return e.Binary(small, self.random.choice(["<", "!=", "=="]), e.Leaf(1))

    def meeting(self, scope: Scope) -> e.Expression:
        self.meetings -= 1
        choose = self.random.choice
        offered = e.Binary(e.Leaf(scope.variables[0]), "+", self.value(scope))
        match self.random.randrange(8):
            case 0:
                return e.BlockVote(choose(["count", "and", "or"]), self.condition(scope))
            case 1 | 2:
                return e.Collective(choose(["ballot", "any", "all"]), self.condition(scope))
            case 3:
                names = ["match_any", *(f"reduce_{fold}" for fold in e.FOLDS)]
                return e.Collective(choose(names), e.Binary(offered, "%", e.Leaf(7)))
        form = choose(["", "_up", "_down", "_xor"])
        return e.Shuffle(form, offered, choose([1, 2, 3, 4, 16]), choose([4, 16, WARP, WARP]))

    def trace(self, scope: Scope) -> s.Statement:
        return s.Trace(e.Leaf(self.random.choice(scope.variables)))

    def block(self, scope: Scope) -> s.Block:
        parts: list[s.Statement] = []
        if self.chance(0.3):
            name = self.fresh("v")
            parts.append(s.Assign(name, self.value(scope), declares=True))
            scope = replace(scope, variables=(*scope.variables, name))
        for _ in range(self.random.randint(1, 3)):
            before, name = self.meetings, self.random.choice(scope.variables)
            parts.append(self.statement(scope, name))
            if self.meetings < before:
                parts.append(s.Trace(e.Leaf(name)))
        return s.Block(parts)

    def statement(self, scope: Scope, name: str) -> s.Statement:
        if self.waits > 0 and self.chance(0.15):
            return s.Block([self.wait(scope, name), s.Trace(e.Leaf(name))])
        if scope.depth < 3 and self.meetings > 0 and self.chance(0.3):
            return self.compound(scope)
        if self.chance(0.25):
            return s.If(self.condition(scope), s.Block([self.trace(scope), self.jump(scope)]))
        if self.chance(0.05):
            return s.Recall(name)
        if self.meetings <= 0 or self.chance(0.45):
            return self.trace(scope) if self.chance(0.3) else s.Assign(name, self.value(scope))
        if self.is_alone or self.chance(0.1):
            self.meetings -= self.is_alone
            return self.sweep(scope)
        if self.chance(0.5):
            return s.Assign(name, self.meeting(scope))
        self.meetings -= 1
        if self.chance(0.2):
            return s.Reduction(name, self.random.choice(["_down", "_xor"]))
        if self.chance(0.3):
            return s.ScanStep(name, e.Leaf(self.random.choice([1, 2, 16])))
        return s.Exchange(name, self.random.choice([1, 7, 33]))

    def wait(self, scope: Scope, name: str = "a") -> s.Statement:
        self.waits -= 1
        choose = self.random.choice
        match self.random.randrange(7):
            case 0 | 1:
                style = choose([*w.LOCKS])
                return w.Locked(name, self.waits, style, self.chance(0.5), self.chance(0.6))
            case 2 | 3:
                route = choose(["near", "far", "across"])
                return w.Message(name, choose([1, 7, 32, 33]), choose(w.POLLS), route)
            case 4:
                return w.Paired(name, choose([None, 0, 1]))
        by_warp = e.Binary(e.Leaf("warp"), choose(["==", "<"]), e.Leaf(1))
        by_lane = e.Binary(e.Leaf(choose(["t", *scope.variables])), "%", e.Leaf(2))
        meeting = choose(["__syncthreads();", "meet_whole_warps();"])
        condition = choose([by_warp, by_lane, self.condition(scope)])
        return w.Parted(name, condition, choose(w.PARTINGS), self.chance(0.3), meeting)

    def jump(self, scope: Scope) -> s.Statement:
        if scope.function and (not scope.jumps or self.chance(0.3)):
            return s.Return(scope.function, self.value(scope))
        return self.random.choice(scope.jumps)

    def compound(self, scope: Scope) -> s.Statement:
        makers = [self.branch] * 4 + [self.loop] * 5 + [self.call] * 2 + [self.switch, self.goto]
        makers += [self.strided] * 5 * self.has_strides
        shapes = [self.by_path] if self.is_alone else [self.by_path, self.rounds, self.stages]
        return self.random.choice([*makers, *shapes, *shapes])(scope)

    def branch(self, scope: Scope) -> s.Statement:
        arms = [self.block(scope.inside()) for _ in range(self.random.randint(1, 2))]
        return s.If(self.condition(scope), *arms)

    def loop(self, scope: Scope) -> s.Statement:
        name = self.fresh("i")
        bound = e.Leaf(self.random.randint(2, 3)) if self.chance(0.3) else self.small(scope, 4)
        inner = scope.inside(s.Jump("break", f"after {name}"), s.Jump("continue", f"next {name}"))
        body = self.block(replace(inner, counters=(*scope.counters, name)))
        return self.counted(name, bound, body.statements)

    def strided(self, scope: Scope) -> s.Statement:
        """A loop by which the threads share out a range."""
        name, choose = self.fresh("i"), self.random.choice
        jumps = s.Jump("break", f"after {name}"), s.Jump("continue", f"next {name}")
        inner = replace(scope.inside(*jumps), counters=(*scope.counters, name))
        body: list[s.Statement] = [s.Trace(e.Load(e.Leaf(name)))]
        body += self.block(inner).statements if self.chance(0.5) else []
        start = choose([e.Leaf("t"), e.Binary(e.Leaf("t"), "%", e.Leaf(WARP)), e.Leaf("warp")])
        bound = e.Binary(choose([e.Leaf("n"), self.small(scope, 4)]), "*", e.Leaf(choose([9, 40])))
        test = e.Binary(e.Leaf(name), "<", bound)
        return s.Block([s.Loop("for", name, test, s.Block(body), start, choose([WARP, 77]))])

    def counted(self, name: str, bound: e.Expression, body: list[s.Statement]) -> s.Statement:
        keyword = self.random.choice(["for", "for", "while", "do"])
        return s.Block([s.Loop(keyword, name, e.Binary(e.Leaf(name), "<", bound), s.Block(body))])

    def sweep(self, scope: Scope) -> s.Statement:
        """A loop without meetings, whose count is the same in all threads."""
        counter = self.fresh("i")
        element = e.Load(e.Binary(e.Leaf(counter), "+", self.leaf(scope)))
        return self.counted(counter, e.Leaf("n"), [s.Trace(element)])

    def scan(self, scope: Scope, name: str, count: e.Expression) -> s.Statement:
        counter = self.fresh("i")
        if self.chance(0.3):
            return self.counted(counter, count, [s.Assign(name, self.meeting(scope))])
        distance = e.Binary(e.Leaf(counter), "+", e.Leaf(1))
        return self.counted(counter, count, [s.ScanStep(name, distance)])

    def rounds(self, scope: Scope) -> s.Statement:
        """A loop whose count is each warp's own, in one that all threads run."""
        self.meetings -= 2
        choose = self.random.choice
        outer, name = self.fresh("r"), choose(scope.variables)
        of_round = e.Binary(e.Leaf("warp"), "+", e.Leaf(outer))
        count = choose([e.Binary(e.Leaf("warp"), "+", e.Leaf(1)), e.Load(e.Leaf("warp")), of_round])
        if self.chance(0.3):
            loop = self.scan(scope, name, count)
        else:
            # Behind a call, it leaves the outer loop as it is written.
            callee = self.fresh("f")
            inner = Scope((f"{callee}_a", f"{callee}_b"), function=callee)
            scan = self.scan(inner, f"{callee}_a", e.Binary(e.Leaf(f"{callee}_b"), "%", e.Leaf(6)))
            self.functions.append(s.Function(callee, s.Block([scan, s.Return(callee, e.Leaf(0))])))
            result = choose([other for other in scope.variables if other != name])
            loop = s.Call(result, self.functions[-1], name, count)
        if self.chance(0.4):
            loop = s.If(e.Binary(of_round, "%", e.Leaf(3)), s.Block([loop]))
        ending = choose([s.Barrier(), s.Exchange(choose(scope.variables), 33)])
        return s.Block([self.counted(outer, e.Leaf("n"), [loop, ending]), s.Trace(e.Leaf(name))])

    def stages(self, scope: Scope) -> s.Statement:
        """Tests that are known early stand alone between barriers, which all threads may skip."""
        self.meetings -= 2
        choose = self.random.choice
        tests = [e.Binary(e.Leaf("t"), "<", e.Leaf(choose([1, 7, 40]))) for _ in range(2)]

        def stage() -> list[s.Statement]:
            change = s.Block([s.Assign(choose(scope.variables), e.Load(self.leaf(scope)))])
            branch = s.If(choose(tests), s.Block([self.trace(scope)]), *[change] * self.chance(0.5))
            return [branch, s.Barrier(), *[self.trace(scope)] * self.chance(0.4)]

        body = [part for _ in range(self.random.randint(2, 4)) for part in stage()]
        forms = [s.If(e.Leaf("n"), s.Block(body)), self.counted(self.fresh("r"), e.Leaf("n"), body)]
        return s.Block([*stage(), choose(forms)])

    def by_path(self, scope: Scope) -> s.Statement:
        """A variable that differs only by the path taken, and outlives a meeting."""
        choose = self.random.choice
        name, own = self.fresh("p"), e.Load(e.Leaf("t"))
        common = e.Leaf(choose(["n", "block"]))
        step = choose([e.Leaf(1), e.Leaf(2), e.Leaf("n")])
        change = s.Assign(name, e.Binary(e.Leaf(name), "+", step))
        arm, counter = s.Block([choose([self.trace, self.sweep])(scope), change]), self.fresh("i")
        search = e.Load(e.Binary(e.Leaf("t"), "+", e.Leaf(name)))
        paths = [
            s.If(e.Binary(common, "||", own), arm),
            s.If(e.Binary(common, "&&", own), s.Block([self.trace(scope)]), arm),
            s.Loop(choose(["while", "do"]), counter, search, s.Block([change])),
            s.Loop("do", counter, search, arm),
            self.counted(counter, own, [change]),
        ]
        start = s.Assign(name, e.Leaf(choose([0, 5])), declares=True)
        self.meetings -= 1
        meeting = self.sweep(scope) if self.is_alone else s.Exchange(choose(scope.variables), 1)
        return s.Block([start, choose(paths), meeting, s.Trace(e.Leaf(name))])

    def switch(self, scope: Scope) -> s.Statement:
        name = self.fresh("s")
        leave = s.Jump("break", f"after {name}")
        cases = [self.block(scope.inside(leave)) for _ in range(self.random.randint(2, 3))]
        for case in cases:
            case.statements += [leave] * self.chance(0.7)
        return s.Switch(name, self.small(scope, 4), cases)

    def goto(self, scope: Scope) -> s.Statement:
        name = self.fresh("skip")
        return s.Block(
            [self.block(scope.inside(s.Jump(f"goto {name}", name))), s.Label(name, name)]
        )

    def call(self, scope: Scope) -> s.Statement:
        # A function is listed once it is complete, so none can call itself.
        if not self.functions or self.chance(0.7):
            name = self.fresh("f")
            inner = Scope((f"{name}_a", f"{name}_b"), function=name, depth=scope.depth + 1)
            body = s.Block([self.block(inner), s.Return(name, self.value(inner))])
            self.functions.append(s.Function(name, body))
        else:
            self.meetings -= 1
        result, referred = self.random.sample(scope.variables, 2)
        return s.Call(result, self.functions[-1], referred, self.value(scope))


def program_text(kernels: list[Kernel]) -> str:
    """The program's argument is the number of kernels to skip."""
    runs = [
        f'  if (skipped <= {i}) run("{k.name}", {k.name}, dim3({", ".join(map(str, k.shape))}));'
        for i, k in enumerate(kernels)
    ]
    start = "int main(int argc, char **argv) {\n  const int skipped = argc > 1 ? atoi(argv[1]) : 0;"
    return "\n".join([HEADER, *map(str, kernels), start, *runs, "}\n"])
