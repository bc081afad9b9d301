// One step of heat diffusion in a cube: a seven-point stencil whose threads march along z.
#include "../bench.h"

__global__ void diffuse(const float *in, float *out, int nx, int ny, int nz, float rate) {
  int x = blockIdx.x * blockDim.x + threadIdx.x;
  int y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x >= nx || y >= ny)
    return;
  for (int z = 0; z < nz; ++z) {
    int i = (z * ny + y) * nx + x;
    float around = in[x > 0 ? i - 1 : i] + in[x < nx - 1 ? i + 1 : i] + in[y > 0 ? i - nx : i] +
                   in[y < ny - 1 ? i + nx : i] + in[z > 0 ? i - nx * ny : i] +
                   in[z < nz - 1 ? i + nx * ny : i];
    out[i] = in[i] + rate * (around - 6 * in[i]);
  }
}

int main() {
  const int nx = bench::size(512, 128), ny = nx, nz = bench::size(128, 64);
  const float rate = 0.1f;
  std::vector<float> heat = bench::uniforms(nx * ny * nz);
  bench::DeviceArray<float> in(heat), out(heat.size());
  bench::time("kernel", "stencil", 40, [&] {
    diffuse<<<dim3(nx / 32, ny / 8), dim3(32, 8)>>>(in.data, out.data, nx, ny, nz, rate);
  });

  heat = out.download(std::move(heat));
  const auto at = [&](int x, int y, int z) -> double {
    return bench::uniform((std::clamp(z, 0, nz - 1) * ny + std::clamp(y, 0, ny - 1)) * nx +
                          std::clamp(x, 0, nx - 1));
  };
  bench::sample(heat.size(), 20000, [&](size_t i) {
    const int x = i % nx, y = i / nx % ny, z = i / nx / ny;
    double flow = 0;
    for (int d : {-1, 1})
      flow += at(x + d, y, z) + at(x, y + d, z) + at(x, y, z + d) - 3 * at(x, y, z);
    bench::require_near(heat[i], at(x, y, z) + rate * flow, 1e-6);
  });
  bench::report_digest(heat);
}
