"""cutocl.Module: launches, the conversion of arguments, and the refusal of wrong ones."""

import threading
from pathlib import Path

import cutocl
import numpy as np
import pyopencl as cl
import pyopencl.array
import pytest
from numpy.testing import assert_array_equal

X = np.arange(8, dtype=np.float32)


@pytest.fixture(scope="module")
def module(queue):
    return cutocl.Module(queue.context, Path(__file__).with_name("kernels.cu"))


def test_numpy_arrays_are_copied_both_ways(module):
    x, y = X.copy(), np.ones(8, np.float32)
    x.flags.writeable = False
    module.axpy(2, x, y, 7, grid=2, block=4)
    assert_array_equal(y, [1, 3, 5, 7, 9, 11, 13, 1])


def test_overlapping_numpy_arrays_share_memory(module):
    data = X.copy()
    module.axpy(10, data, data[5:], 3, grid=2, block=4)
    assert_array_equal(data, [0, 1, 2, 3, 4, 5, 16, 27])
    module.axpy(1, data[5:], data, 3, grid=2, block=4)
    assert_array_equal(data, [5, 17, 29, 3, 4, 5, 16, 27])


def test_device_arrays_give_their_queue_and_their_offset(module, queue):
    x, y = cl.array.to_device(queue, X), cl.array.zeros(queue, 8, np.float32)
    event = module.axpy(np.float64(0.5), x[4:], y[1:], np.int8(4), grid=2, block=4)
    assert event.command_queue == queue
    assert_array_equal(y.get(), [0, 2, 2.5, 3, 3.5, 0, 0, 0])


def test_another_queue_keeps_the_order_of_an_arrays_work(module, queue):
    other = cl.CommandQueue(queue.context)
    y = cl.array.to_device(queue, X)
    gate = cl.UserEvent(queue.context)
    y.add_event(gate)
    event = module.axpy(1, y, y, 8, grid=2, block=4, queue=other)
    is_held = event.command_execution_status != cl.command_execution_status.COMPLETE
    gate.set_status(cl.command_execution_status.COMPLETE)
    assert is_held and event.command_queue == other
    assert_array_equal(y.get(), 2 * X)


def test_buffers(module, queue):
    buffer = cl.Buffer(queue.context, cl.mem_flags.COPY_HOST_PTR, hostbuf=X)
    module.axpy(2, buffer, buffer, 8, grid=2, block=4)
    result = np.empty_like(X)
    cl.enqueue_copy(queue, result, buffer)
    assert_array_equal(result, 3 * X)


def test_launches_without_a_queue_keep_their_order(module, queue):
    y = cl.array.to_device(queue, X)
    gate = cl.UserEvent(queue.context)
    y.add_event(gate)
    module.axpy(1, y, y, 8, grid=2, block=4)
    threading.Timer(0.5, gate.set_status, [cl.command_execution_status.COMPLETE]).start()
    total = np.zeros(8, np.float32)
    module.axpy(1, y.data, total, 8, grid=2, block=4)
    assert_array_equal(total, 2 * X)


def test_scalars_take_the_kernels_types(module):
    out = np.zeros(7)
    module.scalars(out, True, -3, 65535, -(2**40), (1, 2.5), None, grid=1, block=1)
    assert_array_equal(out, [1, -3, 65535, -(2**40), 1, 2.5, 0])


def test_the_grid_counts_blocks(module):
    out = np.zeros((6, 8), np.int32)
    module.positions(out, grid=(2, 3), block=(4, 2))
    assert_array_equal(out, np.add.outer(100 * np.arange(6), np.arange(8)))


def test_hidden_arguments_and_variables(module, queue):
    start = np.arange(64, dtype=np.int32)
    mine, partner = start[::-1], start[::-1][start ^ 1]
    for weights in (1, 10), (3, -1):
        if weights != (1, 10):
            module.variable("weights", np.int32).set(np.array(weights, np.int32))
        data = cl.array.to_device(queue, start)
        module.weigh(data, grid=1, block=64, shared=start.nbytes)
        assert_array_equal(data.get(), weights[0] * mine + weights[1] * partner)
    assert_array_equal(module.variable("launches", np.int32).get(), [2])


