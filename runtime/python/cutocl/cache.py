"""Keeps the translator's answers on disk, for as long as it would find the same files."""

import contextlib
import hashlib
import json
import os
import stat
import tempfile
from pathlib import Path
from typing import Any

VERSION = 2
MAX_ENTRIES = 1000
OFF = "0", "off", "no", "false"
ON = "", "1", "on", "yes", "true"


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def is_unchanged(path: str, found: str) -> bool:
    """`found` is what the translator found at `path`: a kind of file, or the digest of one."""
    try:
        mode = os.stat(path).st_mode
    except OSError:
        return found == "absent"
    if stat.S_ISDIR(mode):
        return found == "folder"
    return stat.S_ISREG(mode) and (found == "file" or found == digest(Path(path).read_bytes()))


def find_folder() -> Path | None:
    """Entries are code that will run, so a folder that others can write is not used."""
    chosen = os.environ.get("CUTOCL_CACHE", "")
    if chosen.lower() in OFF:
        return None
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    root = Path(base, "cutocl") if chosen.lower() in ON else Path(chosen)
    folder = root / "translations"
    try:
        for path in root, folder:
            path.mkdir(mode=stat.S_IRWXU, parents=True, exist_ok=True)
            status = path.stat()
            if status.st_uid != os.geteuid() or status.st_mode & (stat.S_IWGRP | stat.S_IWOTH):
                return None
    except OSError:
        return None
    return folder


class Entry:
    """The place of one answer. The cache only saves time, so no failure of it is an error."""

    def __init__(self, key: object) -> None:
        folder = find_folder()
        self._path = folder and folder / digest(json.dumps([VERSION, key]).encode())

    def load(self) -> dict[str, Any] | None:
        if not self._path:
            return None
        with contextlib.suppress(OSError, ValueError):
            checksum, text = self._path.read_bytes().split(b"\n", 1)
            if checksum.decode() == digest(text):
                answer = dict(json.loads(text))
                if all(is_unchanged(*lookup) for lookup in answer["lookups"].items()):
                    self._path.touch()
                    return answer
        return None

    def store(self, answer: dict[str, Any]) -> None:
        if not self._path:
            return
        with contextlib.suppress(OSError):
            text = json.dumps(answer).encode()
            with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as fresh:
                fresh.write(digest(text).encode() + b"\n" + text)
            os.replace(fresh.name, self._path)
            by_use = sorted(self._path.parent.iterdir(), key=os.path.getmtime)
            for stale in by_use[:-MAX_ENTRIES]:
                stale.unlink()
