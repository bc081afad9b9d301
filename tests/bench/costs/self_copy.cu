// A ring of peers on one GPU, in which a buffer is copied to itself.
#include "../bench.h"

int main() {
  const size_t count = bench::size(64 << 20, 4 << 20) / sizeof(unsigned);
  const auto values = bench::generate(count, [](size_t i) { return bench::bits(i); });
  const bench::DeviceArray<unsigned> ring(values);
  bench::time("copy", "to_itself", 20, [&] {
    CHECK(cudaMemcpy(ring.data, ring.data, ring.bytes(), cudaMemcpyDeviceToDevice));
  });
  bench::require(ring.download() == values, "the check of the result");
}
