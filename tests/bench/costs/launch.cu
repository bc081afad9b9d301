// The cost of launching a kernel that does next to nothing. Built by cutocl, it takes turns with
// bare OpenCL calls in the same process, since the host's speed drifts by more than they differ.
#include "../bench.h"
#include "launcher.h"

__global__ void add(int *total, const int *step, int times) { *total += *step * times; }

class CudaLauncher : public Launcher {
public:
  void launch(int times) override { add<<<1, 1>>>(total_.data, step_.data, times); }
  void wait() override { CHECK(cudaDeviceSynchronize()); }
  int total() override { return total_.download()[0]; }

private:
  bench::DeviceArray<int> total_{std::vector<int>{0}}, step_{std::vector<int>{1}};
};

struct Side {
  const char *kind;
  std::unique_ptr<Launcher> launcher;
  int launches = 0, expected = 0;
  std::vector<double> queued, awaited;

  void take_turn() {
    const auto launch = [&] {
      expected += ++launches % 7;
      launcher->launch(launches % 7);
    };
    const auto wait = [&] { launcher->wait(); };
    queued.push_back(bench::median_seconds(100, launch, wait));
    awaited.push_back(bench::median_seconds(10, [&] { launch(), wait(); }, wait));
  }
};

int main() {
  cudaDeviceProp properties;
  CHECK(cudaGetDeviceProperties(&properties, 0));
  std::printf("device name %s\n", properties.name);
  std::vector<Side> sides;
  sides.push_back({"launch", std::make_unique<CudaLauncher>()});
#ifdef WITH_BARE_OPENCL
  sides.push_back({"bare", make_bare_launcher(properties.name)});
#endif
  for (int turn = 0; turn < 101; ++turn)
    for (Side &side : sides)
      side.take_turn();
  for (Side &side : sides) {
    bench::require(side.launcher->total() == side.expected, "the check of the total");
    bench::report(side.kind, "queued", bench::median(side.queued));
    bench::report(side.kind, "awaited", bench::median(side.awaited));
  }
}
