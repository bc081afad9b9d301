// What the checks of `cutocl devices --test` are written with: device arrays, launches, and
// comparisons. All of it goes through CUDA's own calls, as a program's work does.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <sstream>
#include <string>
#include <type_traits>
#include <vector>

namespace cutocl::self_test {

// A check ends with one of these unless it passes.
struct Wrong {
  std::string reason;
};
struct Absent {
  std::string reason;
};

/// Throws Absent for the errors that say that a device lacks something, and Wrong for the others.
void require(cudaError_t error);

/// Comes before any allocation, since the allocator depends on the kernels that are known.
void load_kernels(const char *module_file);

struct Shape {
  dim3 grid, block;
  unsigned shared_bytes = 0;
};

/// Returns when the kernel has ended.
cudaError_t try_launch(const char *kernel, const Shape &shape, std::vector<void *> arguments);

template <class... Arguments>
void launch(const char *kernel, const Shape &shape, Arguments... arguments) {
  require(try_launch(kernel, shape, {static_cast<void *>(&arguments)...}));
}

/// Each check has a process of its own, so nothing is freed.
template <class T> T *upload(const std::vector<T> &values) {
  void *memory = nullptr;
  require(cudaMalloc(&memory, values.size() * sizeof(T)));
  require(cudaMemcpy(memory, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return static_cast<T *>(memory);
}

template <class T> std::vector<T> download(const T *memory, size_t count) {
  std::vector<T> values(count);
  require(cudaMemcpy(values.data(), memory, count * sizeof(T), cudaMemcpyDeviceToHost));
  return values;
}

/// What a kernel makes of `values`, which are its first argument.
template <class T, class... Arguments>
std::vector<T> after(const char *kernel, const Shape &shape, const std::vector<T> &values,
                     Arguments... more) {
  T *memory = upload(values);
  launch(kernel, shape, memory, more...);
  return download(memory, values.size());
}

template <class T, class Function> std::vector<T> tabulate(int count, Function value_at) {
  std::vector<T> values(count);
  for (int i = 0; i < count; ++i)
    values[i] = static_cast<T>(value_at(i));
  return values;
}

/// Each value must be the expected one, or for reals within the relative `tolerance` of it.
template <class T>
void expect(const std::vector<T> &found, const std::vector<T> &expected, double tolerance = 0) {
  const auto [got, wanted] = std::ranges::mismatch(found, expected, [&](T x, T y) {
    if constexpr (std::is_floating_point_v<T>)
      return std::abs(x - y) <= tolerance * std::abs(y);
    return x == y;
  });
  if (got == found.end())
    return;
  std::ostringstream reason;
  reason << std::setprecision(sizeof(T) == 4 ? 9 : 17) << "result " << got - found.begin() << " is "
         << *got << ", not " << *wanted;
  throw Wrong{reason.str()};
}

}  // namespace cutocl::self_test
