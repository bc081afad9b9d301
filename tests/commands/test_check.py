"""cutocl check: what it finds, at which lines, and what it leaves alone."""

import os
import re

from harness import CUTOCL, ROOT, expected_output
from workspace import Workspace

SAMPLES = ROOT / "samples"

# A comment names each finding that its line must get, and the variable.
FAULTY = """
__global__ void past_the_end(int *data) {
  data[blockIdx.x * blockDim.x + threadIdx.x] = 1;  // [out-of-bounds] 'data'
}
__global__ void past_shared(int *out) {
  __shared__ int row[32];
  row[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = row[threadIdx.x + 1];  // [out-of-bounds] 'row'
}
__global__ void past_in_atomic(float *sums) {
  atomicAdd(sums + 128, 1.f);  // [out-of-bounds] 'sums'
}
__global__ void histogram(const int *in, int *out) {
  __shared__ int bins[4];
  if (threadIdx.x < 4) bins[threadIdx.x] = 0;
  __syncthreads();
  bins[in[threadIdx.x] & 3] += threadIdx.x;  // [race] 'bins'
  __syncthreads();
  if (threadIdx.x < 4) out[threadIdx.x] = bins[threadIdx.x];
}
__global__ void other_warp(int *out) {
  __shared__ int all[128];
  all[threadIdx.x] = threadIdx.x;  // [race] 'all'
  out[threadIdx.x] = all[(threadIdx.x + 64) % 128];
}
__global__ void skips_barrier(int *out) {
  if (threadIdx.x < 16) __syncthreads();
  out[threadIdx.x] = 1;
  __syncthreads();  // [divergent-barrier]
}
__global__ void odd_address(char *bytes) {
  *(int *)(bytes + 1) = 3;  // [misaligned] 'bytes'
}
int main() {
  int *data, *out;
  cudaMalloc(&data, 100 * sizeof(int));
  cudaMalloc(&out, 128 * sizeof(int));
  past_the_end<<<2, 64>>>(data);
  past_shared<<<1, 32>>>(out);
  past_in_atomic<<<1, 1>>>((float *)out);
  histogram<<<1, 64>>>(data, out);
  other_warp<<<1, 128>>>(out);
  skips_barrier<<<1, 64>>>(out);
  odd_address<<<1, 1>>>((char *)out);
  return cudaDeviceSynchronize();
}
"""

NESTED = """
__global__ void child(int *bins) {
  *bins += threadIdx.x;  // [race] 'bins'
}
__global__ void parent(int *bins) { child<<<1, 64>>>(bins + threadIdx.x); }
int main() {
  int *bins;
  cudaMalloc(&bins, 4 * sizeof(int));
  parent<<<1, 4>>>(bins);
  return cudaDeviceSynchronize();
}
"""

CORRECT = """
#include <cuda/barrier>
__device__ unsigned finished;
__device__ void raise_to(int *highest, int value) {
  int seen = *highest;
  while (seen < value) seen = atomicCAS(highest, seen, value);
}
__global__ void idioms(int *parts, int *highest, float *sum) {
  __shared__ int lanes[64];
  if (threadIdx.x >= 48) return;
  lanes[threadIdx.x] = __shfl_xor_sync(__activemask(), threadIdx.x, 1);
  __syncthreads();
  atomicAdd(sum, lanes[47 - threadIdx.x]);
  raise_to(highest, blockIdx.x + threadIdx.x);
  if (threadIdx.x > 0) return;
  parts[blockIdx.x] = lanes[blockIdx.x];
  __threadfence();
  if (atomicInc(&finished, gridDim.x) == gridDim.x - 1) parts[2] = parts[0] + parts[1];
}
__global__ void cooperates(int *parts) {
  __shared__ cuda::barrier<cuda::thread_scope_block> has_read;
  __shared__ int other;
  if (threadIdx.x == 0) init(&has_read, 1);
  __syncthreads();
  if (threadIdx.x == 0) other = parts[1 - blockIdx.x], has_read.arrive();
  has_read.wait_parity(false);
  int seen = other;
  cooperative_groups::this_grid().sync();
  if (threadIdx.x == 1) parts[blockIdx.x] = seen + 1;
}
int main(int argc, char **) {
  int *memory;
  cudaMalloc(&memory, 5 * sizeof(int));
  cudaMemset(memory, 0, 5 * sizeof(int));
  idioms<<<2, 64>>>(memory, memory + 3, (float *)memory + 4);
  void *arguments[] = {&memory};
  cudaLaunchCooperativeKernel(cooperates, 2, 2, arguments);
  return cudaDeviceSynchronize() + argc - 1;
}
"""

