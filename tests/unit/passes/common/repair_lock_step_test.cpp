// Tests where code is found to rely on lock-step, and where the barriers go.
#include "passes/common/warp/repair_lock_step.h"
#include "support/marked.h"

namespace cutocl::test {
namespace {

TEST(RepairLockStep, AddsABlockBarrierBeforeATileIsRefilled) {
  const Printed code = expect_marked(R"(
    __global__ void k(int *p, int n) {
      __shared__ int tile[64];
      int t = threadIdx.x;
      for (int i = 0; i < n; ++i) {
        tile[t] = p[i];  // warning: lock-step
        __syncthreads();
        for (int j = 0; j < 64; ++j) p[t] += tile[j];
      }
    })",
                                     passes::warp::repair_lock_step);
  EXPECT_TRUE(code.has("relies on lock-step for 'tile'.\n    barrier();\n    tile[t] = p[i];"));
}

TEST(RepairLockStep, SeparatesTheReadFromTheWriteWithinAWarp) {
  const Printed code = expect_marked(R"(
    __global__ void k() {
      __shared__ volatile int s[64];
      int t = threadIdx.x;
      if (t < 32) s[t] += s[t + 1];  // warning: lock-step
    })",
                                     passes::warp::repair_lock_step);
  EXPECT_TRUE(code.has("int value = s[t + 1];"));
  EXPECT_TRUE(code.has("cutocl_syncwarp(cutocl_present_lanes());\n    s[t] += value;"));
}

TEST(RepairLockStep, LooksPastSpecialCasesAndIntoRows) {
  expect_marked(R"(
    __global__ void clamped(int *p, int stride, int last) {
      __shared__ int s[256];
      int start = threadIdx.x * stride;
      if (start > last) start = last;
      s[threadIdx.x] = p[threadIdx.x];
      p[threadIdx.x] = s[start + 1];  // warning: lock-step
    }
    __global__ void transposed(int *p) {
      __shared__ int s[8][8];
      s[threadIdx.y][threadIdx.x] = *p;
      *p = s[threadIdx.x][threadIdx.y];  // warning: lock-step
    })",
                passes::warp::repair_lock_step);
}

TEST(RepairLockStep, LeavesSynchronisedCodeAlone) {
  const std::string source = R"(
    __device__ void fold(int *s, int t, int count) {
      __syncthreads();
      while (count >>= 1) {
        if (t < count) s[t] = max(s[t], s[t + count]);
        __syncthreads();
      }
    }
    __global__ void one_row_of_a_2d_grid(int *p) {
      __shared__ int s[128];
      s[threadIdx.x] = p[blockIdx.y * blockDim.y + threadIdx.y + threadIdx.x];
      fold(s, threadIdx.x, 128);
    }
    __global__ void ranks_by_column(int *p, int n) {
      __shared__ int s[256];
      int t = threadIdx.x * blockDim.y + threadIdx.y;
      for (int i = 0; i < n; ++i) {
        s[t] = p[t];
        fold(s, t, blockDim.x * blockDim.y);
        if (t == 0) p[i] = s[0];
      }
    }
    __global__ void blocks_of_one_thread(int *p, int n) {
      __shared__ int row[16];
      for (int i = 0; i < n; ++i) {
        for (int j = 0; j < 16; ++j) row[j] = p[(blockIdx.x * blockDim.x + threadIdx.x) * j];
        p[i] = row[3];
      }
    }
    __global__ void tile_with_a_halo(int *p) {
      __shared__ int s[16][18];
      s[threadIdx.y][threadIdx.x + 1] = p[threadIdx.x];
      if (threadIdx.x == 0) s[threadIdx.y][17] = p[16];
      __syncthreads();
      *p = s[threadIdx.y][threadIdx.x + 2];
    }
    __global__ void with_syncwarp(int *p) {
      __shared__ volatile int s[32];
      s[threadIdx.x] = *p;
      __syncwarp();
      *p = s[31 - threadIdx.x];
    })";
  EXPECT_EQ(expect_marked(source, passes::warp::repair_lock_step).text, Printed(source).text);
}

}  // namespace
}  // namespace cutocl::test
