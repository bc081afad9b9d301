// cuSOLVER's exported functions: each row of the two tables.
#include "cusolver/routines.h"

// LAPACK has no use for these settings.
struct cusolverDnParams {};
struct syevjInfo {};
struct gesvdjInfo {};

namespace cutocl::libraries::solver {
namespace {

template <class Object> void create(Object **result) {
  Object *&place = deref(result);
  place = new Object;
}

/// No routine uses the program's buffers, but programs take a null one for a failed allocation.
template <class... Size> void ask(Size *...sizes) { ((deref(sizes) = 1), ...); }

double bound(const void *value, Type type) { return value ? decode(value, type).real() : 0; }

cusolverStatus_t status_of_exception(const char *call) noexcept {
  switch (report_exception(call)) {
  case cudaErrorNoDevice:
    return CUSOLVER_STATUS_NOT_INITIALIZED;
  case cudaErrorMemoryAllocation:
    return CUSOLVER_STATUS_ALLOC_FAILED;
  case cudaErrorInvalidValue:
    return CUSOLVER_STATUS_INVALID_VALUE;
  case cudaErrorNotSupported:
    return CUSOLVER_STATUS_NOT_SUPPORTED;
  default:
    return CUSOLVER_STATUS_EXECUTION_FAILED;
  }
}

}  // namespace

void Call::submit(const int *infos, Int count, const Work &work) const {
  require(count >= 0);
  libraries::submit(name, handle.stream, std::make_shared<Workspace>(), [=](Queue &queue) {
    std::vector<int> results;
    for (Int index = 0; index < count; ++index)
      results.push_back(work(queue, index));
    if (infos)
      queue.write("info", infos, Lines{results.size() * sizeof(int)}, results.data());
  });
}

}  // namespace cutocl::libraries::solver

using namespace cutocl::libraries;
using namespace cutocl::libraries::solver;

// Buffers and the settings of iterations are ignored.
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define CUTOCL_FUNCTION(name, action, ...)                                                         \
  cusolverStatus_t name(__VA_ARGS__) try {                                                         \
    action;                                                                                        \
    return CUSOLVER_STATUS_SUCCESS;                                                                \
  } catch (...) {                                                                                  \
    return status_of_exception(#name);                                                             \
  }
__CUTOCL_SOLVER_OBJECTS(CUTOCL_FUNCTION)

cusolverStatus_t cusolverGetProperty(libraryPropertyType type, int *value) {
  if (!value || type > PATCH_LEVEL)
    return CUSOLVER_STATUS_INVALID_VALUE;
  *value = std::array{CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH}[type];
  return CUSOLVER_STATUS_SUCCESS;
}

CUTOCL_FUNCTION(cusolverGetVersion, deref(version) = CUSOLVER_VERSION, int *version)

#define CUTOCL_ROUTINE(name, action, ...)                                                          \
  cusolverStatus_t name(cusolverDnHandle_t handle, __VA_ARGS__) try {                              \
    if (!handle)                                                                                   \
      return CUSOLVER_STATUS_NOT_INITIALIZED;                                                      \
    [[maybe_unused]] const Call call = {#name, *handle};                                           \
    action;                                                                                        \
    return CUSOLVER_STATUS_SUCCESS;                                                                \
  } catch (...) {                                                                                  \
    return status_of_exception(#name);                                                             \
  }
__CUTOCL_SOLVER_ROUTINES(CUTOCL_ROUTINE)
