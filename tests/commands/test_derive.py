"""Edits to a port's .cl file reach every device, or else get a named error. The expected values
are worked out here."""

import json
import shutil

from devices import device_named
from harness import BUILD, CUTOCL
from workspace import Workspace

THREADS = 128
# Only the odd warps sum, so off NVIDIA the kernel needs flags, and on the least device a loop.
SOURCE = """
#include <cstdio>
struct View { int *data; };
__constant__ int bias = 1000;
__global__ void sums(View view) {
  __shared__ int first;
  int t = threadIdx.x, v = t;
  if (t == 0) first = bias;
  __syncthreads();
  if (t / 32 % 2 == 1)
    v = __shfl_xor_sync(~0u, v, 1) * 3;
  view.data[t] = v + first;
}
__global__ void scale(int *data, int by) { data[threadIdx.x] *= by; }
int main() {
  int *data, host[128];
  cudaMalloc(&data, sizeof host + 4);
  sums<<<1, 128>>>({data + 1});
  if (cudaGetLastError()) cudaMemset(data, 1, sizeof host + 4);
  scale<<<1, 64>>>(data + 1, 2);
  cudaMemcpy(host, data + 1, sizeof host, cudaMemcpyDeviceToHost);
  for (int value : host) printf("%d ", value);
}
"""
SHUFFLE = "cutocl_shfl_xor_int(~0u, v, 1, 32, warp_scratch) * 3"
SCALING = "data[get_local_id(0)] *= by;"


def summed(t):
    return ((t ^ 1) * 3 if t // 32 % 2 else t) + 1000


def expected(first=summed, second=lambda t, value: 2 * value):
    return [second(t, first(t)) if t < 64 else first(t) for t in range(THREADS)]


class Derive(Workspace):
    def setUp(self):
        super().setUp()
        self.write("a.cu", SOURCE)
        self.call(CUTOCL, "translate", "a.cu", "-o", "the port")

    def edit(self, old, new, name="a.cl"):
        text = self.read(f"the port/{name}")
        self.assertIn(old, text)
        self.write(f"the port/{name}", text.replace(old, new))

    def values(self, device="installed"):
        done = device_named(device).run(self.folder / "built/a")
        self.said = done.stderr
        return [int(word) for word in done.stdout.split()]

    def rebuild(self):
        done = self.call("cmake", "--build", "built")
        return done.stdout + done.stderr

    def build_without_translator(self):
        shutil.copytree(BUILD / "lib/cmake", self.folder / "prefix/lib/cmake")
        for library in "cutocl", "libcutocl.so":
            (self.folder / "prefix/lib" / library).symlink_to(BUILD / "lib" / library)
        self.cmake_build("the port", f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")

    def test_a_warp_kernel_and_then_its_header(self):
        self.cmake_build("the port")
        self.assertEqual(self.read("the port/a.cl").count(SHUFFLE), 1)
        self.write("the port/mine.h", "#define FACTOR 5\n")
        self.edit('#include "a.support.h"', '#include "a.support.h"\n#include "mine.h"')
        vote = "popcount(cutocl_ballot(~0u, v % 4 == 0, warp_scratch))"
        self.edit(SHUFFLE, f"cutocl_shfl_xor_int(~0u, v, 2, 32, warp_scratch) * FACTOR + {vote}")
        for factor, devices in (5, ["installed,direct", "least"]), (7, ["least"]):
            self.write("the port/mine.h", f"#define FACTOR {factor}\n")
            self.rebuild()
            want = expected(lambda t, by=factor: ((t ^ 2) * by + 8 if t // 32 % 2 else t) + 1000)
            for device in devices:
                self.assertEqual(self.values(device), want, self.said)
        self.assertIn("no work to do", self.rebuild())

    def test_opencls_own_features_and_a_new_parameter(self):
        self.edit("int by)", "float more, int by)")
        self.edit("int by)", "float more, int by)", "a.cpp")
        self.edit("(data, by)", "(data, more, by)", "a.cpp")
        self.edit("(data + 1, 2)", "(data + 1, 0.5f, 2)", "a.cpp")
        body = """size_t i = get_global_id(0);
          float3 p = (float3)(data[i], (float2)(more, 1.0f));
          p.yz += p.zy * 2;
          int8 wide = (int8)(convert_int4(p.xyzz / 0.5f), (int4)(by)) + 1;
          int4 mask = wide.lo > 5;
          atomic_inc(&data[i]);
          data[i] += wide.s0 + wide.s1 + wide.s7 + mask.y + mask.z + clamp((int)i, 3, 9);"""
        self.edit(SCALING, body)
        self.cmake_build("the port")
        want = expected(second=lambda t, x: x + 1 + (2 * x + 1) + 6 + 3 - 1 + min(max(t, 3), 9))
        self.assertEqual(self.values("least"), want, self.said)

        self.call(CUTOCL, "derive", "the port/a.cl")
        scale = json.loads(self.read("the port/a.json"))["kernels"][1]
        self.assertEqual(
            [each["type"] for each in scale["parameters"]], ["pointer", "float", "int"]
        )

    def test_without_the_translator(self):
        self.build_without_translator()
        self.assertEqual(self.values("least"), expected(), self.said)

        self.edit("*= by", "+= by")
        self.assertIn("translator is not installed", self.rebuild())
        unset = expected(lambda t: 0x01010101, lambda t, value: value + 2)
        self.assertEqual(self.values("installed,buffers"), unset)
        self.assertRegex(self.said, "cannot launch 'sums': .* edited: .*'cutocl derive'")

        self.call(CUTOCL, "derive", "the port/a.cl")
        self.assertNotIn("translator is not installed", self.rebuild())
        self.assertEqual(self.values("least"), expected(second=lambda t, value: value + 2))

    def test_what_no_form_can_hold_runs_as_it_stands(self):
        self.edit(SCALING, "data[get_local_id(0)] = get_work_dim() > 0;")
        self.call("cmake", "-G", "Ninja", "-S", "the port", "-B", "built")
        self.assertRegex(
            self.rebuild(), r"a\.cl:\d+:\d+: warning: .*'get_work_dim'.*\[underivable]"
        )
        self.assertEqual(self.values()[:64], [1] * 64)

    def test_faults_are_named_and_change_nothing(self):
        original = {
            name: self.read(f"the port/{name}") for name in ("a.cl", "a.json", "a.support.h")
        }
        forms = self.read("the port/a.forms")
        itself = "int again(int x) { return again(x); }\n__kernel void b() { again(1); }\n"
        for name, old, new, status, cause in (
            ("a.cl", "*= by", "*= unknown", 1, "undeclared identifier 'unknown'"),
            ("a.cl", "view_argument", "other", 1, "'view_data' is a part of 'view'"),
            (
                "a.cl",
                "__global int *data, int",
                "__constant int *x, __global int *data, int",
                1,
                "must be __global",
            ),
            (
                "a.cl",
                "__kernel void scale",
                itself + "__kernel void scale",
                1,
                "'again' calls itself",
            ),
            ("a.cl", SCALING, "\n#ifdef CUTOCL_NVIDIA\n#endif\n", 3, "a test for a device"),
            ("a.json", '"kernels"', "kernels", 1, "is damaged"),
            ("a.json", '"kernels"', "kernels", 1, "[damaged-port]"),
            ("a.support.h", "% 32", "% 16", 1, "has been edited"),
        ):
            with self.subTest(cause):
                self.edit(old, new, name)
                self.assert_fails(status, cause, CUTOCL, "derive", "the port/a.cl")
                self.assertEqual(self.read("the port/a.forms"), forms)
            self.write(f"the port/{name}", original[name])