def test_a_struct_is_a_tuple_of_its_members(module):
    values, step = np.zeros(4, np.float32), np.array([1, 0, 2], np.float32)
    module.fill_row((np.int32(3), values, step), grid=1, block=1)
    assert_array_equal(values, [1, 3, 5, 0])
    module.fill_row((4, values, (2, 0, 1)), grid=1, block=1)
    assert_array_equal(values, [2, 3, 4, 5])
    with pytest.raises(TypeError, match=r"'row' is of type Row .* no value for \.step\.x"):
        module.fill_row((np.int32(3), values), grid=1, block=1)
    with pytest.raises(TypeError, match=r"\.values, which points to float, but .* holds int32"):
        module.fill_row((3, np.zeros(4, np.int32), step), grid=1, block=1)


def test_writes_to_read_only_memory_are_refused(module, queue):
    frozen = X.copy()
    frozen.flags.writeable = False
    with pytest.raises(ValueError, match="axpy: 'y' is a read-only array"):
        module.axpy(1, X, frozen, 8, grid=2, block=4)
    with pytest.raises(ValueError, match="fill_row: 'row' is a read-only array"):
        module.fill_row((3, frozen, (7, 7, 7)), grid=1, block=1)
    flags = cl.mem_flags.READ_ONLY | cl.mem_flags.COPY_HOST_PTR
    buffer, y = cl.Buffer(queue.context, flags, hostbuf=X), X.copy()
    with pytest.raises(ValueError, match="axpy: 'y' is a READ_ONLY buffer"):
        module.axpy(1, X, buffer, 8, grid=2, block=4)
    module.axpy(1, buffer, y, 8, grid=2, block=4)
    assert_array_equal(y, 2 * X)


def test_kernels_by_name(module):
    data = np.array([1, -2], np.int32)
    module["negate<int>"](data, grid=1, block=2)
    assert_array_equal(data, [-1, 2])
    assert module.negate_int is module["negate<int>"]
    with pytest.raises(AttributeError, match=r"no kernel 'apxy'; it has .*axpy"):
        module.apxy(grid=1, block=1)


def test_a_failed_assert_raises_once(module):
    with pytest.raises(cutocl.KernelError, match=r"`threadIdx.x < limit`.* thread \(3, 0, 0\)"):
        module.checked(3, grid=1, block=4)
    module.checked(4, grid=1, block=4)


def test_blocks_meet_only_in_a_cooperative_launch(queue):
    source = """#include <cooperative_groups.h>
    __global__ void reverse(float *x) {
      float opposite = x[gridDim.x - 1 - blockIdx.x];
      cooperative_groups::this_grid().sync();
      x[blockIdx.x] = opposite;
    }"""
    reverse, x = cutocl.Module(queue.context, source).reverse, X.copy()
    reverse(x, grid=8, block=1, cooperative=True)
    assert_array_equal(x, X[::-1])
    with pytest.raises(cutocl.KernelError, match="launch it with cooperative=True"):
        reverse(x, grid=8, block=1)
    with pytest.raises(ValueError, match="1000000 cooperative blocks"):
        reverse(x, grid=1_000_000, block=1, cooperative=True)


def test_launches_from_the_device_are_refused(module):
    source = "__global__ void child() {} __global__ void parent() { child<<<1, 1>>>(); }"
    launching = cutocl.Module(module.context, source)
    with pytest.raises(cutocl.UnsupportedError, match="'parent': it launches kernels"):
        launching.parent(grid=1, block=1)
    launching.child(grid=1, block=1).wait()


def test_stored_pointers_and_textures_are_refused(module):
    with pytest.raises(cutocl.UnsupportedError, match="'indirect': it follows pointers"):
        module.indirect(np.zeros(1, np.uint64), grid=1, block=1)
    with pytest.raises(cutocl.UnsupportedError, match="'fetch': it uses textures"):
        module.fetch(0, None, grid=1, block=1)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((1, X, X), TypeError, r"axpy\(a, x, y, n\): no value for 'n'"),
        ((1, X, X, 1, 2), TypeError, "5 arguments for 4 parameters"),
        ((X, X, X, 1), TypeError, "'a' is of type float and takes a number, not ndarray"),
        ((1e60, X, X, 1), ValueError, "'a' is of type float, which cannot hold"),
        ((1, X, X, 1.5), TypeError, "'n' is of type ulong and takes an integer, not float"),
        ((1, X, X, -1), ValueError, "'n' is of type ulong, which cannot hold -1"),
        ((1, [1.0], X, 1), TypeError, "'x' takes an array, a buffer or None, not list"),
        ((1, X, np.zeros(8), 1), TypeError, "'y' points to float, but the array holds float64"),
        ((1, X.astype("i4"), X, 1), TypeError, "'x' points to float, but the array holds int32"),
        ((1, X.astype(">f4"), X, 1), TypeError, "'x' points to float, but the array holds >f4"),
        ((1, X[::2], X, 1), ValueError, "'x' takes a contiguous array"),
    ],
)
def test_a_wrong_argument_is_named(module, arguments, error, message):
    with pytest.raises(error, match=message):
        module.axpy(*arguments, grid=1, block=1)


