// Uses each form that a port's host code is written in, and each kind of kernel argument.

#include "frozen.support.h"

typedef struct {
  ulong data;
} View_argument;
CUTOCL_ASSERT_LAYOUT(View_argument, 8, 8);

typedef struct {
  __global int *data;
} View;

typedef struct {
  uchar unused[1];
} Twice;
CUTOCL_ASSERT_LAYOUT(Twice, 1, 1);

typedef struct {
  int table[2];
} main_lambda;
CUTOCL_ASSERT_LAYOUT(main_lambda, 8, 4);

typedef struct {
  int three;
} main_lambda_2;
CUTOCL_ASSERT_LAYOUT(main_lambda_2, 4, 4);

__kernel void fill(View_argument view_argument, __constant int *step_size,
                   __local ulong *warp_scratch, __local uint4 *dynamic_shared,
                   __global int *view_data) {
  const uint tx = get_local_id(0);
  View view = {view_data};
  __local int *tile = (__local int *)dynamic_shared;
  tile[tx] = *step_size * tx;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  if (tx < 32)
    view.data[tx] = cutocl_shfl_xor_int(~0u, tile[31 - tx], 1, 32, warp_scratch);
}

static int Twice_call(int x) {
  return 2 * x;
}

// apply<Twice>
__kernel void apply_Twice(__global const int *data, int index, Twice change, __global int *total) {
  *total += Twice_call(data[index]);
}

static int main_lambda_call(const main_lambda *self, int x) {
  return x + self->table[1];
}

// apply<lambda_33>
__kernel void apply_main_lambda(__global const int *data, int index, main_lambda change_argument,
                                __global int *total) {
  main_lambda change = change_argument;
  *total += main_lambda_call(&change, data[index]);
}

// operator()<int>
static int main_lambda_2_call_int(const main_lambda_2 self, int x) {
  return x * self.three;
}

// apply<lambda_34>
__kernel void apply_main_lambda_2(__global const int *data, int index, main_lambda_2 change,
                                  __global int *total) {
  *total += main_lambda_2_call_int(change, data[index]);
}