LARGE = """
__constant__ int all_there_is[16384];
__device__ const int table[4096] = {0, 1};
__global__ void touch(int *last) {
  extern __shared__ int most[];
  most[threadIdx.x] = __shfl_xor_sync(~0u, all_there_is[threadIdx.x] + table[threadIdx.x], 1);
  last[-(int)threadIdx.x] = most[threadIdx.x];
}
__global__ void beyond(int *last) { last[1] = 1; } // [out-of-bounds] 'last'
__global__ void clash(int *last) { *last = blockIdx.x; } // [race-between-blocks] 'last'
int main() {
  const size_t count = 175 << 20, shared = 227 << 10;
  int *memory;
  if (cudaMalloc(&memory, count * sizeof(int))) return 1;
  cudaFuncSetAttribute(touch, cudaFuncAttributeMaxDynamicSharedMemorySize, shared);
  beyond<<<1, 1>>>(memory + count - 1);
  touch<<<1, 1024, shared>>>(memory + count - 1);
  clash<<<2, 1>>>(memory + count - 1);
  if (cudaDeviceSynchronize() || cudaGetLastError() || cudaFree(memory)) return 1;
  return cudaDeviceReset() || cudaFree(nullptr);
}
"""

STORED = """
struct Row { int *values; int length; };
__global__ void fill(Row *rows) { rows[blockIdx.x].values[threadIdx.x] = 1; }
__global__ void beyond(Row *rows) {
  int *values = rows[0].values;
  values[rows[0].length] = 2;  // [out-of-bounds] 'values'
}
__global__ void clash(Row *rows) {
  int *first = rows[1].values;
  *first = blockIdx.x;  // [race-between-blocks] 'first'
}
int main() {
  Row *rows;
  cudaMallocManaged(&rows, 2 * sizeof(Row));
  for (int i = 0; i < 2; ++i) cudaMalloc(&rows[i].values, (rows[i].length = 8) * sizeof(int));
  fill<<<2, 8>>>(rows);
  beyond<<<1, 1>>>(rows);
  clash<<<2, 1>>>(rows);
  return cudaDeviceSynchronize();
}
"""

ALLOCATED = """
__global__ void take_turns(int *out) {
  int *own = new int[1 + threadIdx.x % 3 * 400];
  *own = blockIdx.x;
  atomicAdd(out, *own);
  delete[] own;
}
__global__ void make(int **slot) { *slot = new int; }
__global__ void clash(int **slot) {
  int *common = *slot;
  *common = blockIdx.x;  // [race-between-blocks] 'common'
}
int main() {
  int **slot;
  cudaMallocManaged(&slot, sizeof *slot);
  take_turns<<<3, 8>>>((int *)slot);
  make<<<1, 1>>>(slot);
  clash<<<2, 1>>>(slot);
  return cudaDeviceSynchronize();
}
"""

BEYOND_THE_SIMULATOR = """
__global__ void before(int *data) { data[1] = 0; }
__global__ void prepare(int *index) { asm volatile("pmevent 1;"); *index = 1; }
__global__ void after(int *data, int *index) { data[*index - 1] = 0; }
int main(int argc, char **) {
  int *data = nullptr, *index;
  cudaMalloc(&index, sizeof *index);
  before<<<1, 1>>>(index);
  cudaDeviceSynchronize();
  cudaMalloc(&data, argc > 1 ? 5ull << 30 : 4);
  prepare<<<1, 1>>>(index);
  after<<<1, 1>>>(data, index);
  cudaDeviceSynchronize();
}
"""


def marked(source: str) -> list[tuple[int, str]]:
    lines = enumerate(source.splitlines(), 1)
    return [(number, line.split("// ")[1]) for number, line in lines if "// " in line]


def findings(messages: str) -> list[tuple[int, str]]:
    """The line of each error, with its name and the variable that it quotes."""
    errors = re.findall(r"^[^:\n]*:(\d+):\d+: error: (.*) (\[.*\])$", messages, re.MULTILINE)
    return sorted(
        (int(line), " ".join([name, *re.findall("'.*'", text)])) for line, text, name in errors
    )


