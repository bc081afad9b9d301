"""Makes the virtual environment of these tests in the given folder, unless it is up to date."""

import subprocess
import sys
import venv
from pathlib import Path


def main(folder: Path) -> None:
    requirements = Path(__file__).with_name("requirements.txt")
    stamp = folder / requirements.name
    if stamp.exists() and stamp.read_text() == requirements.read_text():
        return
    venv.create(folder, with_pip=True)
    subprocess.run([folder / "bin/pip", "install", "--no-compile", "-r", requirements], check=True)
    stamp.write_text(requirements.read_text())


if __name__ == "__main__":
    main(Path(sys.argv[1]))
