// The calls that plan launches on a context that the runtime does not own.
#include <cuda_runtime_api.h>
#include <cutocl/plan.h>

#include "program/dispatch.h"
#include "program/programs.h"

using namespace cutocl::runtime;

namespace {

ClContext share(cl_context context) {
  CUTOCL_CALL(clRetainContext, context);
  return ClContext(context);
}

std::string &planner_message() {
  static thread_local std::string message;
  return message;
}

template <class Body> cudaError_t planner_call(const Body &body) noexcept try {
  body();
  return cudaSuccess;
} catch (const Error &error) {
  planner_message() = error.message.empty() ? cudaGetErrorString(error.code) : error.message;
  return error.code;
} catch (const std::exception &error) {
  planner_message() = error.what();
  return cudaErrorUnknown;
}

}  // namespace

struct cutoclPlanner_st {
  cutoclPlanner_st(cl_context handle, cl_device_id id, const char *text, const char *description)
      : device(describe(id)), context(device, share(handle)), source(text),
        module(source, description), programs(context) {
    module.require_undamaged();
    // Such a host has no cudaFuncSetAttribute with which to ask for more.
    for (Kernel &kernel : module.kernels)
      kernel.max_dynamic_shared_bytes = kMaxSharedBytes;
  }

  const Device device;
  const DeviceContext context;
  const std::string source;
  Module module;
  Programs programs;
  std::vector<size_t> local_bytes;
  // Of the last plan.
  const Kernel *kernel = nullptr;
  const KernelForm *form = nullptr;
  Shape shape;
};

cudaError_t cutoclCreatePlanner(cl_context context, cl_device_id device, const char *source,
                                const char *description, cutoclPlanner_t *planner) {
  return planner_call([&] {
    require(context && device && source && description && planner);
    *planner = new cutoclPlanner_st(context, device, source, description);
  });
}

void cutoclDestroyPlanner(cutoclPlanner_t planner) { delete planner; }

cudaError_t cutoclSetPlannerStackSize(cutoclPlanner_t planner, size_t bytes) {
  return planner_call([&] { deref(planner).programs.set_call_stack(bytes); });
}

cudaError_t cutoclPlanLaunch(cutoclPlanner_t planner, const cutoclLaunchRequest *request,
                             cutoclLaunchPlan *plan) {
  return planner_call([&] {
    require(planner && request && plan && request->kernel < planner->module.kernels.size());
    const Device &device = planner->device;
    const Kernel &kernel = planner->module.kernels[request->kernel];
    const Shape shape = {std::to_array(request->grid), std::to_array(request->block),
                         request->shared_bytes, launch_mode(request->is_cooperative)};
    validate(kernel, shape);
    require_residence(device, kernel, shape, most_resident(device, kernel, shape));
    const KernelForm &form = planner->programs.get(kernel, {shape, request->has_offsets != 0});
    planner->local_bytes.clear();
    for (const cutocl::module::Argument &argument : kernel.description.arguments)
      planner->local_bytes.push_back(argument_bytes(argument, form.geometry, device, shape));
    planner->kernel = &kernel;
    planner->form = &form;
    planner->shape = shape;
    *plan = {form.handle, planner->local_bytes.data(),
             first_offset(kernel.description, form.geometry)};
  });
}

cudaError_t cutoclEnqueuePlanned(cutoclPlanner_t planner, cl_command_queue queue, cl_event *event) {
  return planner_call([&] {
    require(planner && planner->form && queue);
    const auto &[kernel, form, shape] = std::tie(*planner->kernel, *planner->form, planner->shape);
    Workspace workspace;  // each launch has its own, as it may be on any queue
    if (const cl_int status = enqueue(
            {planner->context, queue, kernel, form.handle, form.geometry, shape}, workspace, event))
      explain_refusal(status, kernel, shape, form.handle, planner->device);
  });
}

const char *cutoclPlannerMessage() { return planner_message().c_str(); }
