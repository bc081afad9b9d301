// flags: -lcublas -lcufft
// needs: library cublas cufft
// expected from: the definitions, worked out on paper
// A graph reads factors and lists of pointers at each launch, and keeps what it needs of a handle
// or a plan that has been destroyed.
#include <cstdio>
#include <cublas_v2.h>
#include <cufft.h>

template <class T> static T *on_device(std::initializer_list<T> values, T *place = nullptr) {
  if (!place) cudaMalloc(&place, values.size() * sizeof(T));
  cudaMemcpy(place, values.begin(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return place;
}

int main() {
  float *divisors = on_device({2.f, 4.f}), *signal = on_device({8.f, 8.f, 0.f, 0.f});
  float *factor = on_device({0.f}), **as = on_device({divisors}), **bs = on_device({signal});
  float *spectrum = on_device({0.f, 0.f, 0.f, 0.f, 0.f, 0.f});
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
  cufftHandle plan;
  cufftPlan1d(&plan, 4, CUFFT_R2C, 1);
  cufftSetStream(plan, stream);

  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cublasStrsmBatched(handle, CUBLAS_SIDE_LEFT, CUBLAS_FILL_MODE_LOWER, CUBLAS_OP_N, CUBLAS_DIAG_NON_UNIT, 1, 1, factor,
                     as, 1, bs, 1, 1);
  cufftExecR2C(plan, signal, reinterpret_cast<cufftComplex *>(spectrum));
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphDestroy(graph);
  cublasDestroy(handle);
  cufftDestroy(plan);

  for (int i = 0; i < 2; ++i) {  // signal[0] becomes 8 * 3 / 2, then signal[1] becomes 8 * 5 / 4
    on_device({3.f + 2 * i}, factor);
    on_device({divisors + i}, as);
    on_device({signal + i}, bs);
    cudaGraphLaunch(exec, stream);
    float host[6];
    cudaMemcpy(host, spectrum, sizeof host, cudaMemcpyDeviceToHost);
    std::printf("%g, %g%+gi, %g\n", host[0], host[2], host[3], host[4]);
  }
  std::printf("%s\n", cudaGetErrorName(cudaGraphExecDestroy(exec)));
}
