// The gravitational pull on each of n bodies from all others, a tile of bodies at a time.
#include "../bench.h"

__global__ void accelerate(const float4 *bodies, float4 *pulls, int count, float softening) {
  extern __shared__ float4 tile[];
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float4 own = bodies[i], pull = make_float4(0, 0, 0, 0);
  for (int start = 0; start < count; start += blockDim.x) {
    tile[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < blockDim.x; ++j) {
      float4 other = tile[j];
      float dx = other.x - own.x, dy = other.y - own.y, dz = other.z - own.z;
      float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + softening);
      float strength = other.w * inverse * inverse * inverse;
      pull.x += dx * strength;
      pull.y += dy * strength;
      pull.z += dz * strength;
    }
    __syncthreads();
  }
  pulls[i] = pull;
}

int main() {
  const int count = bench::size(65536, 2048), block = 256;
  const float softening = 0.01f;
  const std::vector<float4> bodies = bench::generate(count, [&](size_t i) {
    return make_float4(bench::uniform(i, 1), bench::uniform(i, 2), bench::uniform(i, 3),
                       bench::uniform(i, 4) / count);
  });
  bench::DeviceArray<float4> in(bodies), out(count);
  bench::time("kernel", "nbody", 3, [&] {
    accelerate<<<count / block, block, block * sizeof(float4)>>>(in.data, out.data, count,
                                                                 softening);
  });

  const std::vector<float4> pulls = out.download();
  bench::sample(count, 16, [&](size_t i) {
    double x = 0, y = 0, z = 0;
    for (const float4 &other : bodies) {
      const double dx = other.x - bodies[i].x, dy = other.y - bodies[i].y,
                   dz = other.z - bodies[i].z;
      const double square = dx * dx + dy * dy + dz * dz + softening;
      const double strength = other.w / (square * std::sqrt(square));
      x += dx * strength, y += dy * strength, z += dz * strength;
    }
    bench::require_near(std::hypot(pulls[i].x - x, pulls[i].y - y, pulls[i].z - z), 0, 1e-4);
  });
  bench::report_digest(pulls);
}
