"""Asks the runtime library how a launch runs: its limits, form, build and NDRanges."""

import ctypes
import functools
import os
import weakref
from dataclasses import dataclass
from pathlib import Path

import pyopencl as cl

from cutocl.errors import TranslatorError, UnsupportedError
from cutocl.shapes import Shape
from cutocl.translator import Translation, find_translator

LIBRARY = "libcutocl.so.0"
BEYOND_LIMITS = (1, 720)  # CUDA's codes for such a launch, and for too large a cooperative one


# These two are declared in cutocl/plan.h.
class Request(ctypes.Structure):
    _fields_ = (
        ("kernel", ctypes.c_uint),
        ("grid", ctypes.c_uint * 3),
        ("block", ctypes.c_uint * 3),
        ("has_offsets", ctypes.c_int),
        ("shared_bytes", ctypes.c_size_t),
        ("is_cooperative", ctypes.c_int),
    )


class Answer(ctypes.Structure):
    _fields_ = (
        ("kernel", ctypes.c_void_p),
        ("local_bytes", ctypes.POINTER(ctypes.c_size_t)),
        ("first_offset", ctypes.c_uint),
    )


@dataclass(frozen=True)
class Plan:
    kernel: cl.Kernel
    local_bytes: list[int]
    first_offset: int


@functools.cache
def load_library() -> ctypes.CDLL:
    """The one beside the program, or the system's if the program is a wrapper elsewhere."""
    beside = Path(os.path.realpath(find_translator())).parent.parent / "lib" / LIBRARY
    try:
        library = ctypes.CDLL(str(beside) if beside.exists() else LIBRARY)
        library.cutoclPlannerMessage.restype = ctypes.c_char_p
    except (OSError, AttributeError) as error:
        raise TranslatorError(f"cannot use cutocl's runtime library, {beside}: {error}") from None
    return library


def check(status: int) -> None:
    if status:
        message = load_library().cutoclPlannerMessage().decode(errors="replace")
        raise (ValueError if status in BEYOND_LIMITS else UnsupportedError)(message)


class Planner:
    """A module's kernels on one device. One thread may use it at a time."""

    def __init__(
        self, context: cl.Context, device: cl.Device, translation: Translation, stack_size: int
    ) -> None:
        self._handle = ctypes.c_void_p()
        self._descriptions = translation.kernels
        self._indices = {name: index for index, name in enumerate(translation.kernels)}
        self._kernels: dict[int, cl.Kernel] = {}
        library = load_library()
        check(
            library.cutoclCreatePlanner(
                ctypes.c_void_p(context.int_ptr),
                ctypes.c_void_p(device.int_ptr),
                translation.source.encode(),
                translation.description.encode(),
                ctypes.byref(self._handle),
            )
        )
        # At exit the driver may be gone already.
        weakref.finalize(self, library.cutoclDestroyPlanner, self._handle).atexit = False
        check(library.cutoclSetPlannerStackSize(self._handle, ctypes.c_size_t(stack_size)))

    def plan(self, name: str, shape: Shape, has_offsets: bool) -> Plan:
        request = Request(
            self._indices[name],
            shape.grid,
            shape.block,
            has_offsets,
            shape.shared,
            shape.cooperative,
        )
        answer = Answer()
        check(
            load_library().cutoclPlanLaunch(
                self._handle, ctypes.byref(request), ctypes.byref(answer)
            )
        )
        if answer.kernel not in self._kernels:
            self._kernels[answer.kernel] = cl.Kernel.from_int_ptr(answer.kernel, retain=True)
        return Plan(
            self._kernels[answer.kernel],
            answer.local_bytes[: len(self._descriptions[name].arguments)],
            answer.first_offset,
        )

    def enqueue(self, queue: cl.CommandQueue) -> cl.Event:
        """Launches what was planned last."""
        event = ctypes.c_void_p()
        check(
            load_library().cutoclEnqueuePlanned(
                self._handle, ctypes.c_void_p(queue.int_ptr), ctypes.byref(event)
            )
        )
        return cl.Event.from_int_ptr(event.value or 0, retain=False)
