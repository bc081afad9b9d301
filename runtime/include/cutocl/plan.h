// Lets a host with an OpenCL context of its own, such as the Python package, launch translated
// kernels with the runtime's limits, forms, options and program cache. It starts nothing of CUDA's.
#pragma once

#include "../driver_types.h"

#ifdef __cplusplus
extern "C" {
#endif

struct _cl_context;
struct _cl_device_id;
struct _cl_kernel;

/// A module on one device. One thread may use it at a time.
typedef struct cutoclPlanner_st *cutoclPlanner_t;

typedef struct cutoclLaunchRequest {
  unsigned kernel;  // its index in the description
  unsigned grid[3], block[3];
  int has_offsets;  // whether the host will pass the arguments that CUTOCL_OFFSETS adds
  size_t shared_bytes;
} cutoclLaunchRequest;

typedef struct cutoclRange {
  size_t offset[3], global[3], local[3];
} cutoclRange;

/// The kernel lasts as long as the planner, and the arrays until its next plan.
typedef struct cutoclLaunchPlan {
  struct _cl_kernel *kernel;
  const size_t *local_bytes;  // for each argument: the size of its local memory, or 0
  const cutoclRange *ranges;  // to enqueue one after another
  size_t range_count;
} cutoclLaunchPlan;

/// Copies the OpenCL C and its description, and retains the context.
cudaError_t cutoclCreatePlanner(struct _cl_context *context, struct _cl_device_id *device,
                                const char *source, const char *description,
                                cutoclPlanner_t *planner);
void cutoclDestroyPlanner(cutoclPlanner_t planner);

/// Builds the kernel if need be. Returns cudaErrorInvalidValue for a launch beyond a limit, and
/// another error if the device cannot build or run the kernel.
cudaError_t cutoclPlanLaunch(cutoclPlanner_t planner, const cutoclLaunchRequest *request,
                             cutoclLaunchPlan *plan);

/// Why the last of these calls that failed on this thread did so.
const char *cutoclPlannerMessage(void);

#ifdef __cplusplus
}
#endif
