// Lets a host with an OpenCL context of its own, such as the Python package, launch translated
// kernels with the runtime's limits, forms, options and program cache. It starts nothing of CUDA's.
#pragma once

#include "../driver_types.h"

#ifdef __cplusplus
extern "C" {
#endif

struct _cl_command_queue;
struct _cl_context;
struct _cl_device_id;
struct _cl_event;
struct _cl_kernel;

/// A module on one device. One thread may use it at a time.
typedef struct cutoclPlanner_st *cutoclPlanner_t;

typedef struct cutoclLaunchRequest {
  unsigned kernel;  // its index in the description
  unsigned grid[3], block[3];
  int has_offsets;  // whether the host will pass the arguments that CUTOCL_OFFSETS adds
  size_t shared_bytes;
  int is_cooperative;  // the host then passes a word of its own; see grid.h
} cutoclLaunchRequest;

/// The kernel lasts as long as the planner, and the array until its next plan.
typedef struct cutoclLaunchPlan {
  struct _cl_kernel *kernel;
  const size_t *local_bytes;  // for each argument: the size of its local memory, or 0
  unsigned first_offset;      // the index of the first argument that CUTOCL_OFFSETS adds
} cutoclLaunchPlan;

/// Copies the OpenCL C and its description, and retains the context.
cudaError_t cutoclCreatePlanner(struct _cl_context *context, struct _cl_device_id *device,
                                const char *source, const char *description,
                                cutoclPlanner_t *planner);
void cutoclDestroyPlanner(cutoclPlanner_t planner);
/// Does for later plans what cudaLimitStackSize does.
cudaError_t cutoclSetPlannerStackSize(cutoclPlanner_t planner, size_t bytes);

/// Builds the kernel if need be. Returns cudaErrorInvalidValue for a launch beyond a limit, and
/// another error if the device cannot build or run the kernel.
cudaError_t cutoclPlanLaunch(cutoclPlanner_t planner, const cutoclLaunchRequest *request,
                             cutoclLaunchPlan *plan);

/// Enqueues the launch that was planned last, once the host has set the kernel's arguments. One
/// that the plan gives no local memory, but that would have some, takes a null buffer.
cudaError_t cutoclEnqueuePlanned(cutoclPlanner_t planner, struct _cl_command_queue *queue,
                                 struct _cl_event **event);

/// Why the last of these calls that failed on this thread did so.
const char *cutoclPlannerMessage(void);

#ifdef __cplusplus
}
#endif
