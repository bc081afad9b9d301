// flags: -lcublas
// needs: library cublas
// expected from: nvcc 13.0 on an NVIDIA GPU
// Infinities and NaNs spread no further than in cuBLAS, and the end of a handle waits for its work.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cublas_v2.h>
#include <thread>
#include <vector>

static float *upload(std::vector<float> values) {
  float *device;
  cudaMalloc(&device, values.size() * sizeof(float));
  cudaMemcpy(device, values.data(), values.size() * sizeof(float), cudaMemcpyHostToDevice);
  return device;
}

static void show(const char *name, const float *device, int count) {
  std::vector<float> values(count);
  cudaMemcpy(values.data(), device, count * sizeof(float), cudaMemcpyDeviceToHost);
  std::printf("%s:", name);
  for (float value : values) std::printf(" %g", std::isnan(value) ? NAN : value);
  std::printf("\n");
}

static void CUDART_CB finish_late(void *flag) {
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  *static_cast<bool *>(flag) = true;
}

int main() {
  cublasHandle_t handle;
  cublasCreate(&handle);
  const float zero = 0, one = 1, inf = INFINITY, nan = NAN;
  const auto lower = CUBLAS_FILL_MODE_LOWER;
  const float *band = upload({1, 2, 3, 4, 5, 6, 7, nan});
  for (auto operation : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    float *y = upload({nan, nan, nan, nan});
    cublasSgbmv(handle, operation, 4, 4, 1, 0, &one, band, 2, upload({1, 1, 1, inf}), 1, &zero, y, 1);
    show("gbmv", y, 4);
  }
  const float *triangle = upload({nan, 1, 1, nan, nan, 1, nan, nan, nan});
  float *x = upload({1, 2, 3});
  cublasStrmv(handle, lower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 3, triangle, 3, x, 1);
  show("trmv", x, 3);
  x = upload({1, 2, inf});
  cublasStrsv(handle, lower, CUBLAS_OP_N, CUBLAS_DIAG_UNIT, 3, triangle, 3, x, 1);
  show("trsv", x, 3);
  float *c = upload({1, 2});
  cublasCherk(handle, lower, CUBLAS_OP_N, 1, 1, &zero, (cuComplex *)x, 1, &one, (cuComplex *)c, 1);
  show("herk of nothing", c, 2);
  for (const auto &values : {std::vector<float>{nan, 2, 1}, {2, nan, 1}, {nan, nan, 1}, {nan, nan, nan}}) {
    int largest, smallest;
    cublasIsamax(handle, 3, upload(values), 1, &largest);
    cublasIsamin(handle, 3, upload(values), 1, &smallest);
    std::printf("amax %d, amin %d\n", largest, smallest);
  }
  bool has_finished = false;
  cudaLaunchHostFunc(0, finish_late, &has_finished);
  cublasDestroy(handle);
  std::printf("finished: %d\n", has_finished);
}
