// The path from a launch to clEnqueueNDRangeKernel.
#include "launch/launch.h"

#include <algorithm>

#include "launch/preparation.h"
#include "launch/texture_copies.h"
#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

using module::Argument;
using module::ArgumentKind;

size_t scratch_bytes(const Argument &argument, const Device &device, size_t threads) {
  if (device.quirks.takes_ptx)
    return 0;
  return (threads + kWarpSize - 1) / kWarpSize * kWarpSize * argument.bytes_per_thread;
}

template <class Sizes> std::string spell(const Sizes &sizes) {
  return concat("(", sizes[0], ", ", sizes[1], ", ", sizes[2], ")");
}

[[noreturn]] void refuse(const Kernel &kernel, const std::string &request,
                         const std::string &reason, cudaError_t code = cudaErrorInvalidValue) {
  fail(code,
       concat("cannot launch '", kernel.description.source_name, "' with ", request, ": ", reason));
}

std::string allows(const Device &device, const std::string &limit) {
  return concat("'", device.name, "' allows ", limit);
}

void require_stack(const Kernel &kernel, const Shape &shape, const Context &context) {
  if (stack_bytes_for(kernel.description, shape.threads()) > context.stack_bytes)
    refuse(kernel,
           concat(shape.threads(), " threads a block and ", kernel.description.private_array_bytes,
                  " bytes of arrays in each"),
           concat("'", context.device.name, "' keeps them on a stack of ", context.stack_bytes,
                  " bytes; use smaller blocks, or raise 'ulimit -s' and 'ulimit -v'"),
           cudaErrorLaunchOutOfResources);
}

/// Sets a kernel's argument unless it already has that value.
void set_value(BuiltKernel &built, cl_uint index, const void *bytes, size_t size) {
  BuiltKernel::Argument &last = built.arguments[index];
  const std::uint64_t bits = bits_of(bytes, size);
  const std::string_view all(static_cast<const char *>(bytes), size);
  if (last.bits == bits && (size <= sizeof bits || last.large_value == all))
    return;
  CUTOCL_CALL(clSetKernelArg, built.handle, index, size, bytes);
  last.bits = bits;
  if (size > sizeof bits)
    last.large_value = all;
}

void set_local(BuiltKernel &built, cl_uint index, size_t size) {
  size = std::max<size_t>(size, 4);  // OpenCL refuses an empty one
  if (built.arguments[index].bits == size)
    return;
  CUTOCL_CALL(clSetKernelArg, built.handle, index, size, nullptr);
  built.arguments[index].bits = size;
}

void set_memory(BuiltKernel &built, cl_uint index, const Binding &binding) {
  const auto identity =
      reinterpret_cast<std::uintptr_t>(binding.address ? binding.address : binding.buffer);
  if (built.arguments[index].bits == identity)
    return;
  if (binding.address)
    CUTOCL_CALL(clSetKernelArgSVMPointer, built.handle, index, binding.address);
  else
    CUTOCL_CALL(clSetKernelArg, built.handle, index, sizeof(cl_mem),
                static_cast<const void *>(&binding.buffer));
  built.arguments[index].bits = identity;
}

/// A freed buffer's handle may come back as another's, and new SVM must be made known.
void refresh(BuiltKernel &built, const Kernel &kernel, const Context &context) {
  built.arguments.assign(2 * kernel.description.arguments.size(), {});  // with room for offsets
  if (kernel.reaches_any_memory())
    if (const std::vector<void *> blocks = svm_addresses(context.handle); !blocks.empty())
      CUTOCL_CALL(clSetKernelExecInfo, built.handle, CL_KERNEL_EXEC_INFO_SVM_PTRS,
                  blocks.size() * sizeof(void *), static_cast<const void *>(blocks.data()));
  built.block_epoch = block_epoch();
}

