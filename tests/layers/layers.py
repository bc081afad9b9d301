"""The layers of the translator and the runtime, and the search for what breaches them.

Run it to list the breaches of the repository in the current folder.
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# What each folder may include, besides itself and all that those may include.
LAYERS: dict[str, dict[str, list[str]]] = {
    "translator": {
        "tools": ["driver"],
        "driver": [
            "host",
            "lower",
            "read",
            "passes/common",
            "passes/finish",
            "passes/derived",
            "passes/readable",
            "emit",
        ],
        "host": ["frontend"],
        "lower": ["frontend", "ir"],
        "read": ["frontend", "ir"],
        "frontend": ["diagnostics", "options.h"],
        "passes/common": ["passes"],
        "passes/target": ["passes"],
        "passes/derived": ["passes/target"],
        "passes/finish": ["passes"],
        "passes/readable": ["passes"],
        "passes": ["analysis"],
        "emit": ["analysis"],
        "analysis": ["ir"],
        "ir": ["diagnostics", "options.h"],
        "diagnostics": [],
        "options.h": [],
    },
    "runtime/src": {
        "driver": ["api"],
        "api": ["state"],
        "state": ["launch"],
        "launch": ["program", "memory"],
        "memory": ["queue"],
        "program": ["device"],
        "queue": ["device"],
        "device": ["base"],
        "base": [],
    },
}

# The IR is one recursive data type: an array's type keeps its bound as it was written.
RECURSIVE_DECLARATIONS = {(Path("ir/type.h"), "Expr")}


@dataclass(frozen=True)
class Privilege:
    """Something that only some folders of a tree may do."""

    tree: str
    folders: list[str]
    deed: str
    pattern: str


PRIVILEGES = [
    Privilege(
        "translator",
        ["driver", "host", "lower", "read", "frontend"],
        "includes Clang",
        r'#\s*include\s*[<"]clang/',
    ),
    Privilege("runtime/src", [], "includes Clang or LLVM", r'#\s*include\s*[<"](clang|llvm)/'),
    Privilege("runtime/src", ["driver", "api", "state"], "calls runtime()", r"\bruntime\s*\(\s*\)"),
    Privilege(
        "runtime/src",
        ["device"],
        "tests which driver it has",
        r"\bDriver::|\b(platform_name|driver_version)\s*([=!]=|\.(find|starts_with|ends_with)\b)",
    ),
]

COMMENT_OR_TEXT = re.compile(
    r"""//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')""", re.S
)
INCLUDE = re.compile(r'^#\s*include\s*["<](.+)[">]', re.M)
# In the first column, which leaves out the members of a class.
DECLARATION = re.compile(r"^(?:class|struct) (\w+);", re.M)
DEFINITION = re.compile(r"^(?:class|struct) (\w+)(?: final)? [:{]", re.M)
FOREIGN_NAMESPACE = re.compile(r"^namespace (?:clang|llvm)\b.*?^}", re.M | re.S)


def read_code(tree: Path) -> dict[Path, str]:
    """The text of each C++ file without its comments, by its path in the tree."""
    return {
        path.relative_to(tree): COMMENT_OR_TEXT.sub(lambda part: part[1] or "", path.read_text())
        for path in sorted(tree.rglob("*"))
        if path.suffix in (".h", ".cpp")
    }


def unit_of(file: Path) -> str:
    """A header and the source of the same name are one unit."""
    return str(file.with_suffix(""))


def find_uses(code: dict[Path, str]) -> Iterator[tuple[Path, Path]]:
    """Each file with each that it includes, or whose class it names by a forward declaration."""
    homes: dict[str, set[Path]] = {}
    for file, text in code.items():
        for name in DEFINITION.findall(text) if file.suffix == ".h" else []:
            homes.setdefault(name, set()).add(file)
    for file, text in code.items():
        for name in INCLUDE.findall(text):
            yield from ((file, used) for used in {Path(name), file.parent / name} if used in code)
        for name in DECLARATION.findall(FOREIGN_NAMESPACE.sub("", text)):
            if (file, name) in RECURSIVE_DECLARATIONS:
                continue
            if len(homes.get(name, ())) == 1 and name not in DEFINITION.findall(text):
                yield file, next(iter(homes[name]))


def layer_of(layers: dict[str, list[str]], file: Path) -> str | None:
    return next((str(part) for part in (file, *file.parents) if str(part) in layers), None)


def within_reach(layers: dict[str, list[str]], folder: str) -> set[str]:
    return {folder}.union(*(within_reach(layers, lower) for lower in layers[folder]))


def find_cycles(uses: list[tuple[Path, Path]]) -> Iterator[list[str]]:
    """Cycles of units, enough of them that none is left once each has lost an edge."""
    users: dict[str, list[str]] = {}
    for file, used in uses:
        if unit_of(file) != unit_of(used):
            users.setdefault(unit_of(used), []).append(unit_of(file))
    while True:
        try:
            graphlib.TopologicalSorter(users).prepare()
            return
        except graphlib.CycleError as error:
            cycle = error.args[1]
            yield cycle
            users[cycle[1]] = [user for user in users[cycle[1]] if user != cycle[0]]


def find_breaches(root: Path, tree: str) -> list[str]:
    layers = LAYERS[tree]
    code = read_code(root / tree)
    breaches = [f"{file} is in no layer" for file in code if not layer_of(layers, file)]
    uses = sorted(set(find_uses(code)))
    breaches += [
        f"{file} may not use {used}"
        for file, used in uses
        if (layer := layer_of(layers, file))
        and layer_of(layers, used) not in within_reach(layers, layer)
    ]
    breaches += ["cycle: " + " -> ".join(cycle) for cycle in find_cycles(uses)]
    breaches += [
        f"{file} {privilege.deed}"
        for privilege in PRIVILEGES
        for file, text in code.items()
        if privilege.tree == tree
        and file.parts[0] not in privilege.folders
        and re.search(privilege.pattern, text)
    ]
    return breaches


if __name__ == "__main__":
    lines = [f"{tree}: {breach}" for tree in LAYERS for breach in find_breaches(Path(), tree)]
    sys.exit("\n".join(lines) or None)
