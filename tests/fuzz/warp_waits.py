"""The statements in which threads wait for each other: their CUDA text and their reference meaning.

None gives a result that depends on who comes first, so a run in lock-step stands for all.
"""

from __future__ import annotations

from dataclasses import dataclass

from warp_expressions import Expression, Leaf
from warp_machine import WARP, WORD, Machine, Threads, UndefinedError, warps
from warp_statements import Statement

LOCK_SITES = 4
MESSAGES = 6  # that one thread may send

# How to take one of the four words at `l`, leaving its number in `slot`, and how to give it back.
EXCHANGED = "atomicExch(l + slot, 0u);"
LOCKS = {
    "swap": ("while (atomicCAS(l, 0u, t + 1u) != 0u) {}", EXCHANGED),
    "exchange": ("while (atomicExch(l, 1u)) __nanosleep(20);", "*(volatile unsigned *)l = 0u;"),
    "looks first": ("do while (peek(l)) {} while (atomicCAS(l, 0u, 1u));", EXCHANGED),
    "flag": ("for (bool has = false; !has;) has = atomicCAS(l, 0u, 1u) == 0u;", EXCHANGED),
    "bit": ("while (atomicOr(l, 4u) & 4u) {}", "atomicAnd(l, ~4u);"),
    "sum": ("while (atomicAdd(l, 1u) != 0u) {}", EXCHANGED),
    "goto": ("take_by_goto(l);", EXCHANGED),
    "ticket": (
        "for (const unsigned own = atomicAdd(l + 1, 1u); peek(l) != own;) {}",
        "atomicAdd(l, 1u);",
    ),
    "rotation": ("while (atomicCAS(l + slot, 0u, 1u)) slot = (slot + 1u) % 2u;", EXCHANGED),
    "scan": ("while ((slot = try_each(l)) == 2u) {}", EXCHANGED),
    "tries": ("for (unsigned i = t; atomicExch(l + (slot = i & 1u), 1u); ++i) {}", EXCHANGED),
}
# How to get the word at `box` into `got`, once it is not 0.
POLLS = [
    "while ((got = *(volatile unsigned *)box) == 0u) {}",
    "do got = atomicAdd(box, 0u); while (!got);",
    "for (;;) { got = peek(box); if (got) break; __nanosleep(20); }",
    "while (*box == 0u) __threadfence();\n  got = *box;",
    "got = 0u; while (!got) got = atomicCAS(box, got, got);",
    "got = 0u; for (auto look = [&] { got = peek(box); }; !got;) look();",
]

HELPERS = """__device__ unsigned peek(volatile unsigned *word) { return *word; }
__device__ void take_by_goto(unsigned *lock) {
again:
  if (atomicCAS(lock, 0u, 1u) != 0u) goto again;
}
__device__ unsigned try_each(unsigned *locks) {
  unsigned slot = 0;
  while (slot < 2u && atomicCAS(locks + slot, 0u, 1u) != 0u) ++slot;
  return slot;
}
__device__ void meet_whole_warps() { __syncthreads(); }
__device__ void meet_lanes() { asm volatile("barrier.sync 0;" ::: "memory"); }
#define PAIR(verb, number) asm volatile("barrier." #verb " " #number ", 64;" ::: "memory")
"""


@dataclass
class Wait(Statement):
    """Once retracted, it is an empty statement."""

    def __post_init__(self) -> None:
        self.is_retracted = False

    def retract(self) -> None:
        self.is_retracted = True

    def text(self) -> str:
        raise NotImplementedError

    def act(self, machine: Machine, threads: Threads) -> None:
        raise NotImplementedError

    def require(self, is_defined: bool) -> None:
        if not is_defined:
            raise UndefinedError(self)

    def __str__(self) -> str:
        return ";" if self.is_retracted else f"{{\n  {self.text()}\n}}"

    def run(self, machine: Machine, threads: Threads) -> Threads:
        if not self.is_retracted:
            self.act(machine, threads)
            machine.waits.add(id(self))
        return threads


@dataclass
class Locked(Wait):
    """Adds a variable to a tally under a lock, which a thread takes or a warp's first lane."""

    name: str
    site: int
    style: str
    is_near: bool  # in shared memory
    by_warp: bool

    def text(self) -> str:
        take, give = LOCKS[self.style]
        locks, row = ("near", "1u + block") if self.is_near else ("far", "0u")
        guard = f"if (t % {WARP}u == 0u)" if self.by_warp else ""
        lane, meet = (f"t % {WARP}u", "__syncwarp();") if self.by_warp else ("0u", "")
        lines = [
            f"unsigned *l = commons.{locks}_locks + {2 * self.site}, slot = 0u;",
            f"{guard} {{ {take} __threadfence(); }}",
            f"{meet} slot = __shfl_sync(0xffffffffu, slot, 0);" * self.by_warp,
            f"volatile unsigned *sum = TALLY({self.site}, {row}, slot, {lane});",
            f"const unsigned before = *sum; {meet}",
            f"*sum = before + {self.name}; __threadfence(); {meet}",
            f"{guard} {give}",
        ]
        return "\n  ".join(lines)

    def act(self, machine: Machine, threads: Threads) -> None:
        if self.by_warp:
            leaders = [warp[0] % WARP for warp in warps(threads)]
            self.require(machine.has_whole_warps(threads) and not any(leaders))
        machine.tally += sum(Leaf(self.name).evaluate(machine, threads).values())