/// Once an argument has been an SVM address, NVIDIA takes no buffer or null for it. A new kernel
/// object from the same program does.
void renew_if_an_address_ends(BuiltKernel &built, const Kernel &kernel,
                              const std::vector<Binding> &bindings) {
  bool is_needed = false;
  built.is_address.resize(bindings.size());
  for (size_t i = 0; i < bindings.size(); ++i)
    is_needed |= built.is_address[i] && !bindings[i].address;
  if (is_needed) {
    cl_program program = nullptr;
    CUTOCL_CALL(clGetKernelInfo, built.handle, CL_KERNEL_PROGRAM, sizeof(cl_program), &program,
                nullptr);
    built.handle = ClKernel(CUTOCL_MAKE(clCreateKernel, program, kernel.description.name.c_str()));
    built.block_epoch = 0;
  }
  for (size_t i = 0; i < bindings.size(); ++i)
    built.is_address[i] = bindings[i].address != nullptr;
}

void set_arguments(BuiltKernel &built, const module::Kernel &kernel, const Device &device,
                   const Preparation &prepared, void *const *values) {
  cl_uint index = 0, offset_index = kernel.arguments.size();
  for (const Argument &argument : kernel.arguments) {
    const Binding &binding = prepared.bindings[index];
    if (argument.kind == ArgumentKind::Value)
      set_value(built, index, values[argument.parameter],
                kernel.parameters[argument.parameter].size);
    else if (argument.kind == ArgumentKind::DynamicShared)
      set_local(built, index, prepared.shape.shared_bytes);
    else if (argument.kind == ArgumentKind::WarpScratch)
      set_local(built, index, scratch_bytes(argument, device, prepared.shape.threads()));
    else
      set_memory(built, index, binding);
    if (prepared.has_offsets && argument.kind == ArgumentKind::Pointer)
      set_value(built, offset_index++, &binding.offset, sizeof binding.offset);
    ++index;
  }
}

bool lacks_resources(cl_int status) {
  return status == CL_INVALID_WORK_GROUP_SIZE || status == CL_OUT_OF_RESOURCES;
}

/// A kernel's own limit is checked by trying, because NVIDIA reports a lower one than it keeps to.
[[noreturn]] void explain(cl_int status, const Kernel &kernel, const Shape &shape,
                          const BuiltKernel &built, const Device &device) {
  if (!lacks_resources(status))
    fail_call(concat("clEnqueueNDRangeKernel of '", kernel.description.source_name, "'").c_str(),
              status);
  size_t limit = 0;
  clGetKernelWorkGroupInfo(built.handle, device.id, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                           nullptr);
  refuse(kernel,
         concat(shape.threads(), " threads and ",
                local_bytes(kernel, device, shape.threads(), shape.shared_bytes),
                " bytes of shared memory a block"),
         concat(allows(device, concat(limit)), " threads for this kernel and less than ",
                device.shared_bytes, " bytes (", status_name(status), ")"),
         cudaErrorLaunchOutOfResources);
}

cl_int dispatch(Stream &stream, const Kernel &kernel, const Shape &shape, const BuiltKernel &built,
                Trial *trial) {
  Context &context = stream.context;
  std::array<size_t, 3> global = {}, local = {};
  for (size_t axis = 0; axis < 3; ++axis) {
    local[axis] = shape.block[axis];
    global[axis] = local[axis] * shape.grid[axis];
  }
  const std::string &name = kernel.description.source_name;
  if (is_logging())
    say(concat("'", name, "': grid ", spell(shape.grid), " of blocks ", spell(local),
               " is global size ", spell(global), " with local size ", spell(local), ", on stream ",
               stream.number));
  if (trial)
    stream.enable_timing();
  cl_command_queue queue = stream.begin();
  context.printing.count_launch();
  if (kernel.description.prints)
    context.printing.hold(context, queue);
  return clEnqueueNDRangeKernel(
      queue, built.handle, 3, nullptr, global.data(), local.data(), 0, nullptr,
      trial ? trial->take_turn() : runtime().profile.track(stream, "kernel", name));
}

std::optional<Suspect> suspect_in(Stream &stream, const Kernel &kernel,
                                  const Preparation &prepared) {
  std::vector<std::shared_ptr<Mirror>> mirrors;
  for (size_t i = 0; i < prepared.bindings.size(); ++i)
    if (prepared.bindings[i].mirror && kernel.description.arguments[i].is_polled)
      mirrors.push_back(prepared.bindings[i].mirror->shared_from_this());
  if (mirrors.empty())
    return std::nullopt;
  return Suspect{kernel.description.source_name,
                 stream.context.device.name,
                 stream.mark(),
                 {},
                 std::move(mirrors)};
}

}  // namespace

