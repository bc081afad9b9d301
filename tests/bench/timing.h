// Times work by the host's clock, the one measure that CUDA and OpenCL programs have in common.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <vector>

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

/// On a shared machine, the CPU time of all threads times a CPU device more steadily.
inline double now() {
  if (std::getenv("BENCH_CPU_TIME") != nullptr)
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline double median(std::vector<double> samples) {
  std::sort(samples.begin(), samples.end());
  return samples[samples.size() / 2];
}

/// The time of one step, from batches of `repeats` that each end in `wait`, after one to warm up.
template <class Step, class Wait>
double median_seconds(int repeats, const Step &step, const Wait &wait) {
  step();
  wait();
  std::vector<double> samples(5);
  for (double &sample : samples) {
    const double start = now();
    for (int i = 0; i < repeats; ++i)
      step();
    wait();
    sample = (now() - start) / repeats;
  }
  return median(samples);
}

inline void report(const char *kind, const char *name, double seconds) {
  std::printf("%s %s %.6g\n", kind, name, seconds);
}

}  // namespace bench
