"""Keeps the translator's answers on disk, for as long as the files that it read stay the same."""

import contextlib
import hashlib
import json
import os
import stat
import tempfile
from pathlib import Path
from typing import Any

VERSION = 1
MAX_ENTRIES = 1000


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def find_folder() -> Path | None:
    """Entries are code that will run, so a folder that others can write is not used."""
    chosen = os.environ.get("CUTOCL_CACHE")
    if chosen in ("off", "0"):
        return None
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    root = Path(chosen) if chosen else Path(base, "cutocl")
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
                entry = json.loads(text)
                if entry["files"] == self._digests(entry["files"]):
                    self._path.touch()
                    return dict(entry["answer"])
        return None

    def store(self, answer: dict[str, Any], files: list[str], started: float) -> None:
        if not self._path:
            return
        with contextlib.suppress(OSError):
            text = json.dumps({"files": self._digests(files), "answer": answer}).encode()
            if any(os.stat(file).st_mtime > started for file in files):
                return  # the translator may have read what it held before
            with tempfile.NamedTemporaryFile(dir=self._path.parent, delete=False) as fresh:
                fresh.write(digest(text).encode() + b"\n" + text)
            os.replace(fresh.name, self._path)
            by_use = sorted(self._path.parent.iterdir(), key=os.path.getmtime)
            for stale in by_use[:-MAX_ENTRIES]:
                stale.unlink()

    @staticmethod
    def _digests(files: list[str]) -> dict[str, str]:
        return {file: digest(Path(file).read_bytes()) for file in files}
