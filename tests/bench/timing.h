// Times work by the host's clock, the one measure that CUDA and OpenCL programs have in common.
#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>

namespace bench {

inline void require(bool condition, const char *what) {
  if (!condition) {
    std::fprintf(stderr, "%s failed\n", what);
    std::exit(EXIT_FAILURE);
  }
}

/// Whether the problem should suit a CPU rather than fill a large GPU.
inline bool is_small() { return std::getenv("BENCH_SMALL") != nullptr; }

inline int size(int full, int small) { return is_small() ? small : full; }

/// The time of one step, from batches of `repeats` that each end in `wait`, after one to warm up.
template <class Step, class Wait>
double median_seconds(int repeats, const Step &step, const Wait &wait) {
  using Clock = std::chrono::steady_clock;
  step();
  wait();
  std::array<double, 5> samples = {};
  for (double &sample : samples) {
    const Clock::time_point start = Clock::now();
    for (int i = 0; i < repeats; ++i)
      step();
    wait();
    sample = std::chrono::duration<double>(Clock::now() - start).count() / repeats;
  }
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

inline void report(const char *kind, const char *name, double seconds) {
  std::printf("%s %s %.6g\n", kind, name, seconds);
}

}  // namespace bench
