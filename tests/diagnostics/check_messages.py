"""Checks that an input draws the messages that stand beside its lines, and no others.

Usage: check_messages.py INPUT...

An input is NAME.cu or NAME.VARIANT.cu, after the diagnostic's name in docs/diagnostics.md. A line
that must draw it ends in `// error: WORDS` or `// warning: WORDS`, with words from the message.
`// note: WORDS` asks for a note at that line. The `printf-` and `needs-` messages are for
hosts without our runtime, so those inputs are translated for one.
"""

import re
import sys
import tempfile
from pathlib import Path

from harness import CUTOCL, NVCC, run

EXPECTATION = re.compile(r"// (error|warning|note): (.*)")


def problems(source: Path) -> list[str]:
    name = source.name.split(".")[0]
    with tempfile.TemporaryDirectory() as scratch:
        is_for_others = name.startswith(("printf-", "needs-"))
        command = (CUTOCL, "translate", "--kernels-only") if is_for_others else (NVCC, "-c")
        done = run(*command, source.name, "-o", Path(scratch, "unit.o"), cwd=source.parent)
        left_output = any(Path(scratch).iterdir())
    unclaimed = [
        line for line in done.stderr.splitlines() if re.search(r"\b(error|warning):", line)
    ]
    found, kinds = [], set()
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if not (expected := EXPECTATION.search(line)):
            continue
        kind, words = expected.groups()
        kinds.add(kind)
        ending = "" if kind == "note" else re.escape(f"[{name}]")
        pattern = rf"{re.escape(source.name)}:{number}:\d+: {kind}: .*{re.escape(words)}.*{ending}$"
        if not re.search(pattern, done.stderr, re.MULTILINE):
            found.append(f"line {number} lacks the {kind} '{words}'")
        unclaimed = [message for message in unclaimed if not re.search(pattern, message)]
    # The messages quote source lines, comments and all.
    found += [f"unexpected: {message}" for message in unclaimed if " | " not in message]
    must_fail = "error" in kinds
    if not kinds or done.returncode != int(must_fail) or left_output == must_fail:
        found.append(f"exit status {done.returncode}, with{'' if left_output else 'out'} output")
    return [*found, done.stderr] if found else []


def main(paths: list[str]) -> int:
    failed = False
    for path in paths:
        if found := problems(Path(path).resolve()):
            print(path, *found, sep="\n")
            failed = True
    return int(failed or not paths)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
