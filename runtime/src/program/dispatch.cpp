// A derived form runs in one dimension. Its workspace is cut into slices, each of which holds a
// block's spilled shared memory and then its state. docs/formats.md has the arguments.
#include "program/dispatch.h"

#include <algorithm>

#include "base/multiples.h"
#include "program/ranges.h"

namespace cutocl::runtime {
namespace {

/// As runtime/device/scheduler.cl expects.
constexpr size_t kSliceAlignment = 256, kSchedulerBytes = 1024, kSchedulerBytesOfThread = 48;
constexpr size_t kCountsBytes = 32;
/// For the slices of a looped launch, unless the device needs more to keep busy.
constexpr size_t kUsualWorkspaceBytes = 64 << 20;
constexpr size_t kGroupsForEachUnit = 4;

size_t aligned(size_t bytes) { return round_up(bytes, kSliceAlignment); }

size_t resumable_slice_bytes(const module::Form &form, const Shape &shape, size_t added_bytes = 0) {
  return aligned(aligned(form.shared_bytes + shape.shared_bytes) + kSchedulerBytes +
                 (kSchedulerBytesOfThread + form.frame_bytes + added_bytes) *
                     in_whole_warps(shape.threads()));
}

/// More would fill much of the device's memory.
size_t most_slices(const Device &device, size_t slice_bytes) {
  return std::min(device.largest_buffer, device.global_bytes / 4) / slice_bytes;
}

class DerivedLaunch {
public:
  DerivedLaunch(const Dispatch &dispatch, Workspace &workspace)
      : dispatch_(dispatch), device_(dispatch.context.device), workspace_(workspace),
        blocks_(dispatch.shape.blocks()), lanes_(in_whole_warps(dispatch.shape.threads())),
        state_offset_(aligned(dispatch.geometry.form->shared_bytes + dispatch.shape.shared_bytes)) {
  }

  cl_int run_looped(cl_event *event) {
    size_t at_once = std::min<size_t>(UINT32_MAX, device_.quirks.max_global_size) / items();
    if (dispatch_.geometry.is_spilled) {
      slice_bytes_ = aligned(state_offset_ + sizeof(cl_ulong) * lanes_);
      at_once = std::max(kUsualWorkspaceBytes / slice_bytes_, most_groups());
      take_slices(std::min(at_once, blocks_));
      at_once = slices_;
    }
    for (size_t first = 0; first < blocks_; first += at_once) {
      if (first > 0)  // another host's queue may be out of order
        CUTOCL_CALL(clEnqueueBarrierWithWaitList, dispatch_.queue, 0, nullptr, nullptr);
      const size_t count = std::min(at_once, blocks_ - first);
      if (const cl_int status = run(first, count, first + count == blocks_ ? event : nullptr))
        return status;
    }
    return CL_SUCCESS;
  }

  cl_int run_resumable(cl_event *event) {
    const Shape &shape = dispatch_.shape;
    slice_bytes_ = resumable_slice_bytes(*dispatch_.geometry.form, shape,
                                         dispatch_.geometry.added_stack_bytes);
    const size_t resident = nominally_resident(device_, dispatch_.kernel, shape);
    // The first slice holds only counts, and each work-group owns one of the others.
    // Blocks that wait for their children must leave the device room for those, and for theirs.
    const size_t share = dispatch_.kernel.uses_launch_queue ? 4 : 1;
    const size_t groups = std::clamp<size_t>(most_groups() / share, 1, blocks_);
    take_slices(1 + groups + std::min(resident, blocks_ - 1), 2);
    const cl_ulong zero = 0;
    CUTOCL_CALL(clEnqueueFillBuffer, dispatch_.queue, buffer_, &zero, sizeof zero, 0, kCountsBytes,
                0, nullptr, nullptr);
    CUTOCL_CALL(clEnqueueBarrierWithWaitList, dispatch_.queue, 0, nullptr, nullptr);
    return run(0, std::min(groups, slices_ / 2), event);
  }

private:
  size_t items() const { return dispatch_.geometry.group[0]; }
  size_t most_groups() const {
    return device_.compute_units * (items() > 1 ? kGroupsForEachUnit : 1);
  }

