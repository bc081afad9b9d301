// Translates enumerations and failures, and keeps CLBlast's programs in step with the devices.
#include "cublas/backend.h"

#include <cstdlib>
#include <thread>

namespace cutocl::libraries::blas {
namespace {

template <class Result>
Result choose(unsigned value, std::initializer_list<Result> results, const char *what) {
  if (value >= results.size())
    fail(cudaErrorInvalidValue, concat(value, " is no ", what));
  return results.begin()[value];
}

/// CLBlast has no settings for GPUs from Hopper on. These were the fastest of some tried on an
/// H200.
void tune_for_recent_nvidia(cl_device_id device) {
  for (const bool is_single : {true, false}) {
    const auto precision = is_single ? clblast::Precision::kSingle : clblast::Precision::kDouble;
    const size_t scale = is_single ? 2 : 1;
    // clang-format off
    check_clblast(clblast::OverrideParameters(device, "Xgemm", precision, {
        {"GEMMK", 0}, {"KREG", 1}, {"KWG", 16 * scale}, {"KWI", 4 * scale},
        {"MWG", 64 * scale}, {"MDIMA", 32}, {"MDIMC", 16}, {"VWM", 2 * scale}, {"STRM", 1}, {"SA", 1},
        {"NWG", 64}, {"NDIMB", 32 / scale}, {"NDIMC", 8}, {"VWN", 2 * scale}, {"STRN", 1}, {"SB", 1}}));
    // clang-format on
    check_clblast(clblast::OverrideParameters(device, "GemmRoutine", precision,
                                              {{"XGEMM_MIN_INDIRECT_SIZE", 350 * scale}}));
  }
}

}  // namespace

cublasStatus_t status_of_exception(const char *call) noexcept {
  switch (report_exception(call)) {
  case cudaErrorInvalidValue:
    return CUBLAS_STATUS_INVALID_VALUE;
  case cudaErrorNotSupported:
    return CUBLAS_STATUS_NOT_SUPPORTED;
  case cudaErrorMemoryAllocation:
    return CUBLAS_STATUS_ALLOC_FAILED;
  case cudaErrorStreamCaptureUnsupported:
    return CUBLAS_STATUS_INTERNAL_ERROR;
  default:
    return CUBLAS_STATUS_EXECUTION_FAILED;
  }
}

void prepare_clblast(const Queue &queue) {
  static auto &contexts = *new std::map<cl_device_id, cl_context>;
  // CLBlast would release its programs after the driver has gone. Even at this earlier time, a
  // driver's thread-local objects have gone from the main thread, so another does it.
  if (contexts.empty())
    std::atexit([] { std::thread(clblast::ClearCache).join(); });
  // CLBlast's programs would keep the context of a device that has been reset.
  const cl_context last = std::exchange(contexts[queue.device], queue.context);
  if (last && last != queue.context)
    clblast::ClearCache();
  if (!last && queue.facts.nvidia_generation >= 9)
    tune_for_recent_nvidia(queue.device);
}

void check_clblast(clblast::StatusCode status) {
  if (status != clblast::StatusCode::kSuccess)
    fail_call("CLBlast", static_cast<cl_int>(status));
}

clblast::Transpose to_clblast(cublasOperation_t operation, Type type) {
  using enum clblast::Transpose;
  return choose(operation, {kNo, kYes, is_complex(type) ? kConjugate : kYes}, "operation");
}

clblast::Triangle to_clblast(cublasFillMode_t half) {
  return choose(half, {clblast::Triangle::kLower, clblast::Triangle::kUpper}, "triangle");
}

clblast::Diagonal to_clblast(cublasDiagType_t diagonal) {
  return choose(diagonal, {clblast::Diagonal::kNonUnit, clblast::Diagonal::kUnit}, "diagonal");
}

clblast::Side to_clblast(cublasSideMode_t side) {
  return choose(side, {clblast::Side::kLeft, clblast::Side::kRight}, "side");
}

Operand square_beside(clblast::Side side, Data a, Int m, Int n, Int lda, Int count) {
  const Int size = side == clblast::Side::kLeft ? m : n;
  return matrix("A", a, size, size, lda, count);
}

}  // namespace cutocl::libraries::blas
