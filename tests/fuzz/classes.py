"""Random hierarchies of classes with virtual functions, and statements that use their objects."""

from __future__ import annotations

from dataclasses import dataclass

from expressions import INTEGERS, UINT, Expressions, Scope, Value

CLASSES = 7
ROOTS = 2
STORAGE = """\
#include <new>
struct alignas(16) Room { char bytes[256]; };
__shared__ Room shared_rooms[kThreads];
__device__ Room global_rooms[kThreads];
__device__ unsigned long long trace[kThreads];
__device__ void note(unsigned value) { trace[threadIdx.x] = mix(trace[threadIdx.x], value); }"""


@dataclass
class Class:
    name: str
    field: Value
    bases: list[tuple[Class, bool]]  # each with whether it is virtual

    def parts(self) -> list[Class]:
        """The class of each subobject."""
        shared = {base.name: base for base in self.virtual_bases()}.values()
        return [part for top in [self, *shared] for part in top.own_parts()]

    def own_parts(self) -> list[Class]:
        plain = [base for base, is_virtual in self.bases if not is_virtual]
        return [self, *(part for base in plain for part in base.own_parts())]

    def virtual_bases(self) -> list[Class]:
        direct = [base for base, is_virtual in self.bases if is_virtual]
        return direct + [far for base, _ in self.bases for far in base.virtual_bases()]

    def roots(self) -> list[str]:
        return [part.name for part in self.parts() if not part.bases]


class Hierarchy:
    """Each root has virtual functions of its own name. No class holds another twice."""

    def __init__(self, make: Expressions) -> None:
        self.make, self.rng = make, make.rng
        self.classes: list[Class] = []
        while len(self.classes) < CLASSES:
            number = len(self.classes)
            chosen = self.rng.sample(self.classes, self.rng.randint(1, 2) * (number >= ROOTS))
            bases = [(base, self.rng.random() < 0.5) for base in chosen]
            new = Class(f"K{number}", Value(f"m{number}", self.rng.choice(INTEGERS)), bases)
            if len({part.name for part in new.parts()}) == len(new.parts()):
                self.classes.append(new)

    def methods(self, owner: Class, root: str) -> list[str]:
        fields = [part.field for part in owner.parts()]
        scope = Scope([Value("x", UINT), *fields], cells=["cell"])
        kept = f"kept_{owner.name}"
        change = f"{self.rng.choice(fields).text} = {self.make.integer(scope, 1).text};"
        every = [
            f"unsigned digit_{root}() const {{ return {owner.name[1:]} + {fields[-1].text}; }}",
            f"unsigned act_{root}(unsigned x, Cell &cell) {{"
            f" {change} return {self.make.integer(scope).text}; }}",
            f"int *keep_{root}(int *p) {{ exchange(p, {kept}); return p ? p : {kept}; }}",
            f"{owner.name} *self_{root}() {{ return this; }}",
        ]
        # Where two bases meet, an overrider of its own keeps the final one unique.
        return [line for line in every if len(owner.bases) != 1 or self.rng.random() < 0.6]

    def definition(self, owner: Class) -> list[str]:
        bases = ", ".join("virtual " * is_virtual + base.name for base, is_virtual in owner.bases)

        def look() -> str:
            root = self.rng.choice(owner.roots())
            return f"note(self_{root}()->digit_{root}());" if self.rng.random() < 0.5 else ""

        methods = [line for root in owner.roots() for line in self.methods(owner, root)]
        return [
            f"struct {owner.name}{bases and ' : '}{bases} {{",
            f"  __device__ {owner.name}() {{ {look()} }}",
            f"  __device__ virtual ~{owner.name}() {{ {look()} }}",
            *[f"  __device__ virtual {line}" for line in methods],
            f"  int *kept_{owner.name} = nullptr;",
            f"  {owner.field.type.name} {owner.field.text} = {self.rng.randrange(100)};",
            "};",
            f"static_assert(sizeof({owner.name}) <= sizeof(Room));",
        ]

    def maker(self, root: str) -> list[str]:
        kinds = [each.name for each in self.classes if root in each.roots()]
        return [
            f"__device__ {root} *make_{root}(unsigned kind, Room *room) {{",
            *[
                f"  if (kind % {len(kinds)} == {i}) return new (room) {name};"
                for i, name in enumerate(kinds[:-1])
            ],
            f"  return new (room) {kinds[-1]};",
            "}",
        ]

    def text(self) -> list[str]:
        definitions = [line for each in self.classes for line in self.definition(each)]
        makers = [line for root in self.classes[:ROOTS] for line in self.maker(root.name)]
        return [STORAGE, *definitions, *makers]

    def use(self, scope: Scope) -> list[str]:
        """Makes an object somewhere, calls it, and destroys it."""
        make, root = self.make, self.rng.choice(self.classes[:ROOTS]).name
        rooms = self.rng.choices(["&room", "shared_rooms + t", "global_rooms + t"], k=2)
        room = f"{make.choice(scope, 1)} ? {rooms[0]} : {rooms[1]}"
        arguments = f"{make.integer(scope, 1).text}, {make.cell(scope)}"
        return [
            "{",
            "  Room room;",
            f"  {root} *object = make_{root}({make.integer(scope, 1).text} + t, {room});",
            f"  note(object->self_{root}()->act_{root}({arguments}));",
            *[f"  note(total(object->keep_{root}({make.int_pointer(scope)})));" for _ in range(2)],
            f"  object->~{root}();",
            f"  {make.lvalue(scope).text} ^= trace[t];",
            "}",
        ]
