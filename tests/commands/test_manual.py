"""Types the commands of the README and docs/porting.md, and compares the results with the pages."""

import os
import re
import shutil

from harness import CUTOCL, ROOT
from workspace import PROGRAM, Workspace

README = (ROOT / "README.md").read_text()
SETTINGS = {"PATH": f"{CUTOCL.parent}:{os.environ['PATH']}", "LC_ALL": "C"}
# What each command prints for PROGRAM, whose kernel makes 70 of 7.
PRINTS = {
    "cutocl run app.cu -- ARGS": "70\n",
    "cutocl translate app.cu -o port": "",
    "cutocl report src/": "1 of 1 source can be translated",
    "cutocl check app.cu": "70\n",
    'eval "$(cutocl env)"; make': "70\n",
}
# Those that take minutes or an environment, and what runs them.
RUN_BY = {
    "scripts/test": ".ci/run",
    "scripts/demo": "tests/commands/test_demo.py",
    "pip install .": "tests/commands/test_wheel.py",
    "cutocl devices --test": "tests/devices/test_report.py",
    'eval "$(cutocl env)"; pip install --no-cache-dir pycuda; python script.py': (
        "tests/python/test_pycuda.py"
    ),
}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", README, re.DOTALL)


class Manual(Workspace):
    def test_the_walk_through_a_port(self):
        shutil.copytree(ROOT / "samples/tile_sum", self.folder / "samples/tile_sum")
        page = (ROOT / "docs/porting.md").read_text()
        typed = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
        steps = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", typed, re.MULTILINE)
        self.assertEqual(len(steps), page.count("\n$ "))
        for command, shown in steps:
            printed = self.call("sh", "-c", f"exec 2>&1; {command}", env=SETTINGS).stdout
            if shown.endswith("...\n"):
                printed = printed[: len(shown) - 4] + "...\n"
            self.assertEqual(printed, shown, command)

    def test_the_commands_of_the_readme(self):
        typed = [line.split("#")[0].strip() for line in "".join(blocks("sh")).splitlines()]
        self.assertCountEqual(typed, [*PRINTS, *RUN_BY])
        self.write("app.cu", PROGRAM)
        self.write("src/app.cu", PROGRAM)
        self.write("Makefile", "all:\n\tnvcc app.cu -o app && ./app\n")
        for command, shown in PRINTS.items():
            self.assertIn(shown, self.call("sh", "-c", command, env=SETTINGS).stdout, command)
        self.assertIn("__kernel void change(", self.read("port/app.cl"))

    def test_the_translation_in_the_readme(self):
        self.write("mirror.cu", blocks("cuda")[0])
        self.call(CUTOCL, "translate", "mirror.cu", "-o", "port")
        self.assertEqual(self.read("port/mirror.cl"), blocks("c")[0])
