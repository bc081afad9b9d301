"""scripts/demo, which builds in the checkout."""

import os
import sys

from harness import ROOT, SKIPPED, expected_output
from workspace import Workspace

if not os.environ.get("CUTOCL_TEST_SLOW"):
    print("skipped: it may build the translator; set CUTOCL_TEST_SLOW=1")
    sys.exit(SKIPPED)


class Demo(Workspace):
    def test_it_shows_the_kernel_and_its_results(self):
        printed = self.call(ROOT / "scripts/demo").stdout
        self.assertIn("__kernel void", printed)
        self.assertIn(expected_output(ROOT / "samples/inverse3x3/inverse3x3.cu"), printed)
