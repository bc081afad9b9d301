// Blurs frames one after another, bound by transfers: each is allocated, uploaded from pageable
// memory, filtered, downloaded and freed.
#include "../bench.h"

__global__ void blur(const float *in, float *out, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    out[i] = (in[max(i - 1, 0)] + in[i] + in[min(i + 1, count - 1)]) / 3;
}

int main() {
  const int frames = 4, count = bench::size(3840 * 2160, 640 * 480);
  const size_t bytes = count * sizeof(float);
  const std::vector<float> video = bench::uniforms(frames * count);
  std::vector<float> blurred(video.size());
  bench::time("step", "pipeline", 1, [&] {
    for (int frame = 0; frame < frames; ++frame) {
      bench::DeviceArray<float> in(count), out(count);
      CHECK(cudaMemcpy(in.data, &video[frame * count], bytes, cudaMemcpyHostToDevice));
      blur<<<bench::blocks_for(count, 256), 256>>>(in.data, out.data, count);
      CHECK(cudaMemcpy(&blurred[frame * count], out.data, bytes, cudaMemcpyDeviceToHost));
    }
  });

  bench::sample(video.size(), 20000, [&](size_t i) {
    const float left = video[i - (i % count > 0)], right = video[i + (i % count < count - 1u)];
    bench::require_near(blurred[i], (left + video[i] + right) / 3, 1e-6);
  });
  bench::report_digest(blurred);
}
