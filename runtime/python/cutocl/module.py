"""A translated module on a PyOpenCL context, and the launches of its kernels."""

import functools
import operator
import threading
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pyopencl as cl
import pyopencl.array
from numpy.typing import DTypeLike

from cutocl import faults, heap, layouts, printing, shapes
from cutocl.description import Argument, KernelDescription
from cutocl.errors import UnsupportedError
from cutocl.planner import Planner
from cutocl.staging import Staging
from cutocl.translator import Source, translate
from cutocl.values import Memory, Value, convert

TEXTURES = "__cutocl_textures"  # see cutocl/texture/descriptor.h
GRID = "__cutocl_grid"  # see cutocl/grid.h
LAUNCH_QUEUE = "__cutocl_launch_queue"  # see cutocl/launch_queue.h

Sizes = int | tuple[int, ...] | list[int]


def read_size(name: str, value: int, largest: int) -> int:
    try:
        size = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} takes an integer, not {type(value).__name__}") from None
    if not 0 <= size <= largest:
        raise ValueError(f"{name} is {size}, and must be from 0 to {largest}")
    return size


class Module:
    """The kernels of a CUDA source, as `module.name` or `module["name<float>"]`.

    `source` and `options` are as for `translate`. A kernel is built at its first launch.
    `heap_size` is how many bytes the kernels may hold from `malloc` and `new` at a time.
    `stack_size` is how many each thread has for recursion, as with `cudaLimitStackSize`.
    """

    def __init__(
        self,
        context: cl.Context,
        source: Source,
        options: Sequence[str] = (),
        *,
        heap_size: int = heap.DEFAULT_LIMIT,
        stack_size: int = 1024,
    ) -> None:
        if not isinstance(context, cl.Context):
            raise TypeError(f"Module takes a pyopencl.Context first, not {type(context).__name__}")
        self.context = context
        self._heap_limit = read_size("heap_size", heap_size, heap.LARGEST_LIMIT)
        self._stack_size = read_size("stack_size", stack_size, 512 << 10)
        self.translation = translate(source, options, hooks=True)
        self._queue = cl.CommandQueue(context, context.devices[0])
        self._kernels = [Kernel(self, kernel) for kernel in self.translation.kernels.values()]
        self._planners: dict[cl.Device, Planner] = {}
        self._variables: dict[int, cl.array.Array] = {}
        self._last_launch: list[cl.Event] = []  # of those that named no queue
        self._last_cooperative: list[cl.Event] = []  # two such grids may not fit together
        self._lock = threading.RLock()  # an OpenCL kernel holds one set of arguments

    def __getitem__(self, name: str) -> "Kernel":
        """The kernel with this C++ name, or else with this OpenCL name or symbol."""
        found = [k for k in self._kernels if k.description.source_name == name] or [
            k for k in self._kernels if name in (k.description.name, k.description.symbol)
        ]
        if len(found) == 1:
            return found[0]
        if found:
            symbols = ", ".join(kernel.description.symbol for kernel in found)
            raise KeyError(f"'{name}' is overloaded; ask for one of {symbols}")
        names = ", ".join(kernel.description.source_name for kernel in self._kernels)
        raise KeyError(f"the module has no kernel '{name}'; it has {names or 'none'}")

    def __getattr__(self, name: str) -> "Kernel":
        if name == "_kernels":  # on an object that is not made yet
            raise AttributeError(name)
        try:
            return self[name]
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def variable(self, name: str, dtype: DTypeLike) -> cl.array.Array:
        """A `__device__` or `__constant__` variable, as a flat array to `set` and `get`."""
        variables = self.translation.variables
        found = [i for i, variable in enumerate(variables) if variable.symbol == name] or [
            i for i, variable in enumerate(variables) if variable.name == name
        ]
        if len(found) != 1:
            raise KeyError(f"the module has {len(found) or 'no'} variables named '{name}'")
        layout, dtype = variables[found[0]].layout, np.dtype(dtype)
        if dtype != np.uint8 and not layouts.can_view(dtype, layout):
            raise TypeError(f"'{name}' is of type {layouts.spell(layout)}, not {dtype}")
        return self._memory_of(found[0]).view(dtype)

    def _memory_of(self, index: int) -> cl.array.Array:
        with self._lock:
            variable = self.translation.variables[index]
            if index not in self._variables and variable.symbol == heap.SYMBOL:
                self._variables[index] = heap.make(self._queue, self._heap_limit)
            elif index not in self._variables:
                data = variable.initial_bytes.ljust(max(variable.size, 1), b"\0")
                self._variables[index] = cl.array.to_device(self._queue, np.frombuffer(data, "B"))
            return self._variables[index]

    @functools.cached_property
    def _cooperative_grid(self) -> cl.array.Array:
        return cl.array.to_device(self._queue, np.ones(1, np.uint32))

    def _buffer_for(self, variable: int, shape: shapes.Shape) -> cl.Buffer:
        if shape.cooperative and self.translation.variables[variable].symbol == GRID:
            return self._cooperative_grid.data
        return self._memory_of(variable).data

    def _planner(self, device: cl.Device) -> Planner:
        if device not in self._planners:
            self._planners[device] = Planner(
                self.context, device, self.translation, self._stack_size
            )
        return self._planners[device]