def test_memory_of_another_context_is_named(module, queue):
    foreign = cl.Buffer(cl.Context([queue.device]), cl.mem_flags.READ_WRITE, 4)
    with pytest.raises(ValueError, match="'x' is memory of another context"):
        module.axpy(1, foreign, X, 1, grid=1, block=1)


@pytest.mark.parametrize(
    ("shape", "error", "message"),
    [
        ({"grid": (1.5, 1)}, TypeError, "grid= takes integers, not 1.5"),
        ({"grid": 0}, ValueError, "grid= takes one to three positive sizes"),
        ({"grid": (1, 65536)}, ValueError, "CUDA allows"),
        ({"block": (1024, 1024)}, ValueError, "1048576 threads a block: CUDA allows 1024"),
        ({"block": 65}, ValueError, "__launch_bounds__ allows 64"),
        ({"shared": -1}, ValueError, "shared= takes a number of bytes"),
    ],
)
def test_a_wrong_shape_is_named(module, shape, error, message):
    with pytest.raises(error, match=message):
        module.negate_int(None, **{"grid": 1, "block": 1} | shape)


def test_prints_whole_calls_as_c_does(queue, capsys):
    source = r"""__global__ void say(const char *name, int width) {
      printf("<%s|%*d|%.2f|%lld|%c|%%>\n", name, width, -7, 0.125f, -1ll << 40, 'x');
    }"""
    name = np.frombuffer(b"lattice\0", np.int8)
    cutocl.Module(queue.context, source).say(name, 40, grid=2, block=3)
    assert capsys.readouterr().out == 6 * f"<lattice|{-7:40}|0.12|{-(2**40)}|x|%>\n"


RECURSES = """
__device__ int halve(int n) { return n == 0 ? 0 : halve(n - 1) / 2 + n; }
__global__ void descend(int *got, int depth) { *got = halve(depth); }"""


def test_kernels_recurse_as_deep_as_stack_size_allows(queue):
    got = np.zeros(1, np.int32)
    with pytest.raises(cutocl.KernelError, match=r"'halve' overflowed .* stack_size"):
        cutocl.Module(queue.context, RECURSES).descend(got, 2000, grid=1, block=1)
    cutocl.Module(queue.context, RECURSES, stack_size=32 << 10).descend(got, 2000, grid=1, block=1)
    expected = 0
    for n in range(2001):
        expected = expected // 2 + n
    assert got[0] == expected


ALLOCATES = """
__global__ void ask(int *got, size_t count) {
  int *numbers = new int[count];
  if (numbers) numbers[count - 1] = 1 + threadIdx.x;
  __syncthreads();
  got[threadIdx.x] = numbers ? numbers[count - 1] : 0;
  delete[] numbers;
}"""


def test_kernels_allocate_as_much_as_heap_size_allows(queue):
    module = cutocl.Module(queue.context, ALLOCATES, heap_size=30 << 20)
    got = np.zeros(4, np.int32)
    module.ask(got, 2 << 20, grid=1, block=4)
    assert np.count_nonzero(got) == 3
    module.ask(got, 1 << 20, grid=1, block=4)
    assert_array_equal(got, [1, 2, 3, 4])


@pytest.mark.parametrize(("size", "error"), [(-1, ValueError), (1e6, TypeError)])
def test_a_wrong_heap_size_is_refused(queue, size, error):
    with pytest.raises(error, match="heap_size"):
        cutocl.Module(queue.context, ALLOCATES, heap_size=size)
