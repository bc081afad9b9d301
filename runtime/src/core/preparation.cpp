// Binds a launch's arguments, and notes what is true of them.
#include "core/preparation.h"

#include "core/runtime.h"
#include "core/texture_copies.h"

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

Binding bind_pointer(Context &context, const void *pointer) {
  if (!pointer)
    return {};
  Memory &memory = runtime().memory;
  Allocation *allocation = memory.find_near(pointer);
  // CUDA takes any pointer, and faults only if the kernel follows it. Null does the same.
  if (!allocation)
    return {.address = context.device.is_cpu() && memory.uses_svm() ? pointer : nullptr,
            .is_unknown = true};
  const Location location = memory.lend(*allocation, pointer, context);
  return {.buffer = location.buffer,
          .address = location.is_real_address ? pointer : nullptr,
          .offset = location.is_real_address ? 0 : location.offset,
          .is_lasting = allocation->kind == MemoryKind::Device};
}

Binding bind_variable(Context &context, Variable &variable) {
  Allocation &allocation = context.variables.memory_of(variable);
  if (variable.is_fault_record)
    context.faults.watch(allocation.piece.block->buffer);
  const Location location = runtime().memory.lend(allocation, allocation.address, context);
  if (location.offset != 0)
    fail(cudaErrorNotSupported, concat("device ", context.ordinal, " cannot share '",
                                       variable.description.name, "'; set CUTOCL_MEMORY=buffers"));
  return {.buffer = location.buffer, .is_lasting = false, .contents = &allocation.contents};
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
  if (device.driver != Driver::Nvidia || x > kMaxGrid[1])
    return GridSize::Open;
  const auto threads = static_cast<unsigned>(shape.threads() + kWarpSize - 1) & ~(kWarpSize - 1);
  const size_t blocks_at_once = size_t{device.compute_units} * (kThreadsWithAllRegisters / threads);
  return size_t{x} * y * z <= blocks_at_once ? GridSize::Sparse : GridSize::Small;
}

/// All but the values of integers, which prepare() fills in for each launch.
void find_facts(const std::vector<Argument> &arguments, const std::vector<Binding> &bindings,
                Facts &facts) {
  facts.arguments.clear();
  for (size_t i = 0; i < arguments.size(); ++i) {
    std::optional<Fact> &fact = facts.arguments.emplace_back();
    if (arguments[i].is_fixable && bindings[i].contents && *bindings[i].contents)
      fact.emplace().contents = *bindings[i].contents;
    else if (arguments[i].is_read_only && !may_be_written(arguments, bindings, i))
      fact.emplace().bits = 1;
    else if (arguments[i].is_fixable && arguments[i].kind == ArgumentKind::Value)
      fact.emplace();
  }
}

void prepare_anew(Preparation &found, Context &context, Kernel &kernel, const Shape &shape,
                  void *const *values, TextureCopies &textures) {
  found.context = nullptr;
  found.has_offsets = false;
  found.bindings.clear();
  found.pointers.clear();
  bool is_lasting = true;
  for (const Argument &argument : kernel.description.arguments) {
    Binding binding =
        bind_pointer(context, found.pointers.emplace_back(pointer_for(argument, values)));
    if (argument.kind == ArgumentKind::Variable) {
      Variable &variable = kernel.module.variables[argument.variable];
      binding = variable.is_start_of_textures
                    ? Binding{.buffer = textures.fill(), .is_lasting = false}
                    : bind_variable(context, variable);
    }
    found.has_offsets |= binding.offset != 0;
    is_lasting &= binding.is_lasting;
    found.bindings.push_back(binding);
  }
  const bool has_warps_in_rows =
      shape.block[0] % kWarpSize == 0 || shape.block[0] == shape.threads();
  found.form = &context.programs.get(kernel, {found.has_offsets, has_warps_in_rows});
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
    prepare_anew(*kernel.preparation, stream.context, kernel, shape, values, textures);
  }
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i].is_fixable && arguments[i].kind == ArgumentKind::Value)
      kernel.preparation->facts.arguments[i]->bits =
          bits_of(values[arguments[i].parameter],
                  kernel.description.parameters[arguments[i].parameter].size);
  if (kernel.reaches_any_memory())
    runtime().memory.lend_managed(stream.context);
  return *kernel.preparation;
}

}  // namespace cutocl::runtime
