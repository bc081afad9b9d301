// Compares the functions that replace NVIDIA's with the host's in long double, on any device.
#include <cuda_runtime.h>
#include <cutocl/module.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <random>
#include <string>
#include <vector>

#include "module/description.h"
#include "program/nvidia_math.h"

namespace {

template <class T> struct Operands {
  T x, y;
};

/// The value of `expression` on the device for each pair of x and y.
template <class T>
std::vector<T> evaluate(const std::string &expression, std::vector<Operands<T>> operands) {
  const std::string type = sizeof(T) == sizeof(float) ? "float" : "double";
  const std::string source = cutocl::runtime::nvidia_math_for({}, /*is_unedited=*/false) +
                             "__kernel void k(__global " + type + "2 *all) {\n" + type +
                             " x = all[get_global_id(0)].x, y = all[get_global_id(0)].y;\n"
                             "all[get_global_id(0)].x = " +
                             expression + ";\n}\n";
  const std::string description = to_json(cutocl::module::Description{
      .name = "math",
      .kernels = {{.name = "k",
                   .symbol = "k",
                   .parameters = {{"all", "pointer", 8, 8}},
                   .arguments = {{cutocl::module::ArgumentKind::Pointer}},
                   .forms = {{"portable"}}}}});
  cutoclModule_t module = cutoclRegisterModule(source.c_str(), description.c_str());
  const char stub = 0;
  cutoclRegisterKernel(module, &stub, "k");
  const size_t bytes = operands.size() * sizeof operands[0];
  void *device = nullptr, *argument = static_cast<void *>(&device);
  cudaMalloc(&device, bytes);
  cudaMemcpy(device, operands.data(), bytes, cudaMemcpyHostToDevice);
  cudaLaunchKernel(static_cast<const void *>(&stub), operands.size(), 1, &argument, 0, nullptr);
  cudaMemcpy(operands.data(), device, bytes, cudaMemcpyDeviceToHost);
  cudaFree(device);
  cutoclUnregisterModule(module);
  EXPECT_EQ(cudaGetLastError(), cudaSuccess);
  std::vector<T> results;
  results.reserve(operands.size());
  for (const Operands<T> &result : operands)
    results.push_back(result.x);
  return results;
}

template <class T> bool is_within(T found, long double exact, double ulps) {
  const auto rounded = static_cast<T>(exact);
  if (std::isnan(rounded))
    return std::isnan(found);
  if (std::isinf(rounded) || exact == 0 || std::signbit(found) != std::signbit(rounded))
    return found == rounded && std::signbit(found) == std::signbit(rounded);
  const T step = std::abs(rounded) - std::nextafter(std::abs(rounded), T{-1});
  return std::abs(found - exact) <= ulps * step;
}

template <class T, class Reference>
void check(const std::string &expression, const std::vector<Operands<T>> &operands, double ulps,
           const Reference &reference) {
  const std::vector<T> results = evaluate(expression, operands);
  for (size_t i = 0; i < operands.size(); ++i) {
    const auto [x, y] = operands[i];
    ASSERT_TRUE(is_within(results[i], reference(x, y), ulps))
        << expression << " gave " << results[i] << " for x = " << x << " and y = " << y;
  }
}

constexpr int kSamples = 200000;
constexpr double kInfinity = std::numeric_limits<double>::infinity();

double uniform(double low, double high) {
  static std::mt19937_64 engine(1);
  return std::uniform_real_distribution(low, high)(engine);
}

TEST(NvidiaMath, PowerIsWithinItsBound) {
  std::vector<float> edges = {0, 1e-45F, 1e-39F, 0.5F,  0.99999994F, 1,      1.0000001F, 2,
                              3, 2.5F,   1e7F,   3e38F, 16777215,    2e-38F, INFINITY,   NAN};
  for (const float edge : std::vector(edges))
    edges.push_back(-edge);
  std::vector<Operands<float>> operands;
  for (const float x : edges)
    for (const float y : edges)
      operands.push_back({x, y});
  // Results from below the subnormal numbers to above the largest, from bases near 1 and far.
  for (int i = 0; i < kSamples; ++i) {
    const auto x = static_cast<float>(i % 2 ? uniform(0.5, 2) : std::exp2(uniform(-149, 128)));
    operands.push_back({x, static_cast<float>(uniform(-160, 135) / std::log2(x))});
    operands.push_back({-x, std::rint(operands.back().y)});
  }
  check("pow(x, y)", operands, 2.5, [](long double x, long double y) { return std::pow(x, y); });
}

TEST(NvidiaMath, SineAndCosineAreWithinCudasBound) {
  std::vector<Operands<double>> operands;
  for (const double edge : {0.0, 5e-324, 0x1p31, 1e22, kInfinity, kInfinity - kInfinity})
    operands.insert(operands.end(), {{edge, 0}, {-edge, 0}});
  for (int i = 0; i < kSamples; ++i)
    operands.insert(operands.end(),
                    {{uniform(-1, 1) * std::exp2(uniform(-30, 33)), 0}, {i * (M_PI / 2), 0}});
  check("sin(x)", operands, 2, [](long double x, long double) { return std::sin(x); });
  check("cos(x)", operands, 2, [](long double x, long double) { return std::cos(x); });
}

TEST(NvidiaMath, AnUneditedSourceGetsOnlyWhatItCalls) {
  const cutocl::module::Description module = {.math_calls = {"sin"}};
  const auto replaces = [&](const std::string &name, bool is_unedited) {
    return cutocl::runtime::nvidia_math_for(module, is_unedited).find("#define " + name + " ") !=
           std::string::npos;
  };
  EXPECT_TRUE(replaces("sin", true));
  EXPECT_FALSE(replaces("pow", true));
  EXPECT_TRUE(replaces("pow", false));
}

}  // namespace
