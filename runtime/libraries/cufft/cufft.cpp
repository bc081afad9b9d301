// cuFFT's exported functions, and the table of plans behind its handles.
#include <algorithm>
#include <climits>
#include <mutex>

#include "cufft/callback.h"

#include <cufftXt.h>

using namespace cutocl::libraries;
using namespace cutocl::libraries::fft;

namespace {

struct Entry {
  std::shared_ptr<Plan> plan;  // null until the plan is made; a graph may share it
  cufftType type = CUFFT_C2C;
  cudaStream_t stream = nullptr;
  std::array<Callback, 2> callbacks;  // of the input and the output
  std::shared_ptr<Workspace> workspace = std::make_shared<Workspace>();
};

struct Table {
  std::mutex mutex;
  std::map<cufftHandle, Entry> entries;
  cufftHandle last = 0;
};

Table &table() {
  static Table &instance = *new Table;
  return instance;
}

/// Ends a call with one of cuFFT's own results.
struct Refusal {
  cufftResult result;
};

[[noreturn]] void refuse(const char *call, cufftResult result, const std::string &reason) {
  say(concat(call, ": ", reason));
  throw Refusal{result};
}

Entry &entry_of(cufftHandle handle) {
  const auto found = table().entries.find(handle);
  if (found == table().entries.end())
    throw Refusal{CUFFT_INVALID_PLAN};
  return found->second;
}

/// Fails unless the plan has been made, and one of its sides is of this type.
Callback &callback_of(cufftHandle handle, cufftXtCallbackType type) {
  Entry &entry = entry_of(handle);
  const bool is_output = type >= CUFFT_CB_ST_COMPLEX;
  if (!entry.plan)
    throw Refusal{CUFFT_INVALID_PLAN};
  if (type != entry.plan->callback_type(is_output))
    throw Refusal{CUFFT_INVALID_TYPE};
  return entry.callbacks[is_output];
}

/// The frame of a call, which holds the table's mutex.
template <class Body>
cufftResult framed(const Body &body, const char *call = __builtin_FUNCTION()) {
  try {
    const std::lock_guard lock(table().mutex);
    body();
    return CUFFT_SUCCESS;
  } catch (const Refusal &refusal) {
    return refusal.result;
  } catch (...) {
    switch (report_exception(call)) {
    case cudaErrorInvalidValue:
      return CUFFT_INVALID_VALUE;
    case cudaErrorNotSupported:
      return CUFFT_NOT_SUPPORTED;
    case cudaErrorMemoryAllocation:
      return CUFFT_ALLOC_FAILED;
    default:
      return CUFFT_EXEC_FAILED;
    }
  }
}

/// cuFFT lists the outermost axis first.
template <class Size> Axes to_axes(int rank, const Size *sizes) {
  Axes axes = {1, 1, 1};
  std::reverse_copy(sizes, sizes + rank, axes.begin());
  return axes;
}

template <class Size> Description describe(const char *call, __CUTOCL_FFT_MANY(Size)) {
  if (rank < 1 || rank > 3 || !n)
    refuse(call, CUFFT_INVALID_SIZE, concat("a transform has 1 to 3 dimensions, not ", rank));
  Description description = {type, to_axes(rank, n), batch};
  if (type != CUFFT_C2C && type != CUFFT_R2C && type != CUFFT_C2R && !description.is_double())
    refuse(call, CUFFT_INVALID_TYPE, concat(static_cast<int>(type), " is no cufftType"));
  Int elements = 1;
  for (const Int size :
       {description.sizes[0], description.sizes[1], description.sizes[2], description.batch})
    if (size < 1 || size > INT_MAX || (elements *= size) > INT_MAX)
      refuse(call, CUFFT_INVALID_SIZE, "a batch must hold from 1 to 2^31 - 1 points");
  if (inembed && onembed) {
    if (istride < 1 || ostride < 1 || idist < 0 || odist < 0)
      refuse(call, CUFFT_INVALID_VALUE, "strides and distances must be positive");
    description.in = {to_axes(rank, inembed), istride, idist};
    description.out = {to_axes(rank, onembed), ostride, odist};
  }
  return description;
}

/// Plans keep their own scratch space, so the program is asked for none.
void ask_for_no_space(size_t *work) {
  if (work)
    *work = 0;
}

template <class Size>
cufftResult make_plan(const char *call, cufftHandle handle, __CUTOCL_FFT_MANY(Size), size_t *work) {
  const auto make = [&] {
    Entry &entry = entry_of(handle);
    const Description description =
        describe(call, rank, n, inembed, istride, idist, onembed, ostride, odist, type, batch);
    run_aside(call, [&](Queue &queue) { entry.plan = std::make_shared<Plan>(queue, description); });
    entry.type = type;
    ask_for_no_space(work);
  };
  return framed(make, call);
}

cufftResult make_basic_plan(const char *call, cufftHandle handle, std::vector<int> sizes,
                            cufftType type, int batch, size_t *work) {
  return make_plan<int>(call, handle, static_cast<int>(sizes.size()), sizes.data(), nullptr, 1, 0,
                        nullptr, 1, 0, type, batch, work);
}

/// Gives the program a handle only if `make(handle)` succeeds.
template <class Make> cufftResult create_with(cufftHandle *handle, const Make &make) {
  cufftResult result = cufftCreate(handle);
  if (result == CUFFT_SUCCESS && (result = make(*handle)) != CUFFT_SUCCESS)
    cufftDestroy(std::exchange(*handle, 0));
  return result;
}

/// Without a type, it is the plan's own.
cufftResult execute(cufftHandle handle, std::optional<cufftType> type, const void *in, void *out,
                    int direction = 0, const char *call = __builtin_FUNCTION()) {
  const auto run = [&] {
    const Entry &entry = entry_of(handle);
    if (!entry.plan || entry.type != type.value_or(entry.type))
      refuse(call, CUFFT_INVALID_PLAN, "the plan was not made for this type of transform");
    const bool is_complex = entry.type == CUFFT_C2C || entry.type == CUFFT_Z2Z;
    if (is_complex && direction != CUFFT_FORWARD && direction != CUFFT_INVERSE)
      refuse(call, CUFFT_INVALID_VALUE, concat(direction, " is no direction"));
    const bool is_in_place = in == out;
    const auto stand_in = [&](bool is_output, const void *data) {
      return StandIn(entry.callbacks[is_output], entry.plan->callback_type(is_output),
                     entry.plan->layout_of(is_output, is_in_place), data, entry.stream);
    };
    const StandIn input = stand_in(false, in), output = stand_in(true, out);
    input.call();
    submit(call, entry.stream, entry.workspace,
           [=, plan = entry.plan, from = input.address(), to = output.address()](Queue &queue) {
             plan->run(queue, from, to, direction == CUFFT_INVERSE, is_in_place);
           });
    output.call();
  };
  return framed(run, call);
}

}  // namespace

