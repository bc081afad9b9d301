// The time to copy 256 MiB each way, from pageable and from pinned memory.
#include "../bench.h"

void measure(unsigned *host, size_t count, const char *upload, const char *download) {
  bench::DeviceArray<unsigned> device(count);
  for (size_t i = 0; i < count; ++i)
    host[i] = bench::bits(i);
  bench::time("copy", upload, 1, [&] {
    CHECK(cudaMemcpy(device.data, host, device.bytes(), cudaMemcpyHostToDevice));
  });
  std::memset(host, 0, device.bytes());
  bench::time("copy", download, 1, [&] {
    CHECK(cudaMemcpy(host, device.data, device.bytes(), cudaMemcpyDeviceToHost));
  });
  bench::sample(count, 100000, [&](size_t i) { bench::require_near(host[i], bench::bits(i), 0); });
}

int main() {
  const size_t count = bench::size(256 << 20, 16 << 20) / sizeof(unsigned);
  std::vector<unsigned> pageable(count);
  measure(pageable.data(), count, "pageable_upload", "pageable_download");
  unsigned *pinned = nullptr;
  CHECK(cudaMallocHost(&pinned, count * sizeof(unsigned)));
  measure(pinned, count, "pinned_upload", "pinned_download");
  CHECK(cudaFreeHost(pinned));
}
