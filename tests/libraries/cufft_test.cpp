// cuFFT against the definition of the discrete Fourier transform.
#include <cufftXt.h>

#include <numbers>
#include <ostream>

#include "arrays.h"

namespace {

struct Case {
  cufftType type;
  std::vector<int> sizes;
  int batch = 1;
  bool is_in_place = false;
  int lead = 0;    // elements before the data, in its allocation
  int stride = 0;  // unless 0, the data have this stride, and gaps between their rows and signals
};

void PrintTo(const Case &test, std::ostream *out) {
  *out << "type " << test.type << ", " << testing::PrintToString(test.sizes) << " x " << test.batch
       << (test.is_in_place ? " in place" : "") << ", lead " << test.lead << ", stride "
       << test.stride;
}

/// Transforms `count` values that are `step` apart. It splits by the least factor, to stay fast.
Numbers fourier(const Number *values, size_t count, size_t step, int sign) {
  if (count == 1)
    return {*values};
  size_t factor = 2;
  while (count % factor != 0)
    ++factor;
  Numbers result(count);
  for (size_t part = 0; part < factor; ++part) {
    const Numbers inner = fourier(values + part * step, count / factor, step * factor, sign);
    for (size_t k = 0; k < count; ++k)
      result[k] += inner[k % inner.size()] *
                   std::polar(1.0, sign * 2 * std::numbers::pi * (part * k % count) / count);
  }
  return result;
}

Numbers fourier(Numbers values, const std::vector<int> &sizes, int sign) {
  size_t step = 1;
  for (auto size = sizes.rbegin(); size != sizes.rend(); step *= *size++)
    for (size_t start = 0; start < values.size(); ++start)
      if (start / step % *size == 0) {
        const Numbers line = fourier(&values[start], *size, step, sign);
        for (int k = 0; k < *size; ++k)
          values[start + k * step] = line[k];
      }
  return values;
}

/// One side of a transform, in real numbers.
struct Layout {
  Layout(const Case &test, bool is_real, bool is_half)
      : sizes(test.sizes), extents(sizes), stride(std::max(test.stride, 1)), is_real(is_real) {
    width = is_half ? sizes.back() / 2 + 1 : sizes.back();
    extents.back() = is_real && test.is_in_place ? 2 * (width / 2 + 1) : width;
    distance = stride;
    for (int &extent : extents)
      distance *= extent += test.stride ? 2 : 0;
  }

  /// Calls `visit(place, index)` for each stored element of the dense `index`.
  template <class Visit> void each(size_t count, const Visit &visit) const {
    for (size_t index = 0; index < count; ++index) {
      size_t rest = index, place = 0, step = stride;
      for (size_t axis = sizes.size(); axis-- > 0; step *= extents[axis], rest /= sizes[axis])
        place += rest % sizes[axis] * step;
      if (static_cast<int>(index % sizes.back()) < width)
        visit((place + rest * distance) * (is_real ? 1 : 2), index);
    }
  }

  template <class Real> void write(Array<Real> &array, const Numbers &values) const {
    each(values.size(), [&](size_t place, size_t index) {
      array[place] = values[index].real();
      if (!is_real)
        array[place + 1] = values[index].imag();
    });
  }