cufftResult cufftCreate(cufftHandle *plan) {
  return framed([&] {
    deref(plan) = ++table().last;
    table().entries.try_emplace(*plan);
  });
}

cufftResult cufftDestroy(cufftHandle plan) {
  return framed([&] {
    release_unless_unloading(std::make_shared<Entry>(std::move(entry_of(plan))));
    table().entries.erase(plan);
  });
}

cufftResult cufftMakePlan1d(cufftHandle plan, int nx, cufftType type, int batch, size_t *work) {
  return make_basic_plan(__func__, plan, {nx}, type, batch, work);
}

cufftResult cufftMakePlan2d(cufftHandle plan, int nx, int ny, cufftType type, size_t *work) {
  return make_basic_plan(__func__, plan, {nx, ny}, type, 1, work);
}

cufftResult cufftMakePlan3d(cufftHandle plan, int nx, int ny, int nz, cufftType type,
                            size_t *work) {
  return make_basic_plan(__func__, plan, {nx, ny, nz}, type, 1, work);
}

cufftResult cufftMakePlanMany(cufftHandle plan, __CUTOCL_FFT_MANY(int), size_t *work) {
  return make_plan(__func__, plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type,
                   batch, work);
}

cufftResult cufftMakePlanMany64(cufftHandle plan, __CUTOCL_FFT_MANY(long long), size_t *work) {
  return make_plan(__func__, plan, rank, n, inembed, istride, idist, onembed, ostride, odist, type,
                   batch, work);
}

cufftResult cufftXtMakePlanMany(cufftHandle plan, int rank, long long *n, long long *inembed,
                                long long istride, long long idist, cudaDataType in,
                                long long *onembed, long long ostride, long long odist,
                                cudaDataType out, long long batch, size_t *work, cudaDataType) {
  constexpr std::tuple<cudaDataType, cudaDataType, cufftType> kTypes[] = {
      {CUDA_C_32F, CUDA_C_32F, CUFFT_C2C}, {CUDA_R_32F, CUDA_C_32F, CUFFT_R2C},
      {CUDA_C_32F, CUDA_R_32F, CUFFT_C2R}, {CUDA_C_64F, CUDA_C_64F, CUFFT_Z2Z},
      {CUDA_R_64F, CUDA_C_64F, CUFFT_D2Z}, {CUDA_C_64F, CUDA_R_64F, CUFFT_Z2D}};
  for (const auto &[from, to, type] : kTypes)
    if (from == in && to == out)
      return make_plan(__func__, plan, rank, n, inembed, istride, idist, onembed, ostride, odist,
                       type, batch, work);
  say("cufftXtMakePlanMany: a transform is in float or in double, and one side is complex");
  return CUFFT_NOT_SUPPORTED;
}

