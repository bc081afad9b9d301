"""The output of --kernels-only is right in a plain OpenCL host, which passes no options."""

from pathlib import Path

from devices import both_pocls
from harness import CUTOCL
from workspace import Workspace

HOST = Path(__file__).with_name("plain_host.c")
THREADS = 64

HELPERS = """
__device__ __noinline__ int pick(const int *tile, int i) { return tile[i]; }
__device__ __noinline__ int own_tile(int i, int value, bool writes) {
  __shared__ int tile[64];
  return writes ? tile[i] = value : tile[i];
}
__device__ void fetch(int &into, const int *from) { into = *from; }
"""
# For each kernel, its body and what thread t leaves in p[t].
SHARED_IN_HELPERS = {
    "passed": (
        "__shared__ int s[64]; s[t] = p[t]; __syncthreads(); p[t] = pick(s, 63 - t);",
        lambda t: 63 - t,
    ),
    "declared": (
        "own_tile(t, p[t], true); __syncthreads(); p[t] = own_tile(63 - t, 0, false);",
        lambda t: 63 - t,
    ),
}
VALUES_FROM_MEMORY = {
    "from_shared": (
        "__shared__ int s[64]; s[t] = p[t]; __syncthreads(); int x = s[63 - t]; __syncthreads();"
        "s[t] = x; __syncthreads(); p[t] = s[t];",
        lambda t: 63 - t,
    ),
    "from_global": ("int x = p[63 - t]; __syncthreads(); p[t] = x + 1;", lambda t: 64 - t),
    "through_reference": (
        "int x; fetch(x, p + 63 - t); __syncthreads(); p[t] = x + 1;",
        lambda t: 64 - t,
    ),
    "across_loop": (
        "int x = p[t + 128], sum = 0; p[t + 128] = 0;"
        "for (int j = 0; j < n; ++j) sum = sum * 2 + p[j + 64]; p[t] = x + sum;",
        lambda t: t + 128 + sum((j + 64) << (6 - j) for j in range(7)),
    ),
    "sometimes_set": (
        "int x; if (t < n) x = p[t + 64], p[t + 192] = 3; p[t + 64] = 0;"
        "if (p[t + 128]) { p[t + 128] = 1; if (t < n) p[t] = x; }",
        lambda t: t + 64 if t < 7 else t,
    ),
}


class OtherHosts(Workspace):
    def check(self, kernels):
        texts = [
            f"__global__ void {name}(int *p, int n) {{ int t = threadIdx.x; {body} }}"
            for name, (body, _) in kernels.items()
        ]
        self.write("k.cu", "\n".join([HELPERS, *texts]))
        self.call(CUTOCL, "translate", "--kernels-only", "k.cu", "-o", "k.cl")
        self.call("cc", HOST, "-o", "host", "-lOpenCL")
        expected = [[str(value(t)) for t in range(THREADS)] for _, value in kernels.values()]
        for env in both_pocls():
            with self.subTest(env=env):
                lines = self.call("./host", "k.cl", *kernels, env=env).stdout.splitlines()
                self.assertEqual([line.split() for line in lines], expected)

    def test_functions_that_are_not_inlined_see_shared_memory(self):
        self.check(SHARED_IN_HELPERS)

    def test_a_loaded_value_outlives_a_write(self):
        self.check(VALUES_FROM_MEMORY)
