// Each line is "cutocl failure: " and the cause.
#include "base/failure_log.h"

#include <fstream>

namespace cutocl::runtime {
namespace {

bool is_limit_of_device(const Error &error) {
  switch (error.code) {
  case cudaErrorMemoryAllocation:
  case cudaErrorNoKernelImageForDevice:
  case cudaErrorInvalidKernelImage:
  case cudaErrorLaunchOutOfResources:
  case cudaErrorUnknown:
    return true;
  case cudaErrorNotSupported:  // programs try optional calls, but count on their kernels
    return error.message.starts_with("cannot launch");
  default:
    return false;
  }
}

}  // namespace

void log_failure(const char *call, const Error &error) {
  const std::string_view path = environment("CUTOCL_FAILURE_LOG");
  if (path.empty() || !is_limit_of_device(error))
    return;
  std::ofstream log(std::string(path), std::ios::app);
  log << "\ncutocl failure: ";
  if (error.code == cudaErrorMemoryAllocation)
    log << call << " found no room in its memory\n";
  else
    log << (error.message.empty() ? concat(call, " failed") : error.message) << '\n';
}

}  // namespace cutocl::runtime