@dataclass
class Message(Wait):
    """Each thread posts a variable, and waits for that of another thread, or of a later block."""

    name: str
    step: int
    poll: str
    route: str  # "near" in shared memory, "far" in global memory, or "across" from block 1 to 0

    def text(self) -> str:
        boxes, own = ("near", "0u") if self.route == "near" else ("far", "block")
        other, guard = ("1u", "if (block == 0u)") if self.route == "across" else (own, "")
        lines = [
            f"*(volatile unsigned *)BOX({boxes}, {own}, t) = {self.name} | 1u;",
            f"unsigned *box = BOX({boxes}, {other}, (t + {self.step}u) % size), got;",
            "++commons.sent;",
            f"{guard} {{ {self.poll} {self.name} = got; }}",
        ]
        return "\n  ".join(lines)

    def act(self, machine: Machine, threads: Threads) -> None:
        block, is_near = machine.variables["block"][threads[0]], self.route == "near"
        for thread, value in Leaf(self.name).evaluate(machine, threads).items():
            self.require(machine.sent[thread] < MESSAGES)
            machine.boxes[is_near, block, thread, machine.sent[thread]] = value | 1
        for thread in threads:
            other = 1 if self.route == "across" else block
            box = is_near, other, (thread + self.step) % len(machine.shared), machine.sent[thread]
            machine.sent[thread] += 1
            if self.route != "across" or block == 0:
                self.require(box in machine.boxes)
                machine.store(self.name, {thread: machine.boxes[box]})


# Ways to give two groups of threads their own code. Each runs its part `n` times, or once.
PARTINGS = [
    ("if (is_first) {{ {0} }} else {{ {1} }}", 1),
    ("if (is_first) {{ {0} }}\n  if (!is_first) {{ {1} }}", 1),
    ("switch ((int)is_first) {{ case 1: {0} break; default: {1} }}", 1),
    ("do {{ if (is_first) {{ {0} break; }} {1} }} while (false);", 1),
    ("[&] {{ if (is_first) {{ {0} return; }} {1} }}();", 1),
    ("if (is_first) ROUNDS {{ {0} }} else ROUNDS {{ {1} }}", 3),
]


@dataclass
class Parted(Wait):
    """Threads exchange a variable from two paths, through barriers or a shuffle."""

    name: str
    condition: Expression
    parting: tuple[str, int]
    by_shuffle: bool
    meeting: str  # a statement, which gives way to one that lanes may reach apart

    def text(self) -> str:
        def arm(added: int) -> str:
            if self.by_shuffle:
                return f"{self.name} = __shfl_xor_sync(0xffffffffu, {self.name} + {added}u, 1);"
            read = f"{self.name} = shared[(t + 33u) % size];"
            return f"shared[t] = {self.name} + {added}u; {self.meeting} {read} {self.meeting}"

        arms = self.parting[0].format(arm(5), arm(9))
        return f"const bool is_first = {self.condition};\n  {arms}"

    def act(self, machine: Machine, threads: Threads) -> None:
        is_first, size = self.condition.evaluate(machine, threads), len(machine.shared)
        if self.by_shuffle:
            self.require(
                machine.has_whole_warps(threads) and all(t ^ 1 in threads for t in threads)
            )
        else:
            self.require(len(threads) == len(machine.living))
        if any(len({bool(is_first[t]) for t in warp}) > 1 for warp in warps(threads)):
            self.meeting = "meet_lanes();"
        values = machine.variables[self.name]
        for _ in range(self.parting[1]):
            offered = {t: (values[t] + (5 if is_first[t] else 9)) & WORD for t in threads}
            if self.by_shuffle:
                values.update({t: offered[t ^ 1] for t in threads})
            else:
                machine.shared.update(offered)
                values.update({t: machine.shared[(t + 33) % size] for t in threads})


@dataclass
class Paired(Wait):
    """The first two warps swap a variable, or one hands it to the other, at named barriers."""

    name: str
    giver: int | None

    def text(self) -> str:
        write, read = f"shared[t] = {self.name};", f"{self.name} = shared[t ^ {WARP}u];"
        if self.giver is None:
            return f"if (warp < 2u) {{ {write} PAIR(sync, 1); {read} PAIR(sync, 1); }}"
        return (
            f"if (warp == {self.giver}u) {{ {write} PAIR(arrive, 2); PAIR(sync, 3); }}\n"
            f"  if (warp == {1 - self.giver}u) {{ PAIR(sync, 2); {read} PAIR(sync, 3); }}"
        )

    def act(self, machine: Machine, threads: Threads) -> None:
        pair = [t for t in threads if t < 2 * WARP]
        self.require(len(pair) in (0, 2 * WARP))
        givers = [t for t in pair if self.giver in (None, t // WARP)]
        machine.shared.update(Leaf(self.name).evaluate(machine, givers))
        machine.store(self.name, {t ^ WARP: machine.shared[t] for t in givers})
