// The path from a launch to clEnqueueNDRangeKernel.
#include "core/launch.h"

#include <algorithm>
#include <cstring>

#include "core/runtime.h"
#include "core/texture_copies.h"

namespace cutocl::runtime {
namespace {

using module::Argument;
using module::ArgumentKind;

/// A Pointer or Variable argument, as the kernel will get it.
struct Binding {
  cl_mem buffer = nullptr;
  const void *address = nullptr;  // in place of the buffer
  cl_long offset = 0;
  bool is_unknown = false;  // an address that is in no allocation, and so may lead into any
  const Contents *contents = nullptr;
};

size_t scratch_bytes(const Argument &argument, const Device &device, size_t threads) {
  if (device.driver == Driver::Nvidia)  // its warps need none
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

Binding bind_pointer(Context &context, const void *pointer) {
  if (!pointer)
    return {};
  Memory &memory = runtime().memory;
  Allocation *allocation = memory.find_near(pointer);
  // CUDA takes any pointer, and faults only if the kernel follows it. Null does the same.
  if (!allocation)
    return {.address = context.device.is_cpu() && memory.uses_svm() ? pointer : nullptr,
            .is_unknown = true};
  const Location location = allocation->kind == MemoryKind::Device && allocation->owner == &context
                                ? allocation->location_of(pointer)
                                : memory.lend(*allocation, pointer, context);
  return location.is_real_address ? Binding{location.buffer, pointer}
                                  : Binding{location.buffer, nullptr, location.offset};
}

Binding bind_variable(Context &context, Variable &variable) {
  Allocation &allocation = context.variables.memory_of(variable);
  if (variable.is_fault_record)
    context.faults.watch(allocation.piece.block->buffer);
  const Location location = runtime().memory.lend(allocation, allocation.address, context);
  if (location.offset != 0)
    fail(cudaErrorNotSupported, concat("device ", context.ordinal, " cannot share '",
                                       variable.description.name, "'; set CUTOCL_MEMORY=buffers"));
  return {.buffer = location.buffer, .contents = &allocation.contents};
}

/// Fills in a binding for each argument. Returns whether any has an offset.
bool bind(Context &context, Kernel &kernel, void *const *values, TextureCopies &textures,
          std::vector<Binding> &bindings) {
  bool has_offsets = false;
  bindings.clear();
  for (const Argument &argument : kernel.description.arguments) {
    Binding binding;
    if (argument.kind == ArgumentKind::Pointer) {
      const void *pointer = nullptr;
      std::memcpy(static_cast<void *>(&pointer),
                  static_cast<const char *>(values[argument.parameter]) + argument.offset,
                  sizeof pointer);
      binding = bind_pointer(context, pointer);
    } else if (argument.kind == ArgumentKind::Variable) {
      Variable &variable = kernel.module.variables[argument.variable];
      binding = variable.is_start_of_textures ? Binding{textures.fill()}
                                              : bind_variable(context, variable);
    }
    has_offsets |= binding.offset != 0;
    bindings.push_back(binding);
  }
  return has_offsets;
}

/// Whether the kernel may write to the memory of the argument at `position`, through any argument.
bool may_be_written(const std::vector<Argument> &arguments, const std::vector<Binding> &bindings,
                    size_t position) {
  const Binding &own = bindings[position];
  for (size_t i = 0; i < arguments.size(); ++i)
    if (!arguments[i].is_read_only && (bindings[i].buffer || bindings[i].is_unknown) &&
        (bindings[i].buffer == own.buffer || bindings[i].is_unknown || own.is_unknown))
      return true;
  return false;
}

/// The first eight bytes of a value, or all of a smaller one.
std::uint64_t bits_of(const void *value, size_t size) {
  std::uint64_t bits = 0;
  // The usual sizes are spelled out so that they need no call.
  if (size >= sizeof bits)
    std::memcpy(&bits, value, sizeof bits);
  else if (size == sizeof(int))
    std::memcpy(&bits, value, sizeof(int));
  else
    std::memcpy(&bits, value, size);
  return bits;
}

GridSize size_of_grid(const Shape &shape, const Device &device) {
  constexpr unsigned kThreadsWithAllRegisters = 256;  // in one multiprocessor
  const auto [x, y, z] = shape.grid;
  if (device.driver != Driver::Nvidia || x > kMaxGrid[1])
    return GridSize::Open;
  const auto threads = static_cast<unsigned>(shape.threads() + kWarpSize - 1) & ~(kWarpSize - 1);
  const size_t blocks_at_once = size_t{device.compute_units} * (kThreadsWithAllRegisters / threads);
  return size_t{x} * y * z <= blocks_at_once ? GridSize::Sparse : GridSize::Small;
}

void find_facts(const module::Kernel &kernel, const Shape &shape, void *const *values,
                const std::vector<Binding> &bindings, Facts &facts) {
  facts.block = shape.block;
  facts.arguments.clear();
  for (size_t i = 0; i < kernel.arguments.size(); ++i) {
    const Argument &argument = kernel.arguments[i];
    std::optional<Fact> &fact = facts.arguments.emplace_back();
    if (argument.is_fixable && argument.kind == ArgumentKind::Value)
      fact.emplace().bits =
          bits_of(values[argument.parameter], kernel.parameters[argument.parameter].size);
    else if (argument.is_fixable && bindings[i].contents && *bindings[i].contents)
      fact.emplace().contents = *bindings[i].contents;
    else if (argument.is_read_only && !may_be_written(kernel.arguments, bindings, i))
      fact.emplace().bits = 1;
  }
}

/// Sets a kernel's arguments in order, skipping those that already have their value.
class ArgumentSetter {
public:
  explicit ArgumentSetter(BuiltKernel &kernel) : kernel_(kernel) {}

  void value(const void *bytes, size_t size) {
    set(bytes, size, [&] { CUTOCL_CALL(clSetKernelArg, kernel_.handle, index_, size, bytes); });
  }

  void local(size_t size) {
    size = std::max<size_t>(size, 4);  // OpenCL refuses an empty one
    set(&size, sizeof size,
        [&] { CUTOCL_CALL(clSetKernelArg, kernel_.handle, index_, size, nullptr); });
  }

  void memory(const Binding &binding) {
    const void *identity = binding.address ? binding.address : binding.buffer;
    set(static_cast<const void *>(&identity), sizeof identity, [&] {
      if (binding.address)
        CUTOCL_CALL(clSetKernelArgSVMPointer, kernel_.handle, index_, binding.address);
      else
        CUTOCL_CALL(clSetKernelArg, kernel_.handle, index_, sizeof(cl_mem),
                    static_cast<const void *>(&binding.buffer));
    });
  }

private:
  template <class Call> void set(const void *bytes, size_t size, const Call &call) {
    if (index_ == kernel_.arguments.size())
      kernel_.arguments.emplace_back();
    BuiltKernel::Argument &last = kernel_.arguments[index_];
    const std::uint64_t bits = bits_of(bytes, size);
    const std::string_view rest =
        size > sizeof bits
            ? std::string_view(static_cast<const char *>(bytes), size).substr(sizeof bits)
            : "";
    if (last.bits != bits || last.rest != rest) {
      call();
      last.bits = bits;
      if (!rest.empty())
        last.rest = rest;
    }
    ++index_;
  }

  BuiltKernel &kernel_;
  cl_uint index_ = 0;
};

/// A freed buffer's handle may come back as another's, and new SVM must be made known.
void refresh(BuiltKernel &built, const Kernel &kernel, const Context &context) {
  for (BuiltKernel::Argument &argument : built.arguments)
    argument.bits.reset();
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

void set_arguments(BuiltKernel &built, const Kernel &kernel, const Device &device,
                   const Shape &shape, void *const *values, const std::vector<Binding> &bindings,
                   bool has_offsets) {
  const std::vector<Argument> &arguments = kernel.description.arguments;
  ArgumentSetter set(built);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument &argument = arguments[i];
    if (argument.kind == ArgumentKind::Value)
      set.value(values[argument.parameter], kernel.description.parameters[argument.parameter].size);
    else if (argument.kind == ArgumentKind::DynamicShared)
      set.local(shape.shared_bytes);
    else if (argument.kind == ArgumentKind::WarpScratch)
      set.local(scratch_bytes(argument, device, shape.threads()));
    else
      set.memory(bindings[i]);
  }
  for (size_t i = 0; has_offsets && i < arguments.size(); ++i)
    if (arguments[i].kind == ArgumentKind::Pointer)
      set.value(&bindings[i].offset, sizeof(cl_long));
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
  if (std::max(bytes, shape.shared_bytes) > device.shared_bytes)
    refuse(kernel, concat(bytes, " bytes of shared memory"),
           allows(device, concat(device.shared_bytes)));
  if (const size_t limit = max_dynamic_shared_bytes(kernel, device); shape.shared_bytes > limit)
    refuse(kernel, concat(shape.shared_bytes, " bytes of dynamic shared memory"),
           concat("CUDA allows ", limit, " unless cudaFuncSetAttribute raises the limit"));
}

void enqueue(Stream &stream, Kernel &kernel, const Shape &shape, void *const *arguments) {
  Context &context = stream.context;
  TextureCopies textures(stream);
  for (const Argument &argument : kernel.description.arguments)
    if (argument.kind == ArgumentKind::Variable &&
        kernel.module.variables[argument.variable].reference)
      context.variables.update(kernel.module.variables[argument.variable], stream, textures);

  // From here on the mutex is held throughout, so all launches can share these.
  static auto &bindings = *new std::vector<Binding>;
  static auto &facts = *new Facts;
  const bool has_offsets = bind(context, kernel, arguments, textures, bindings);
  const bool has_warps_in_rows =
      shape.block[0] % kWarpSize == 0 || shape.block[0] == shape.threads();
  KernelForm &form = context.programs.get(kernel, {has_offsets, has_warps_in_rows});
  if (kernel.reaches_any_memory())
    runtime().memory.lend_managed(context);
  const auto attempt = [&](BuiltKernel &built, Trial *trial) {
    if (!context.device.is_cpu() && runtime().memory.uses_svm())
      renew_if_an_address_ends(built, kernel, bindings);
    if (built.block_epoch != block_epoch())
      refresh(built, kernel, context);
    set_arguments(built, kernel, context.device, shape, arguments, bindings, has_offsets);
    return dispatch(stream, kernel, shape, built, trial);
  };

  Specialiser &specialiser = context.programs.specialiser;
  find_facts(kernel.description, shape, arguments, bindings, facts);
  facts.grid = size_of_grid(shape, context.device);
  const auto [chosen, trial] = specialiser.choose(kernel, form, facts);
  cl_int status = attempt(chosen, trial);
  if (lacks_resources(status))
    if (BuiltKernel *fitted = specialiser.fit(kernel, form, facts, chosen))
      status = attempt(*fitted, nullptr);
  if (status != CL_SUCCESS)
    explain(status, kernel, shape, form, context.device);
  stream.start();
  textures.write_back();
}

}  // namespace cutocl::runtime
