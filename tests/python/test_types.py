"""Values and arrays meet the real types of members, and are never taken for their bits."""

import cutocl
import numpy as np
import pytest
from numpy.testing import assert_array_equal

SOURCE = """
#include <cuda_bf16.h>
#include <cuda_fp16.h>

struct Pair { float weight; int count; };
struct Base { char tag; };
struct Nested : Base { double scale; Pair pairs[2]; };
union Word { float real; int whole; };
__device__ Pair totals[2];

__global__ void point(double *out, float3 v) { out[0] = v.x, out[1] = v.y, out[2] = v.z; }
__global__ void pair(double *out, Pair v) { out[0] = v.weight, out[1] = v.count; }
__global__ void nested(double *out, Nested v) {
  out[0] = v.tag, out[1] = v.scale, out[2] = v.pairs[1].weight;
}
__global__ void word(double *out, Word v) { out[0] = v.real; }
__global__ void small(double *out, __half v) { out[0] = (float)v; }
__global__ void smalls(double *out, __half2 v) { out[0] = (float)v.x, out[1] = (float)v.y; }
__global__ void brain(double *out, __nv_bfloat16 v) { out[0] = (float)v; }
__global__ void at_point(double *out, const float3 *v) { out[0] = v[1].y; }
__global__ void at_pair(double *out, const Pair *v) { out[0] = v[1].weight, out[1] = v[1].count; }
__global__ void at_small(double *out, const __half *v) { out[0] = (float)v[1]; }
__global__ void at_pixel(double *out, const uchar4 *v) { out[0] = v[1].x; }
__global__ void total(double *out) { out[0] = totals[1].weight; }
"""
PAIR = np.dtype([("weight", "f4"), ("count", "i4")])
SWAPPED = np.dtype([("count", "i4"), ("weight", "f4")])
NESTED = np.dtype([("tag", "i1"), ("scale", "f8"), ("pairs", PAIR, 2)], align=True)
PAIRS = np.array([(0, 0), (1.5, 2)], PAIR)


@pytest.fixture(scope="module")
def module(queue):
    return cutocl.Module(queue.context, SOURCE)


@pytest.mark.parametrize(
    ("kernel", "value", "expected"),
    [
        ("point", np.array([1, 2, 3], np.int32), [1, 2, 3]),
        ("point", np.array([1, 2, 3], np.float32).view(np.uint8), [1, 2, 3]),
        ("point", (np.float32(1), np.array([2, 3], np.float32)), [1, 2, 3]),
        ("pair", (np.int32(1), np.int32(2)), [1, 2, 0]),
        ("pair", np.array([1, 2], np.int32), [1, 2, 0]),
        ("pair", PAIRS[1], [1.5, 2, 0]),
        ("nested", (7, 0.5, [(1, 2), (3, 4)]), [7, 0.5, 3]),
        ("nested", (np.int8(7), np.float64(0.5), PAIRS), [7, 0.5, 1.5]),
        ("nested", np.array([(7, 0.5, PAIRS)], NESTED), [7, 0.5, 1.5]),
        ("word", 2, [2, 0, 0]),
        ("word", np.int32(0x40000000), [2, 0, 0]),
        ("small", np.int16(3), [3, 0, 0]),
        ("small", (np.float16(1.5),), [1.5, 0, 0]),
        ("smalls", (1, 2.5), [1, 2.5, 0]),
        ("brain", np.uint16(0x4040), [3, 0, 0]),
        ("at_point", np.arange(6, dtype=np.float32), [4, 0, 0]),
        ("at_pair", PAIRS, [1.5, 2, 0]),
        ("at_pair", PAIRS.view("V8"), [1.5, 2, 0]),
        ("at_small", np.arange(2, dtype=np.float16), [1, 0, 0]),
    ],
)
def test_a_value_arrives_as_the_number_it_is(module, kernel, value, expected):
    out = np.zeros(3)
    module[kernel](out, value, grid=1, block=1)
    assert_array_equal(out, expected)


@pytest.mark.parametrize(
    ("kernel", "value", "message"),
    [
        ("point", np.zeros(4, np.float32), "too many values"),
        ("pair", np.float64(1), r"Pair \{float weight; int count\}, and has no value for \.count"),
        ("pair", np.zeros(2, np.float32), r"\.count, which is of type int and takes an integer"),
        ("pair", np.zeros((), SWAPPED), "takes an integer, not float"),
        ("small", np.uint16(0x3C00), r"pass \.view\(np\.float16\)"),
        ("brain", np.float16(3), r"takes its bits as np\.uint16"),
        ("at_point", np.zeros(6, np.int32), "points to float3 .* holds int32"),
        ("at_point", np.zeros(24, np.uint8), "points to float3 .* holds uint8"),
        ("at_pair", np.zeros(4, np.float32), "points to Pair .* holds float32"),
        ("at_pair", np.zeros(2, SWAPPED), "points to Pair"),
        ("at_small", np.zeros(2, np.int16), "points to half, but the array holds int16"),
        ("at_pixel", np.zeros(2, np.float32), "points to uchar4, but the array holds float32"),
    ],
)
def test_other_bits_are_refused(module, kernel, value, message):
    with pytest.raises(TypeError, match=f"'v' .*{message}"):
        module[kernel](np.zeros(3), value, grid=1, block=1)


def test_a_variable_has_its_own_type(module):
    out = np.zeros(1)
    module.variable("totals", PAIR).set(PAIRS)
    module.total(out, grid=1, block=1)
    assert_array_equal(out, [1.5])
    assert module.variable("totals", np.uint8).get().tobytes() == PAIRS.tobytes()
    with pytest.raises(TypeError, match=r"'totals' is of type Pair\[2\], not int32"):
        module.variable("totals", np.int32)
