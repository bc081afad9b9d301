// A lambda is passed to a kernel. Its captures, device pointers among them, become a struct.
// flags: --extended-lambda
// expected from: nvcc 13.0 on an NVIDIA GPU

// Declarations for the support code, which is at the end.
#define CUTOCL_ASSERT_LAYOUT(T, size, alignment) \
  typedef char cutocl_layout_##T[sizeof(T) == size && __alignof__(T) == alignment ? 1 : -1]
#ifdef CUTOCL_OFFSETS
#define for_each_index_saxpy_lambda cutocl_wrapped_for_each_index_saxpy_lambda
#endif

typedef struct {
  ulong y;
  float a;
  uint cutocl_gap_2;
  ulong x;
} saxpy_lambda_argument;
CUTOCL_ASSERT_LAYOUT(saxpy_lambda_argument, 24, 8);

typedef struct {
  __global float *y;
  float a;
  uint cutocl_gap_2;
  __global float *x;
} saxpy_lambda;

static void saxpy_lambda_call(const saxpy_lambda *self, int i) {
  self->y[i] += self->a * self->x[i];
}

// for_each_index<lambda_25>
__kernel void for_each_index_saxpy_lambda(int n, saxpy_lambda_argument body_argument,
                                          __global float *body_y, __global float *body_x) {
  saxpy_lambda body = {.y = body_y, .a = body_argument.a, .x = body_x};
  int i = get_global_id(0);
  if (i < n)
    saxpy_lambda_call(&body, i);
}

// The rest supports the code above.

// OpenCL cannot pass a pointer into the middle of a buffer. With CUTOCL_OFFSETS defined, a kernel
// takes one more argument for each pointer, after all others: its offset in bytes.
#ifdef CUTOCL_OFFSETS
#define CUTOCL_OFFSET(p) , long cutocl_offset_##p
#ifndef CUTOCL_ADVANCE
#define CUTOCL_ADVANCE(p) p = (__global void *)((__global char *)p + cutocl_offset_##p)
#endif
#else
#define CUTOCL_OFFSET(p)
#define CUTOCL_ADVANCE(p)
#endif

#ifdef CUTOCL_OFFSETS
#undef for_each_index_saxpy_lambda
__kernel void for_each_index_saxpy_lambda(int n, saxpy_lambda_argument body_argument,
                                          __global float *body_y, __global float *body_x
                                          CUTOCL_OFFSET(body_y) CUTOCL_OFFSET(body_x)) {
  CUTOCL_ADVANCE(body_y);
  CUTOCL_ADVANCE(body_x);
  cutocl_wrapped_for_each_index_saxpy_lambda(n, body_argument, body_y, body_x);
}
#endif
