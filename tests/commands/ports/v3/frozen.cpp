#include <cutocl/prelude.h>
CUTOCL_MODULE(3, frozen);

// Uses each form that a port's host code is written in, and each kind of kernel argument.
#include <cstdio>

__constant__ int step_size;
__managed__ int &total = CUTOCL_MANAGED("total");

struct View {
  int *data;
};

struct Twice {
  __device__ int operator()(int x) const { cutocl::device_only(); }
};

__global__ void fill(View view) {
  CUTOCL_STUB(fill, "_Z4fill4View")(view);
}

template <class F> __global__ void apply(const int *data, int index, F change) {
  CUTOCL_TEMPLATE_STUB(apply<F>)(data, index, change);
}

int main() {
  int *data, three = 3, table[2] = {5, 7};
  cudaMalloc(&data, 32 * sizeof(int));
  cudaMemcpyToSymbol(step_size, &three, sizeof three);
  cutocl::configure(1, 32, 32 * sizeof(int)), fill({data});
  cutocl::configure(1, 1), apply(data, 0, Twice());
  cutocl::configure(1, 1), apply(data + 1, 0, __extension__({
    struct lambda_33 {
      CUTOCL_CAPTURED(table) table_copy;
      auto operator()(int) const -> int { cutocl::device_only(); }
    };
    lambda_33{cutocl::capture(table)};
  }));
  cutocl::configure(1, 1), apply(data, 2, __extension__({
    using three_captured = CUTOCL_CAPTURED(three);
    struct lambda_34 : cutocl::GenericLambda<lambda_34> {
      three_captured three;
      auto body() const { return [&] __host__ __device__(auto x) { return x * three; }; }
    };
    lambda_34{{}, three};
  }));
  cudaDeviceSynchronize();
  printf("%d\n", total);  // 1 + 2 * 90 + (93 + 7) + 84 * 3
}

CUTOCL_VARIABLE(step_size, "step_size");
