"""The sources keep to their layers, and each kind of breach is found in a made-up tree."""

import tempfile
import unittest
from pathlib import Path

from layers import LAYERS, find_breaches, layer_of, read_code

ROOT = Path(__file__).resolve().parents[2]


def breaches_in(tree: str, files: dict[str, str]) -> list[str]:
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            path = Path(root, tree, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        return find_breaches(Path(root), tree)


class Sources(unittest.TestCase):
    maxDiff = None

    def test_keep_to_their_layers(self) -> None:
        for tree in LAYERS:
            with self.subTest(tree):
                self.assertEqual(find_breaches(ROOT, tree), [])

    def test_have_every_layer(self) -> None:
        for tree, layers in LAYERS.items():
            with self.subTest(tree):
                self.assertEqual(
                    {layer_of(layers, file) for file in read_code(ROOT / tree)}, set(layers)
                )


class MadeUpTrees(unittest.TestCase):
    def test_what_is_allowed(self) -> None:
        files = {
            "base/a.h": "// Never call runtime(), or test Driver::Pocl.\nclass A {};",
            "base/a.cpp": '#include "base/a.h"\n/*\n#include "state/c.h"\n*/',
            "device/b.h": "class A;\nbool b = driver == Driver::Pocl;",
            "state/c.h": '#include "base/a.h"\nauto &c = runtime();',
        }
        self.assertEqual(breaches_in("runtime/src", files), [])

    def test_include_of_a_higher_layer(self) -> None:
        files = {"queue/a.cpp": '#include "memory/b.h"', "memory/b.h": ""}
        self.assertEqual(breaches_in("runtime/src", files), ["queue/a.cpp may not use memory/b.h"])

    def test_include_of_a_layer_alongside(self) -> None:
        files = {"emit/a.h": '#include "passes/finish/b.h"', "passes/finish/b.h": ""}
        self.assertEqual(
            breaches_in("translator", files), ["emit/a.h may not use passes/finish/b.h"]
        )

    def test_include_of_another_kind_of_pass(self) -> None:
        files = {
            "passes/common/warp/a.h": '#include "passes/b.h"\n#include "passes/target/c.h"',
            "passes/b.h": "",
            "passes/target/c.h": "",
        }
        self.assertEqual(
            breaches_in("translator", files),
            ["passes/common/warp/a.h may not use passes/target/c.h"],
        )

    def test_forward_declaration_of_a_higher_class(self) -> None:
        files = {"queue/a.h": "class Owner;", "state/b.h": "class Owner {};"}
        self.assertEqual(breaches_in("runtime/src", files), ["queue/a.h may not use state/b.h"])

    def test_cycle_through_a_source(self) -> None:
        files = {
            "ir/a.h": "",
            "ir/a.cpp": '#include "ir/b.h"',
            "ir/b.h": '#include "c.h"',
            "ir/c.h": '#include "ir/a.h"',
        }
        [breach] = breaches_in("translator", files)
        self.assertRegex(breach, "^cycle: ")
        self.assertIn("ir/a -> ir/b", breach)
        self.assertIn("ir/c -> ir/a", breach)

    def test_cycle_through_a_forward_declaration(self) -> None:
        files = {"queue/a.h": "struct B;", "queue/b.h": '#include "queue/a.h"\nstruct B {};'}
        [breach] = breaches_in("runtime/src", files)
        self.assertRegex(breach, "^cycle: .*queue/a -> queue/b")

    def test_unknown_folder(self) -> None:
        self.assertEqual(breaches_in("runtime/src", {"core/a.h": ""}), ["core/a.h is in no layer"])

    def test_runtime_below_state(self) -> None:
        files = {"launch/a.cpp": 'f("//", runtime().memory);'}
        self.assertEqual(breaches_in("runtime/src", files), ["launch/a.cpp calls runtime()"])

    def test_clang_beyond_its_folders(self) -> None:
        clang = "#include <clang/AST/Decl.h>"
        files = {"lower/a.h": clang, "passes/b.h": clang}
        self.assertEqual(breaches_in("translator", files), ["passes/b.h includes Clang"])
        self.assertEqual(
            breaches_in("runtime/src", {"api/a.h": clang}), ["api/a.h includes Clang or LLVM"]
        )

    def test_driver_outside_device(self) -> None:
        for test in ["device.driver == Driver::Nvidia", 'device.platform_name.find("Intel")']:
            with self.subTest(test):
                self.assertEqual(
                    breaches_in("runtime/src", {"memory/a.cpp": test}),
                    ["memory/a.cpp tests which driver it has"],
                )
