"""Keeps docs/diagnostics.md, the translator and the tests in step."""

import re
import unittest

from harness import ROOT

NAME = r'"([a-z][a-z-]+)"'
# The ways in which the sources give a diagnostic its name.
REPORTS = [
    rf"\b(?:error|warning|refuse|rename|__CUTOCL_REFUSE)\(\s*\{{?(?:[\w*.>()-]+,\s*)?{NAME},",
    rf"\bSeverity::\w+,\s*(?:\w+ \? {NAME} : )?{NAME},",
    rf"\badd\(\{{\.name = {NAME},",
]
REFUSAL = rf"\breturn \{{{NAME},"


def texts(folder, *suffixes):
    files = (path for path in (ROOT / folder).rglob("*") if path.suffix in suffixes)
    return "\n".join(path.read_text(errors="replace") for path in files)


def names(pattern, text):
    return {name for match in re.finditer(pattern, text) for name in match.groups() if name}


class Page(unittest.TestCase):
    documented = names(r"(?m)^\| `([a-z-]+)` \|", (ROOT / "docs/diagnostics.md").read_text())

    def test_lists_exactly_the_names_in_use(self):
        sources = texts("translator", ".cpp", ".h") + texts("runtime/include", ".h", ".cuh")
        used = names(REFUSAL, texts("translator/lower", ".cpp"))
        used.update(*(names(pattern, sources) for pattern in REPORTS))
        self.assertEqual(used, self.documented)

    def test_every_name_has_a_test(self):
        tested = {path.name.split(".")[0] for path in ROOT.glob("tests/diagnostics/*.cu")}
        # Those that take a whole command or a run are tested with that command.
        tested |= names(r"\[([a-z-]+)\]", texts("tests", ".py", ".cpp", ".cu"))
        findings = (ROOT / "tests/commands/test_check.py").read_text()
        tested |= names(r'(?:// |")([a-z-]+)', findings)
        self.assertEqual(self.documented - tested, set())