class Kernel:
    """A kernel of a `Module`. Calling it is a launch."""

    def __init__(self, module: Module, description: KernelDescription) -> None:
        self.description = description
        self._module = module

    def __call__(
        self,
        *args: Any,
        grid: Sizes,
        block: Sizes,
        shared: int = 0,
        queue: cl.CommandQueue | None = None,
        cooperative: bool = False,
    ) -> cl.Event:
        """Launches as `kernel<<<grid, block, shared>>>(args...)` does.

        It runs on `queue`, or else on that of the first PyOpenCL array. It waits for the kernel
        only if there is no such queue, an argument is a NumPy array, or the kernel can assert
        or print. With `cooperative` it is a launch by `cudaLaunchCooperativeKernel`.
        """
        module, kernel = self._module, self.description
        shape = shapes.read_shape(grid, block, shared, cooperative)
        values = self._convert(args)
        memories = [memory for value in values for memory in value.pointers.values()]
        arrays = [memory for memory in memories if isinstance(memory, cl.array.Array)]
        # As on CUDA's default stream. A bare buffer has no events that would order its users.
        in_order = module._last_launch if queue is None else []
        queues = [queue, *(array.queue for array in arrays), module._queue]
        queue = next(each for each in queues if each is not None)
        if not isinstance(queue, cl.CommandQueue) or queue.context != module.context:
            raise ValueError("queue= takes a command queue of the module's context")
        variables = [each.variable for each in kernel.arguments if each.kind == "variable"]
        if any(module.translation.variables[index].symbol == LAUNCH_QUEUE for index in variables):
            raise UnsupportedError(
                f"cannot launch '{kernel.source_name}': it launches kernels or calls the device "
                "runtime; use PyCUDA on cutocl"
            )
        if kernel.follows_stored_pointers:
            raise UnsupportedError(
                f"cannot launch '{kernel.source_name}': it follows pointers stored in memory, and "
                "buffers have no addresses; pass indices instead, or use PyCUDA on cutocl"
            )
        self._check_buffers(values)

        host_arrays = [memory for memory in memories if isinstance(memory, np.ndarray)]
        staging = Staging(queue, host_arrays)
        if any(module.translation.variables[index].symbol == TEXTURES for index in variables):
            raise UnsupportedError(
                f"cannot launch '{kernel.source_name}': it uses textures; use PyCUDA on cutocl"
            )
        logs = {
            index: printing.Log(queue)
            for index in variables
            if module.translation.variables[index].symbol == printing.SYMBOL
        }
        arrays += [module._memory_of(index) for index in variables if index not in logs]
        earlier = [event for array in arrays for event in array.events]
        with module._lock:
            planner = module._planner(queue.device)
            self._bind(values, staging, logs, shape, planner)
            in_turn = module._last_cooperative if cooperative else []
            if earlier := earlier + in_order + in_turn:
                cl.enqueue_barrier(queue, wait_for=earlier)
            event = planner.enqueue(queue)
            in_order[:] = in_turn[:] = [event]
        queue.flush()  # other queues may wait for the event
        for array in arrays:
            array.add_event(event)
        if host_arrays or queue is module._queue:
            event.wait()
        for log in logs.values():
            log.print()
        for index in variables:
            if module.translation.variables[index].symbol == faults.SYMBOL:
                faults.check(module._memory_of(index), kernel.source_name)
        staging.copy_back(event)
        for argument, memory in self._writable(values):
            if isinstance(memory, np.ndarray) and staging.differs(memory):
                raise self._refuse(argument, "is a read-only array, and the kernel wrote to it")
        return event

    def _writable(self, values: list[Value]) -> Iterator[tuple[Argument, Memory]]:
        """The memory that the kernel may write to."""
        for argument in self.description.arguments:
            if argument.kind == "pointer" and not argument.is_read_only:
                yield argument, values[argument.parameter].pointers.get(argument.offset)

    def _refuse(self, argument: Argument, reason: str) -> ValueError:
        name = self.description.parameters[argument.parameter].name
        return ValueError(f"{self.description.source_name}: '{name}' {reason}")

    def _check_buffers(self, values: list[Value]) -> None:
        for argument, memory in self._writable(values):
            buffer = memory.base_data if isinstance(memory, cl.array.Array) else memory
            if (
                isinstance(buffer, cl.MemoryObjectHolder)
                and buffer.flags & cl.mem_flags.READ_ONLY
                and argument.offset not in values[argument.parameter].to_const
            ):
                raise self._refuse(argument, "is a READ_ONLY buffer, which the kernel may write to")

    def _convert(self, args: tuple[Any, ...]) -> list[Value]:
        kernel = self.description
        names = [parameter.name or f"#{i + 1}" for i, parameter in enumerate(kernel.parameters)]
        signature = f"{kernel.source_name}({', '.join(names)})"
        if len(args) < len(names):
            raise TypeError(f"{signature}: no value for '{names[len(args)]}'")
        if len(args) > len(names):
            raise TypeError(f"{signature}: {len(args)} arguments for {len(names)} parameters")
        values = []
        for index, parameter in enumerate(kernel.parameters):
            try:
                values.append(convert(args[index], parameter.layout))
                for memory in values[-1].pointers.values():
                    if getattr(memory, "context", self._module.context) != self._module.context:
                        raise ValueError("is memory of another context than the module's")
            except (TypeError, ValueError) as error:
                raise type(error)(f"{signature}: '{names[index]}' {error}") from None
        return values

    def _bind(
        self,
        values: list[Value],
        staging: Staging,
        logs: dict[int, printing.Log],
        shape: shapes.Shape,
        planner: Planner,
    ) -> None:
        """Plans the launch, and sets its kernel's arguments."""
        arguments: list[Any] = []
        offsets = []
        for argument in self.description.arguments:
            if argument.kind == "value":
                arguments.append(bytes(values[argument.parameter].data))
            elif argument.kind == "pointer":
                data, offset = locate(values[argument.parameter].pointers[argument.offset], staging)
                arguments.append(data)
                offsets.append(np.int64(offset))
            elif argument.kind == "variable" and argument.variable in logs:
                arguments.append(logs[argument.variable].buffer)
            elif argument.kind == "variable":
                arguments.append(self._module._buffer_for(argument.variable, shape))
            else:
                arguments.append(None)  # local memory, whose size the plan gives
        has_offsets = any(offsets)
        plan = planner.plan(self.description.name, shape, has_offsets)
        for index, size in enumerate(plan.local_bytes):
            plan.kernel.set_arg(index, cl.LocalMemory(size) if size else arguments[index])
        for index, offset in enumerate(offsets if has_offsets else (), plan.first_offset):
            plan.kernel.set_arg(index, offset)


def locate(memory: Memory, staging: Staging) -> tuple[Any, int]:
    """The buffer to pass, and the offset in it."""
    if isinstance(memory, np.ndarray):
        return staging.locate(memory)
    if isinstance(memory, cl.array.Array):
        return memory.base_data, memory.offset
    return memory, 0
