// Objects and function pointers that one file's kernel makes, and another file's kernel calls.
// flags: -rdc=true
// expected from: nvcc 13.0 on an NVIDIA GPU
#include "shapes.cuh"

#include <cstdio>
#include <new>

// These have namesakes in builder.cu.
static __device__ int taken = 40;
static __device__ int step(int x) { return x - ++taken; }

namespace {
struct Own : Shape {
  __device__ Own() : Tagged(4) {}
  __device__ int area() const override { return 80; }
};
}  // namespace

__global__ void use(Scene *scene, int *out) {
  scene->shapes[3] = new (scene->room[3]) Own;
  scene->steps[2] = step;
  for (Shape *shape : scene->shapes) {
    *out++ = shape->area() * 10 + shape->tag;
    *out++ = (shape->*scene->measure)();
    shape->~Shape();
  }
  for (Step each : scene->steps)
    *out++ = each(100);
}

int main() {
  Scene *scene;
  int *out;
  cudaMalloc(&scene, sizeof *scene);
  cudaMallocManaged(&out, 11 * sizeof *out);
  build(scene);
  use<<<1, 1>>>(scene, out);
  printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
  for (int i = 0; i < 11; ++i)
    printf("%d ", out[i]);
  printf("taken %d\n", steps_taken());
}
