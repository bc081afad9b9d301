// Binds a launch's arguments, and notes what is true of them.
#include "launch/preparation.h"

#include <algorithm>

#include "launch/texture_copies.h"
#include "state/runtime.h"

namespace cutocl::runtime {
namespace {

using module::Argument;
using module::ArgumentKind;

const void *pointer_for(const Argument &argument, void *const *values) {
  const void *pointer = nullptr;
  if (argument.kind == ArgumentKind::Pointer)
    std::memcpy(static_cast<void *>(&pointer),
                static_cast<const char *>(values[argument.parameter]) + argument.offset,
                sizeof pointer);
  return pointer;
}

Binding bind_pointer(Stream &stream, const void *pointer, Access access, bool meets_host) {
  if (!pointer)
    return {};
  Memory &memory = runtime().memory;
  // CUDA takes any pointer, and faults only if the kernel follows it out of all allocations.
  Allocation *allocation = memory.find_nearest(pointer, stream.context);
  const char *byte = static_cast<const char *>(pointer);
  const bool is_outside =
      !allocation || !(allocation->contains(byte) || allocation->contains(byte - 1));
  if (is_outside && stream.context.device.is_cpu() && memory.uses_svm())
    return {.address = pointer, .is_unknown = true};
  if (!allocation)
    return {.is_unknown = true};
  if (meets_host && !is_outside && runtime().lending.lend_by_address(*allocation, stream))
    return {.address = pointer, .is_unknown = true, .is_lasting = false};
  const Location location = runtime().lending.lend(*allocation, pointer, stream, access);
  const bool is_device = allocation->kind == MemoryKind::Device;
  Binding binding = {.buffer = location.buffer,
                     .offset = location.offset,
                     .is_unknown = is_outside,
                     .writes_host = !is_device && !location.mirror && access == Access::Write,
                     .mirror = location.mirror,
                     .is_lasting = is_device && !is_outside};
  if (location.is_real_address) {  // a driver refuses an address outside its allocations
    binding.address = is_outside ? allocation->address : pointer;
    binding.offset = byte - static_cast<const char *>(binding.address);
  }
  return binding;
}

Binding bind_variable(Stream &stream, Variable &variable) {
  Context &context = stream.context;
  if (variable.is_fault_record)
    return {.buffer = context.faults->watch(context), .is_lasting = false};
  if (variable.is_print_log)
    return {.buffer = context.printing.log_for(stream), .is_lasting = false};
  Allocation &allocation = context.variables.memory_of(variable);
  const Location location =
      runtime().lending.lend(allocation, allocation.address, stream, Access::Write);
  if (location.offset != 0)
    fail(cudaErrorNotSupported, concat("device ", context.ordinal, " cannot share '",
                                       variable.description.name, "'; set CUTOCL_MEMORY=buffers"));
  return {.buffer = location.buffer,
          .writes_host = allocation.kind != MemoryKind::Device && !location.mirror,
          .mirror = location.mirror,
          .is_lasting = false};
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

GridSize size_of_grid(const Shape &shape, const Device &device) {
  constexpr unsigned kThreadsWithAllRegisters = 256;  // in one multiprocessor
  const auto [x, y, z] = shape.grid;
  if (!device.quirks.gains_from_grid_bounds || x > kMaxGrid[1])
    return GridSize::Open;
  const auto threads = static_cast<unsigned>(shape.threads() + kWarpSize - 1) & ~(kWarpSize - 1);
  const size_t blocks_at_once = size_t{device.compute_units} * (kThreadsWithAllRegisters / threads);
  return size_t{x} * y * z <= blocks_at_once ? GridSize::Sparse : GridSize::Small;
}

/// All but the values of integers, which prepare() fills in for each launch.
void find_facts(const std::vector<Argument> &arguments, const std::vector<Binding> &bindings,
                Facts &facts) {
  facts.arguments.clear();
  facts.arguments.resize(arguments.size());
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i].is_read_only && !may_be_written(arguments, bindings, i))
      facts.arguments[i] = 1;
}

std::optional<Fact> integer_fact(const module::Kernel &kernel, const Argument &argument,
                                 void *const *values) {
  const size_t size = kernel.parameters[argument.parameter].size;
  const std::uint64_t bits = bits_of(values[argument.parameter], size);
  return may_be_fact(argument, bits, size) ? std::optional(bits) : std::nullopt;
}

void prepare_anew(Preparation &found, Stream &stream, Kernel &kernel, const Shape &shape,
                  void *const *values, TextureCopies &textures) {
  Context &context = stream.context;
  found.context = nullptr;
  found.has_offsets = false;
  found.bindings.clear();
  found.pointers.clear();
  bool is_lasting = true, writes_mirror = false;
  const bool is_trusted = kernel.module.is_unedited();
  for (const Argument &argument : kernel.description.arguments) {
    Binding binding =
        bind_pointer(stream, found.pointers.emplace_back(pointer_for(argument, values)),
                     is_trusted && argument.is_read_only ? Access::Read : Access::Write,
                     kernel.description.meets_host);
    if (argument.kind == ArgumentKind::Variable) {
      Variable &variable = kernel.module.variables[argument.variable];
      binding = variable.is_start_of_textures
                    ? Binding{.buffer = textures.fill(), .is_lasting = false}
                    : bind_variable(stream, variable);
    }
    found.has_offsets |= binding.offset != 0;
    is_lasting &= binding.is_lasting;
    writes_mirror |= binding.mirror && !(is_trusted && argument.is_read_only);
    found.bindings.push_back(binding);
  }
  // A kernel that writes to the host alone may be there to say that earlier ones are done.
  if (std::ranges::any_of(found.bindings, &Binding::writes_host) && !writes_mirror)
    runtime().lending.publish(stream);
  const bool has_warps_in_rows =
      shape.block[0] % kWarpSize == 0 || shape.block[0] == shape.threads();
  found.form = &context.programs.get(kernel, {found.has_offsets, has_warps_in_rows},
                                     runtime().memory.uses_svm());
  found.facts.block = shape.block;
  found.facts.grid = size_of_grid(shape, context.device);
  find_facts(kernel.description.arguments, found.bindings, found.facts);

  found.context = is_lasting ? &context : nullptr;
  found.memory_epoch = runtime().memory.epoch();
  found.shape = shape;
}

/// The copy may wait without the mutex, so this comes before a kernel's preparation is touched.
void update_references(Stream &stream, Kernel &kernel, TextureCopies &textures) {
  for (const Argument &argument : kernel.description.arguments)
    if (argument.kind == ArgumentKind::Variable &&
        kernel.module.variables[argument.variable].reference)
      stream.context.variables.update(kernel.module.variables[argument.variable], stream, textures);
}

}  // namespace

