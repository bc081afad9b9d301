#include "shapes.cuh"

#include <new>

static __device__ int taken;

namespace {
struct Own : Shape {
  __device__ Own() : Tagged(2) {}
  __device__ int area() const override { return 70; }
};
}  // namespace

template <int kHeight> struct Strip : Square {
  __device__ Strip(int side) : Tagged(3), Square(side) {}
  __device__ int area() const override { return side * kHeight; }
};

static __device__ int step(int x) { return x + ++taken; }

__global__ void fill(Scene *scene) {
  scene->shapes[0] = new (scene->room[0]) Square(6);
  scene->shapes[1] = new (scene->room[1]) Own;
  scene->shapes[2] = new (scene->room[2]) Strip<5>(4);
  scene->steps[0] = step;
  scene->steps[1] = [](int x) { return 3 * x; };
  scene->measure = &Shape::area;
}

void build(Scene *scene) { fill<<<1, 1>>>(scene); }

int steps_taken() {
  int count = 0;
  cudaMemcpyFromSymbol(&count, taken, sizeof count);
  return count;
}