  void take_slices(size_t wanted, size_t least = 1) {
    slices_ = std::max(std::min(wanted, most_slices(device_, slice_bytes_)), least);
    buffer_ = workspace_.at_least(dispatch_.context.handle, slices_ * slice_bytes_);
  }

  template <class... Values> void set_arguments(const Values &...values) const {
    static_assert(sizeof...(values) == kDerivedArguments);
    cl_uint index = dispatch_.kernel.description.arguments.size() +
                    (dispatch_.geometry.takes_address_table ? 1 : 0);
    // NOLINTNEXTLINE(bugprone-sizeof-expression): a buffer is passed as its handle
    (CUTOCL_CALL(clSetKernelArg, dispatch_.built, index++, sizeof values,
                 static_cast<const void *>(&values)),
     ...);
  }

  cl_int run(cl_ulong first_block, size_t groups, cl_event *event) const {
    const auto [x, y, z] = dispatch_.shape.grid;
    set_arguments(buffer_, cl_ulong{slice_bytes_}, cl_ulong{state_offset_}, first_block,
                  static_cast<cl_uint>(slices_), x, y, z);
    const size_t local = items(), global = groups * local;
    return clEnqueueNDRangeKernel(dispatch_.queue, dispatch_.built, 1, nullptr, &global, &local, 0,
                                  nullptr, event);
  }

  const Dispatch &dispatch_;
  const Device &device_;
  Workspace &workspace_;
  const size_t blocks_, lanes_, state_offset_;
  size_t slice_bytes_ = 0, slices_ = 0;
  cl_mem buffer_ = nullptr;
};

}  // namespace

size_t schedulable_blocks(const Device &device, const module::Form &form, const Shape &shape) {
  const size_t slices = most_slices(device, resumable_slice_bytes(form, shape));
  // Work-groups that do not run still own a slice each.
  const size_t owned = std::min(device.compute_units * kGroupsForEachUnit, slices / 2);
  return std::max<size_t>(slices - owned, 1);
}

bool can_start_late(const Kernel &kernel, const Device &device) {
  const module::Kernel &description = kernel.description;
  return !description.prints && !kernel.reaches_any_memory() && !kernel.uses_grid &&
         !kernel.uses_launch_queue && (!kernel.may_fail || device.quirks.has_real_traps) &&
         !description.meets_host && !description.waits_for_blocks && kernel.module.is_unedited();
}

const ClBuffer &Workspace::at_least(cl_context context, size_t bytes) {
  if (bytes > bytes_) {
    buffer_ = ClBuffer(CUTOCL_MAKE(clCreateBuffer, context, cl_mem_flags{CL_MEM_READ_WRITE}, bytes,
                                   static_cast<void *>(nullptr)));
    bytes_ = bytes;
  }
  return buffer_;
}

cl_int enqueue(const Dispatch &dispatch, Workspace &workspace, cl_event *event) {
  const Geometry &geometry = dispatch.geometry;
  if (geometry.takes_locks) {
    const cl_mem locks = *dispatch.context.locks;
    CUTOCL_CALL(clSetKernelArg, dispatch.built,
                first_offset(dispatch.kernel.description, geometry) - 1, sizeof(cl_mem),
                static_cast<const void *>(&locks));
  }
  if (!geometry.is_derived())
    return enqueue_ranges(
        dispatch.queue, dispatch.built, dispatch.context.device,
        geometry.is_direct() ? dispatch.shape : in_groups(geometry, dispatch.shape), event);
  DerivedLaunch launch(dispatch, workspace);
  return geometry.form->mapping == module::Mapping::Looped ? launch.run_looped(event)
                                                           : launch.run_resumable(event);
}

}  // namespace cutocl::runtime