  std::vector<int> sizes, extents;
  int stride, width, distance;
  bool is_real;
};

cufftResult execute(cufftHandle plan, cufftType type, float *in, float *out, int sign) {
  auto *from = reinterpret_cast<cufftComplex *>(in), *to = reinterpret_cast<cufftComplex *>(out);
  return type == CUFFT_R2C   ? cufftExecR2C(plan, in, to)
         : type == CUFFT_C2R ? cufftExecC2R(plan, from, out)
                             : cufftExecC2C(plan, from, to, sign);
}

cufftResult execute(cufftHandle plan, cufftType type, double *in, double *out, int sign) {
  auto *from = reinterpret_cast<cufftDoubleComplex *>(in);
  auto *to = reinterpret_cast<cufftDoubleComplex *>(out);
  return type == CUFFT_D2Z   ? cufftExecD2Z(plan, in, to)
         : type == CUFFT_Z2D ? cufftExecZ2D(plan, from, out)
                             : cufftExecZ2Z(plan, from, to, sign);
}

template <class Real> void expect_transform(const Case &test) {
  const bool from_real = test.type == CUFFT_R2C || test.type == CUFFT_D2Z;
  const bool to_real = test.type == CUFFT_C2R || test.type == CUFFT_Z2D;
  Layout in(test, from_real, to_real), out(test, to_real, from_real);
  cufftHandle plan = 0;
  ASSERT_EQ(cufftPlanMany(&plan, std::ssize(test.sizes), in.sizes.data(),
                          test.stride ? in.extents.data() : nullptr, in.stride, in.distance,
                          test.stride ? out.extents.data() : nullptr, out.stride, out.distance,
                          test.type, test.batch),
            CUFFT_SUCCESS);
  size_t points = 1;
  for (const int size : test.sizes)
    points *= size;
  for (const int sign : {CUFFT_FORWARD, CUFFT_INVERSE}) {
    if (sign == CUFFT_FORWARD ? to_real : from_real)
      continue;
    Numbers signal = Array<cuComplex>(points * test.batch).wanted;
    for (Number &value : signal)
      value = (from_real || to_real ? value.real() : value) / std::sqrt(points);
    if (to_real)
      for (Number &value : signal = fourier(signal, test.sizes, CUFFT_FORWARD))
        value /= std::sqrt(points);
    const size_t room = 2 * std::max(in.distance, out.distance) * test.batch;
    Array<Real> input(room, 2 * test.lead), other(room, 2 * test.lead);
    Array<Real> &output = test.is_in_place ? input : other;
    in.write(input, signal);
    input.upload();
    ASSERT_EQ(execute(plan, test.type, input, output, sign), CUFFT_SUCCESS);
    if (test.is_in_place && to_real)
      output.wanted = output.download();  // the padding is undefined
    out.write(output, fourier(signal, test.sizes, sign));
    EXPECT_TRUE(output.is_right(200)) << "direction " << sign;
    EXPECT_TRUE(to_real || input.is_right(200)) << "the input has changed";
  }
  EXPECT_EQ(cufftDestroy(plan), CUFFT_SUCCESS);
}

using Fourier = testing::TestWithParam<Case>;

TEST_P(Fourier, MatchesItsDefinition) {
  const cufftType type = GetParam().type;
  if (type == CUFFT_Z2Z || type == CUFFT_D2Z || type == CUFFT_Z2D)
    expect_transform<double>(GetParam());
  else
    expect_transform<float>(GetParam());
}

INSTANTIATE_TEST_SUITE_P(
    Layouts, Fourier,
    testing::Values(Case{CUFFT_C2C, {1}, 3}, Case{CUFFT_C2C, {12}, 3},
                    Case{CUFFT_C2C, {12}, 3, true}, Case{CUFFT_C2C, {1, 12}, 3, true, 3},
                    Case{CUFFT_C2C, {12}, 3, false, 1, 2}, Case{CUFFT_R2C, {12}, 3, true},
                    Case{CUFFT_C2R, {12}, 3, true}, Case{CUFFT_R2C, {6, 8}, 2},
                    Case{CUFFT_C2R, {6, 8}, 2}, Case{CUFFT_D2Z, {4, 5}, 2, false, 1},
                    Case{CUFFT_Z2D, {3, 4, 5}, 2, false, 0, 3}));

/// Sizes of each kind that VkFFT tells apart: short and long, with small and large factors.
std::vector<Case> many_cases() {
  const std::vector<std::vector<int>> all_sizes = {
      {2},        {37},       {1000},     {1024},    {4096},   {1031},    {8192},
      {16384},    {65536},    {37 * 512}, {16, 24},  {17, 19}, {8192, 4}, {4, 8192},
      {5, 1, 6},  {8, 6, 10}, {7, 17, 3}, {30030},   {4},      {2048},    {5, 4},
      {3, 5, 12}, {6, 1, 20}, {2048, 4},  {3, 4096}, {7, 1960}};
  std::vector<Case> cases;
  for (const cufftType type : {CUFFT_C2C, CUFFT_Z2Z, CUFFT_R2C, CUFFT_C2R, CUFFT_Z2D})
    for (const std::vector<int> &sizes : all_sizes)
      for (const bool is_in_place : {false, true})
        cases.push_back({type, sizes, sizes.back() < 2000 ? 3 : 2, is_in_place});
  return cases;
}

INSTANTIATE_TEST_SUITE_P(SlowSizes, Fourier, testing::ValuesIn(many_cases()));

TEST(Plans, RefuseBadArguments) {
  cufftHandle plan = 0;
  Array<cuComplex> data(12);
  EXPECT_EQ(cufftPlan1d(&plan, 0, CUFFT_C2C, 1), CUFFT_INVALID_SIZE);
  ASSERT_EQ(cufftPlan1d(&plan, 12, CUFFT_C2C, 3), CUFFT_SUCCESS);
#ifdef __CUTOCL_FFT_MANY  // NVIDIA's library lets the kernel fault
  EXPECT_EQ(cufftExecC2C(plan, nullptr, data, CUFFT_FORWARD), CUFFT_INVALID_VALUE);
#endif
  EXPECT_EQ(cufftDestroy(plan), CUFFT_SUCCESS);
  EXPECT_EQ(cufftExecC2C(plan, data, data, CUFFT_FORWARD), CUFFT_INVALID_PLAN);
}

TEST(Plans, RunInAGraph) {
  cufftHandle plan = 0;
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t exec = nullptr;
  Array<cuComplex> data(36);
  ASSERT_EQ(cudaStreamCreate(&stream), cudaSuccess);
  long long size = 12;
  size_t work = 0;
  ASSERT_EQ(cufftCreate(&plan), CUFFT_SUCCESS);
  ASSERT_EQ(cufftXtMakePlanMany(plan, 1, &size, nullptr, 1, 1, CUDA_C_32F, nullptr, 1, 1,
                                CUDA_C_32F, 3, &work, CUDA_C_32F),
            CUFFT_SUCCESS);
  ASSERT_EQ(cufftSetStream(plan, stream), CUFFT_SUCCESS);
  ASSERT_EQ(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed), cudaSuccess);
  EXPECT_EQ(cufftXtExec(plan, data, data, CUFFT_FORWARD), CUFFT_SUCCESS);
  ASSERT_EQ(cudaStreamEndCapture(stream, &graph), cudaSuccess);
  ASSERT_EQ(cudaGraphInstantiate(&exec, graph, 0), cudaSuccess);
  for (int launch = 0; launch < 2; ++launch) {
    EXPECT_EQ(cudaGraphLaunch(exec, stream), cudaSuccess);
    data.wanted = fourier(data.wanted, {12}, CUFFT_FORWARD);
  }
  EXPECT_TRUE(data.is_right());
  cudaGraphExecDestroy(exec);
  cudaGraphDestroy(graph);
  cufftDestroy(plan);
}

}  // namespace