cufftResult cufftPlan1d(cufftHandle *plan, int nx, cufftType type, int batch) {
  return cufftPlanMany(plan, 1, &nx, nullptr, 1, 0, nullptr, 1, 0, type, batch);
}

cufftResult cufftPlan2d(cufftHandle *plan, int nx, int ny, cufftType type) {
  return create_with(plan,
                     [&](cufftHandle made) { return cufftMakePlan2d(made, nx, ny, type, {}); });
}

cufftResult cufftPlan3d(cufftHandle *plan, int nx, int ny, int nz, cufftType type) {
  return create_with(plan,
                     [&](cufftHandle made) { return cufftMakePlan3d(made, nx, ny, nz, type, {}); });
}

cufftResult cufftPlanMany(cufftHandle *plan, __CUTOCL_FFT_MANY(int)) {
  return create_with(plan, [&](cufftHandle made) {
    return cufftMakePlanMany(made, rank, n, inembed, istride, idist, onembed, ostride, odist, type,
                             batch, nullptr);
  });
}

cufftResult cufftEstimateMany(__CUTOCL_FFT_MANY(int), size_t *work) {
  return framed([&] {
    describe("cufftEstimate", rank, n, inembed, istride, idist, onembed, ostride, odist, type,
             batch);
    ask_for_no_space(work);
  });
}

cufftResult cufftEstimate1d(int nx, cufftType type, int batch, size_t *work) {
  return cufftEstimateMany(1, &nx, nullptr, 1, 0, nullptr, 1, 0, type, batch, work);
}

cufftResult cufftEstimate2d(int nx, int ny, cufftType type, size_t *work) {
  return cufftEstimate3d(1, nx, ny, type, work);
}

cufftResult cufftEstimate3d(int nx, int ny, int nz, cufftType type, size_t *work) {
  int sizes[] = {nx, ny, nz};
  return cufftEstimateMany(3, sizes, nullptr, 1, 0, nullptr, 1, 0, type, 1, work);
}

cufftResult cufftGetSize(cufftHandle plan, size_t *work) {
  return framed([&] {
    entry_of(plan);
    ask_for_no_space(work);
  });
}

cufftResult cufftSetAutoAllocation(cufftHandle plan, int) { return cufftGetSize(plan, nullptr); }
cufftResult cufftSetWorkArea(cufftHandle plan, void *) { return cufftGetSize(plan, nullptr); }

cufftResult cufftSetStream(cufftHandle plan, cudaStream_t stream) {
  return framed([&] { entry_of(plan).stream = stream; });
}

cufftResult cufftExecC2C(cufftHandle plan, cufftComplex *in, cufftComplex *out, int direction) {
  return execute(plan, CUFFT_C2C, in, out, direction);
}

cufftResult cufftExecR2C(cufftHandle plan, cufftReal *in, cufftComplex *out) {
  return execute(plan, CUFFT_R2C, in, out);
}

cufftResult cufftExecC2R(cufftHandle plan, cufftComplex *in, cufftReal *out) {
  return execute(plan, CUFFT_C2R, in, out);
}

cufftResult cufftExecZ2Z(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleComplex *out,
                         int direction) {
  return execute(plan, CUFFT_Z2Z, in, out, direction);
}

cufftResult cufftExecD2Z(cufftHandle plan, cufftDoubleReal *in, cufftDoubleComplex *out) {
  return execute(plan, CUFFT_D2Z, in, out);
}

cufftResult cufftExecZ2D(cufftHandle plan, cufftDoubleComplex *in, cufftDoubleReal *out) {
  return execute(plan, CUFFT_Z2D, in, out);
}

cufftResult cufftXtExec(cufftHandle plan, void *in, void *out, int direction) {
  return execute(plan, {}, in, out, direction);
}

cufftResult cutoclSetFftCallback(cufftHandle plan, void **callbacks, cufftXtCallbackType type,
                                 void **infos, cutoclModule_t module) {
  return framed([&] {
    Callback &callback = callback_of(plan, type);
    callback = {module, deref(callbacks), infos ? *infos : nullptr, callback.shared_bytes};
  });
}

cufftResult cufftXtClearCallback(cufftHandle plan, cufftXtCallbackType type) {
  return framed([&] { callback_of(plan, type) = {}; });
}

cufftResult cufftXtSetCallbackSharedSize(cufftHandle plan, cufftXtCallbackType type, size_t bytes) {
  return framed([&] { callback_of(plan, type).shared_bytes = bytes; });
}

cufftResult cufftGetVersion(int *version) {
  return framed([&] { deref(version) = CUFFT_VERSION; });
}

cufftResult cufftGetProperty(libraryPropertyType type, int *value) {
  return framed([&] {
    require(type <= PATCH_LEVEL);
    deref(value) = std::array{CUFFT_VER_MAJOR, CUFFT_VER_MINOR, CUFFT_VER_PATCH}[type];
  });
}
