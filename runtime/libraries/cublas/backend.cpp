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

}  // namespace

cublasStatus_t status_of_exception(const char *call) noexcept {
  switch (report_exception(call)) {
  case cudaErrorInvalidValue:
    return CUBLAS_STATUS_INVALID_VALUE;
  case cudaErrorNotSupported:
    return CUBLAS_STATUS_NOT_SUPPORTED;
  case cudaErrorMemoryAllocation:
    return CUBLAS_STATUS_ALLOC_FAILED;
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

}  // namespace cutocl::libraries::blas
