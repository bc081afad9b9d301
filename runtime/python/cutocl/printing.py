"""Reads the log of cutocl/print_log.h, in which a kernel leaves its calls of printf."""

import ctypes
import re
import secrets
import struct
import sys
import warnings
from collections.abc import Iterator

import numpy as np
import pyopencl as cl

SYMBOL = "__cutocl_print_log"
LOG_WORDS = 8 << 20
HEADER_WORDS = 4
FLOAT, TEXT = 1, 3
CONVERSION = re.compile(
    rb"%(?:%|([-+ #0']*(?:\*|\d*)(?:\.(?:\*|\d*))?)(hh|h|[lLqjzt]*)([diouxXcfFeEgGaAsp]))"
)

Item = int | bytes  # a float is the bits of its double


class Log:
    """The log of one launch."""

    def __init__(self, queue: cl.CommandQueue) -> None:
        self._queue = queue
        self._mark = secrets.randbits(31) | 1 << 31
        self.buffer = cl.Buffer(queue.context, cl.mem_flags.READ_WRITE, 4 * LOG_WORDS)
        header = np.array([HEADER_WORDS, LOG_WORDS, self._mark, 0], np.uint32)
        cl.enqueue_copy(queue, self.buffer, header)

    def print(self) -> None:
        """Waits for the launch, and writes its output to `sys.stdout`."""
        used, _, _, dropped = self._read(HEADER_WORDS)
        words = self._read(min(used, LOG_WORDS))[HEADER_WORDS:]
        while len(words) > 1 and words[0] == self._mark and words[1] > 1:
            sys.stdout.write(format_record(words[2 : words[1]]).decode(errors="replace"))
            words = words[words[1] :]
        if dropped:
            warnings.warn(f"{dropped} calls of printf found its buffer full", stacklevel=3)

    def _read(self, count: int) -> memoryview:
        words = np.empty(count, np.uint32)
        cl.enqueue_copy(self._queue, words, self.buffer)
        return words.data


def read_items(words: memoryview) -> Iterator[Item]:
    while words:
        kind, length = words[0] & 3, words[0] >> 2
        size = (length + 3) // 4 if kind == TEXT else 2
        data, words = words[1 : 1 + size].tobytes(), words[1 + size :]
        if kind == FLOAT:
            data = struct.pack("=d", *struct.unpack_from("=f", data))
        yield data[:length] if kind == TEXT else int.from_bytes(data, sys.byteorder)


def format_record(words: memoryview) -> bytes:
    items = read_items(words)

    def number() -> int:
        item = next(items, 0)
        return item if isinstance(item, int) else 0

    def convert(match: re.Match[bytes]) -> bytes:
        head, length, letter = match.groups()
        if letter is None:
            return b"%"
        arguments: list[object] = [ctypes.c_int(number()) for _ in range(head.count(b"*"))]
        if letter == b"s":
            length, text = b"", next(items, 0)
            arguments.append(text if isinstance(text, bytes) else b"(null)")
        elif letter in b"fFeEgGaA":
            length = b""
            arguments.append(ctypes.c_double.from_buffer_copy(ctypes.c_uint64(number())))
        else:
            length = b"" if letter in b"cp" else length
            arguments.append(ctypes.c_uint64(number()))
        return snprintf(b"%" + head + length + letter, arguments)

    template = next(items, 0)
    return CONVERSION.sub(convert, template) if isinstance(template, bytes) else b""


def snprintf(conversion: bytes, arguments: list[object]) -> bytes:
    function = ctypes.CDLL(None).snprintf
    size = max(function(None, ctypes.c_size_t(0), conversion, *arguments), 0)
    text = ctypes.create_string_buffer(size + 1)
    function(text, ctypes.c_size_t(size + 1), conversion, *arguments)
    return text.raw[:size]