size_t local_bytes(const Kernel &kernel, const Device &device, size_t threads,
                   size_t dynamic_bytes) {
  size_t bytes = kernel.description.static_shared_bytes + dynamic_bytes;
  for (const Argument &argument : kernel.description.arguments)
    bytes += scratch_bytes(argument, device, threads);
  return bytes;
}

size_t max_dynamic_shared_bytes(const Kernel &kernel, const Device &device) {
  const size_t total = std::min(kDefaultSharedBytes, device.shared_bytes);
  return kernel.max_dynamic_shared_bytes.value_or(
      total - std::min<size_t>(total, kernel.description.static_shared_bytes));
}

void validate(const Kernel &kernel, const Shape &shape, const Device &device) {
  const size_t threads = shape.threads();
  const auto threads_text = [&] { return concat(threads, " threads a block"); };
  if (threads > device.max_block_size)
    refuse(kernel, threads_text(), allows(device, concat(device.max_block_size)));
  if (const unsigned bound = kernel.description.max_block_size; bound && threads > bound)
    refuse(kernel, threads_text(), concat("its __launch_bounds__ allow ", bound));
  for (size_t axis = 0; axis < 3; ++axis) {
    if (shape.block[axis] == 0 || shape.block[axis] > device.max_block[axis])
      refuse(kernel, "a block of " + spell(shape.block),
             allows(device, "(1, 1, 1) to " + spell(device.max_block)));
    if (shape.grid[axis] == 0 || shape.grid[axis] > kMaxGrid[axis])
      refuse(kernel, "a grid of " + spell(shape.grid),
             "CUDA allows (1, 1, 1) to " + spell(kMaxGrid));
  }
  const size_t bytes = local_bytes(kernel, device, threads, shape.shared_bytes);
  if (bytes > device.local_bytes || shape.shared_bytes > device.shared_bytes)
    refuse(kernel, concat(bytes, " bytes of shared memory"),
           allows(device, concat(device.shared_bytes)));
  if (const size_t limit = max_dynamic_shared_bytes(kernel, device); shape.shared_bytes > limit)
    refuse(kernel, concat(shape.shared_bytes, " bytes of dynamic shared memory"),
           concat("CUDA allows ", limit, " unless cudaFuncSetAttribute raises the limit"));
}

void enqueue(Stream &stream, Kernel &kernel, const Shape &shape, void *const *arguments) {
  Context &context = stream.context;
  require_stack(kernel, shape, context);
  TextureCopies textures(stream);
  const Preparation &prepared = prepare(stream, kernel, shape, arguments, textures);
  KernelForm &form = *prepared.form;
  const auto attempt = [&](BuiltKernel &built, Trial *trial) {
    if (!context.device.is_cpu() && (runtime().memory.uses_svm() || kernel.description.meets_host))
      renew_if_an_address_ends(built, kernel, prepared.bindings);
    if (built.block_epoch != block_epoch())
      refresh(built, kernel, context);
    set_arguments(built, kernel.description, context.device, prepared, arguments);
    return dispatch(stream, kernel, shape, built, trial);
  };

  Specialiser &specialiser = context.programs.specialiser;
  const auto [chosen, trial] = specialiser.choose(kernel, form, prepared.facts);
  std::optional<Suspect> suspect = suspect_in(stream, kernel, prepared);
  cl_int status = attempt(chosen, trial);
  if (lacks_resources(status))
    if (BuiltKernel *fitted = specialiser.fit(kernel, form, prepared.facts, chosen))
      status = attempt(*fitted, nullptr);
  if (status != CL_SUCCESS)
    explain(status, kernel, shape, form, context.device);
  if (kernel.may_fail && !has_real_traps(context.device))
    stream.note_may_fail();
  if (kernel.description.meets_host)
    stream.note_write_to_host();
  stream.start();
  if (suspect) {
    suspect->after = stream.mark();
    runtime().watchman.watch(std::move(*suspect));
  }
  textures.write_back();
}

}  // namespace cutocl::runtime