bool repeats_shape(const Kernel &kernel, const Context &context, const Shape &shape) {
  const Preparation *last = kernel.preparation.get();
  return last && last->context == &context && last->memory_epoch == runtime().memory.epoch() &&
         last->shape == shape;
}

const Preparation &prepare(Stream &stream, Kernel &kernel, const Shape &shape, void *const *values,
                           TextureCopies &textures) {
  const std::vector<Argument> &arguments = kernel.description.arguments;
  bool is_repeated = repeats_shape(kernel, stream.context, shape);
  for (size_t i = 0; is_repeated && i < arguments.size(); ++i)
    is_repeated = kernel.preparation->pointers[i] == pointer_for(arguments[i], values);
  if (!is_repeated) {
    update_references(stream, kernel, textures);
    if (!kernel.preparation)
      kernel.preparation = std::make_shared<Preparation>();
    prepare_anew(*kernel.preparation, stream, kernel, shape, values, textures);
  }
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i].is_mode)
      kernel.preparation->facts.arguments[i] =
          integer_fact(kernel.description, arguments[i], values);
  if (kernel.reaches_any_memory() ||
      (!is_repeated && std::ranges::any_of(kernel.preparation->bindings, &Binding::is_unknown)))
    for (Allocation *managed : runtime().memory.coarse_managed())
      if (managed->owner == &stream.context)
        runtime().lending.lend(*managed, managed->address, stream, Access::Write);
  return *kernel.preparation;
}

}  // namespace cutocl::runtime
