// A ray tracer's scene: one kernel makes objects with new, a second draws them through virtual
// calls, and a third deletes them.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

const int width = 48;
const int height = 16;
const int count = 3;

// The nearest thing that a ray has met so far.
struct Hit {
  float distance;
  char shade;
};

// Every ray starts at the origin, and passes through (x, y, 1).
struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual void meet(float x, float y, Hit &hit) const = 0;
};

struct Ball : Shape {
  __device__ Ball(float3 centre, float radius) : centre(centre), radius(radius) {}

  __device__ void meet(float x, float y, Hit &hit) const override {
    float a = x * x + y * y + 1;
    float b = x * centre.x + y * centre.y + centre.z;
    float c = centre.x * centre.x + centre.y * centre.y + centre.z * centre.z - radius * radius;
    if (b * b < a * c) return;
    float distance = (b - sqrtf(b * b - a * c)) / a;
    bool faces_up = distance * y > centre.y;
    if (distance < hit.distance) hit = {distance, faces_up ? 'O' : '#'};
  }

  float3 centre;
  float radius;
};

struct Floor : Shape {
  __device__ Floor(float depth) : depth(depth) {}

  __device__ void meet(float x, float y, Hit &hit) const override {
    float distance = -depth / y;
    if (y < 0 && distance < hit.distance) hit = {distance, x > 0 ? '-' : '='};
  }

  float depth;
};

__global__ void build(Shape **scene) {
  scene[0] = new Floor(1);
  scene[1] = new Ball(make_float3(-1, 0.25f, 4), 1.25f);
  scene[2] = new Ball(make_float3(1.5f, -0.25f, 3.5f), 0.75f);
}

__global__ void draw(Shape **scene, char *picture) {
  int column = threadIdx.x, row = blockIdx.x;
  float x = (column - 23.5f) / 32, y = (7.5f - row) / 16;
  Hit hit = {12, '.'};
  for (int i = 0; i < count; ++i) scene[i]->meet(x, y, hit);
  picture[row * width + column] = hit.shade;
}

__global__ void release(Shape **scene) { delete scene[threadIdx.x]; }

int main() {
  Shape **scene;
  char *picture;
  cudaMalloc(&scene, count * sizeof *scene);
  cudaMalloc(&picture, height * width);
  build<<<1, 1>>>(scene);
  draw<<<height, width>>>(scene, picture);
  release<<<1, count>>>(scene);
  char rows[height][width];
  cudaMemcpy(rows, picture, sizeof rows, cudaMemcpyDeviceToHost);
  cudaFree(picture);
  cudaFree(scene);
  for (const char *row : rows) printf("%.*s\n", width, row);
}
