"""Types the commands of docs/porting.md, and compares what they print with the page."""

import os
import re
import shutil

from harness import CUTOCL, ROOT
from workspace import Workspace


class Manual(Workspace):
    def test_the_walk_through_a_port(self):
        shutil.copytree(ROOT / "samples/tile_sum", self.folder / "samples/tile_sum")
        page = (ROOT / "docs/porting.md").read_text()
        typed = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", typed, re.MULTILINE)
        self.assertEqual(len(steps), page.count("\n$ "))
        settings = {"PATH": f"{CUTOCL.parent}:{os.environ['PATH']}", "LC_ALL": "C"}
        for command, shown in steps:
            printed = self.call("sh", "-c", f"exec 2>&1; {command}", env=settings).stdout
            if shown.endswith("...\n"):
                printed = printed[: len(shown) - 4] + "...\n"
            self.assertEqual(printed, shown, command)
