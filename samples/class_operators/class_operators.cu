// A class with a constructor, methods and operators, used in private and in global memory: balls
// fall for a while and bounce off the floor.
// expected from: nvcc 13.0 on an NVIDIA GPU
#include <cstdio>

class Vec2 {
public:
  __host__ __device__ Vec2(float x = 0, float y = 0) : x(x), y(y) {}

  __device__ Vec2 operator*(float factor) const { return Vec2(x * factor, y * factor); }
  __device__ Vec2 &operator+=(const Vec2 &other) {
    x += other.x;
    y += other.y;
    return *this;
  }
  // Mirrors the vector in the floor.
  __device__ void flip() { y = -y; }

  float x, y;
};

__global__ void fall(Vec2 *positions, Vec2 gravity, float dt, int steps) {
  Vec2 &position = positions[threadIdx.x];
  Vec2 velocity(1, 0);
  for (int i = 0; i < steps; ++i) {
    velocity += gravity * dt;
    position += velocity * dt;
    if (position.y < 0) {
      position.flip();
      velocity.flip();
    }
  }
}

int main() {
  const int count = 4;
  Vec2 balls[count] = {{0, 1}, {1, 2}, {2, 4}, {3, 32}};
  Vec2 *positions;
  cudaMalloc(&positions, sizeof balls);
  cudaMemcpy(positions, balls, sizeof balls, cudaMemcpyHostToDevice);
  fall<<<1, count>>>(positions, Vec2(0, -8), 0.125f, 16);
  cudaMemcpy(balls, positions, sizeof balls, cudaMemcpyDeviceToHost);
  cudaFree(positions);
  for (const Vec2 &ball : balls) printf("%.3f %.3f\n", ball.x, ball.y);
}