class Check(Workspace):
    def check_sample(self, name: str, status: int) -> str:
        source = SAMPLES / name / f"{name}.cu"
        done = self.call(CUTOCL, "check", source, status=status)
        if status == 0:
            self.assertEqual(done.stdout, expected_output(source))
        return done.stderr

    def test_reports_each_fault_once_at_its_line(self) -> None:
        messages = self.call(CUTOCL, "check", self.write("a.cu", FAULTY), status=1).stderr
        self.assertEqual(findings(messages), marked(FAULTY), messages)
        self.assertIn("use an atomic function", messages)

    def test_checks_a_program_that_uses_much_memory_of_each_kind(self) -> None:
        messages = self.call(CUTOCL, "check", self.write("a.cu", LARGE), status=1).stderr
        self.assertEqual(findings(messages), marked(LARGE), messages)
        self.assertNotRegex(messages, r"\[simulator\]|ended with status")

    def test_follows_stored_pointers(self) -> None:
        messages = self.call(CUTOCL, "check", self.write("a.cu", STORED), status=1).stderr
        self.assertEqual(findings(messages), marked(STORED), messages)
        self.assertNotRegex(messages, r"\[simulator\]|ended with status")

    def test_finds_races_in_the_heap_and_none_in_its_reuse(self) -> None:
        messages = self.call(CUTOCL, "check", self.write("a.cu", ALLOCATED), status=1).stderr
        self.assertEqual(findings(messages), marked(ALLOCATED), messages)
        self.assertNotRegex(messages, r"\[simulator\]|ended with status")

    def test_checks_kernels_that_kernels_launch(self) -> None:
        messages = self.call(CUTOCL, "check", self.write("a.cu", NESTED), status=1).stderr
        self.assertEqual(findings(messages), marked(NESTED), messages)
        self.assertNotRegex(messages, r"\[simulator\]|ended with status")

    def test_blames_no_kernel_for_what_the_simulator_lacks(self) -> None:
        source = self.write("a.cu", BEYOND_THE_SIMULATOR)
        for cause, arguments in ("cudaMalloc found no room", ["x"]), ("launch 'prepare'", []):
            messages = self.call(CUTOCL, "check", source, "--", *arguments, status=1).stderr
            self.assertEqual(findings(messages), [(2, "[out-of-bounds] 'data'")], messages)
            self.assertRegex(messages, rf"{cause}.* \[simulator\]")

    def test_accepts_correct_idioms(self) -> None:
        done = self.call(CUTOCL, "check", self.write("a.cu", CORRECT))
        self.assertEqual(done.stderr, "cutocl: no races or bad accesses in this run\n")

    def test_passes_arguments_and_reports_a_failing_program(self) -> None:
        self.assert_fails(
            1, "status 2", CUTOCL, "check", self.write("a.cu", CORRECT), "--", "a", "b"
        )

    def test_names_the_race_between_blocks(self) -> None:
        messages = self.check_sample("elimination_race", status=1)
        self.assertEqual(findings(messages), [(13, "[race-between-blocks] 'matrix'")])
        self.assertIn("elimination_race.cu:11:48: note: thread", messages)
        self.assertIn("no barrier can fix this", messages)
        self.assertIn("split the kernel into two launches", messages)

    def test_warns_of_the_missing_barrier_and_repairs_it(self) -> None:
        messages = self.check_sample("tile_sum_unsynchronised", status=0)
        self.assertRegex(messages, r":13:5: warning: .* \[lock-step\]")
        self.assertRegex(messages, r":15:\d+: note: the other thread reads it here")

    def test_corrected_samples_are_clean(self) -> None:
        for name in "elimination_two_launches", "tile_sum":
            with self.subTest(name):
                self.assertNotRegex(self.check_sample(name, status=0), "warning|error")

    def test_says_how_to_get_the_simulator(self) -> None:
        source = self.write("a.cu", CORRECT)
        done = self.call(CUTOCL, "check", source, status=1, env={"PATH": str(self.folder)})
        self.assertIn("install the package 'oclgrind'", done.stderr)

    def test_tells_the_simulators_failure_from_the_programs(self) -> None:
        script = '#!/bin/sh\nwhile [ "$1" != --log ]; do shift; done\necho "FATAL ERROR" >"$2"\n'
        self.write("bin/oclgrind", script).chmod(0o755)
        path = f"{self.folder}/bin:{os.environ['PATH']}"
        done = self.call(CUTOCL, "check", self.write("a.cu", CORRECT), status=1, env={"PATH": path})
        self.assertIn("[simulator]", done.stderr)
