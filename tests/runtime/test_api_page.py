"""docs/api.md lists the calls that the library has, and is right about which it refuses."""

import ctypes
import re
import unittest

from harness import BUILD, ROOT, run

LIBRARY = BUILD / "lib/libcutocl.so"
NOT_SUPPORTED = 801
ROWS = re.findall(r"^\| (`.*?) \| (\w+) \|(.*)\|$", (ROOT / "docs/api.md").read_text(), re.M)


def listed(*levels):
    rows = (calls for calls, level, _ in ROWS if level in levels)
    return sorted(name for calls in rows for name in re.findall(r"`(cuda\w+)`", calls))


class ApiPage(unittest.TestCase):
    def test_lists_each_exported_call_once(self):
        exported = re.findall(r" T (cuda\w+)", run("nm", "-D", LIBRARY).stdout)
        self.assertEqual(listed("supported", "limited", "refused"), sorted(exported))

    def test_explains_each_limit(self):
        unexplained = [calls for calls, level, note in ROWS if level != "supported" and note == " "]
        self.assertEqual(unexplained, [])

    def test_refused_calls_say_so(self):
        library = ctypes.CDLL(str(LIBRARY))
        for name in listed("refused"):
            self.assertEqual(library[name](), NOT_SUPPORTED, name)

    def test_lists_each_refusal_as_one(self):
        source = (ROOT / "runtime/include/cutocl/api/refused.def").read_text()
        refusals = re.findall(r"^CUTOCL_REFUSED\(\w+, (\w+)", source, re.M)
        self.assertEqual(sorted(refusals), listed("refused"))
