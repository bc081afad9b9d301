// Binds a launch's arguments, and notes what is true of them.
#include "launch/preparation.h"

#include <cutocl/grid.h>

#include <algorithm>

#include "program/pack.h"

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

/// Whether the kernel may write to the buffer, through any argument.
bool may_write_to(cl_mem buffer, const std::vector<Binding> &bindings) {
  return std::ranges::any_of(bindings, [&](const Binding &each) {
    return each.is_written && (each.is_unknown || (each.buffer && each.buffer == buffer));
  });
}

/// All but the values of integers, which prepare() fills in for each launch.
void find_facts(size_t arguments, const std::vector<Binding> &bindings, Facts &facts) {
  const auto writes = [](const Binding &each) {
    return each.is_written && (each.buffer || each.is_unknown);
  };
  facts.arguments.assign(arguments, std::nullopt);
  for (const Binding &own : bindings)
    if (!own.is_written && !(own.is_unknown ? std::ranges::any_of(bindings, writes)
                                            : may_write_to(own.buffer, bindings)))
      facts.arguments[own.position] = 1;
}

/// Whether all its buffers can go as addresses, and a pack saves time.
bool suits_pack(const module::Kernel &kernel, const Preparation &prepared) {
  size_t buffers = 0;
  for (const Binding &each : prepared.bindings)
    if (goes_in_pack(kernel.arguments[each.position]) && (each.buffer || each.address)) {
      if (each.buffer_address == 0)
        return false;
      ++buffers;
    }
  return !prepared.form->geometry.takes_locks &&
         is_worth_packing(kernel, buffers, prepared.has_offsets);
}

/// Whether it has constants, whose contents are all known and fit among its parameters.
bool suits_constant_values(const Kernel &kernel, const std::vector<Binding> &bindings) {
  constexpr size_t kParameterBytes = 4352, kBytesForArgument = 32;
  const std::vector<Argument> &arguments = kernel.description.arguments;
  size_t constant_bytes = 0, other_bytes = kBytesForArgument * arguments.size();
  for (const Binding &each : bindings)
    if (const module::Variable *constant = kernel.constant_for(arguments[each.position])) {
      if (!each.contents || each.contents->size() != constant->size)
        return false;
      constant_bytes += constant->size;
    }
  if (constant_bytes == 0)
    return false;
  for (const module::Parameter &parameter : kernel.description.parameters)
    other_bytes += parameter.size;
  return constant_bytes + other_bytes <= kParameterBytes;
}

std::optional<Fact> integer_fact(const module::Kernel &kernel, const Argument &argument,
                                 void *const *values) {
  const size_t size = kernel.parameters[argument.parameter].size;
  const std::uint64_t bits = bits_of(values[argument.parameter], size);
  return may_be_fact(argument, bits, size) ? std::optional(bits) : std::nullopt;
}

}  // namespace

Binding Preparer::bind_pointer(Stream &stream, const void *pointer, Access access, bool by_address,
                               std::vector<Allocation *> *unchecked) {
  if (!pointer)
    return {};
  // CUDA takes any pointer, and faults only if the kernel follows it out of all allocations.
  Allocation *allocation = memory_.find_nearest(pointer, heap_);
  const char *byte = static_cast<const char *>(pointer);
  const bool is_outside =
      !allocation || !(allocation->contains(byte) || allocation->contains(byte - 1));
  if (is_outside && memory_.allocator->takes_any_address(stream.context.device))
    return {.address = pointer, .is_unknown = true};
  if (!allocation)
    return {.is_unknown = true};
  if (by_address && !is_outside && memory_.lending.lend_by_address(*allocation, heap_))
    return {.address = pointer, .is_unknown = true, .is_lasting = false};
  const Location location =
      memory_.lending.lend(*allocation, pointer, heap_, stream, access, unchecked);
  const bool is_device = allocation->kind == MemoryKind::Device;
  Binding binding = {.buffer = location.buffer,
                     .offset = location.offset,
                     .place = location.offset,
                     .buffer_address = location.buffer_address,
                     .is_unknown = is_outside,
                     .writes_host = !is_device && !location.mirror && access == Access::Write,
                     .mirror = location.mirror,
                     .is_unchecked = location.is_unchecked,
                     .is_lasting = is_device && !is_outside && !location.mirror};
  if (location.is_real_address) {  // a driver refuses an address outside its allocations
    binding.address = is_outside ? allocation->address : pointer;
    binding.offset = byte - static_cast<const char *>(binding.address);
  }
  return binding;
}

Binding Preparer::bind_variable(Stream &stream, Variable &variable, const Shape &shape) {
  if (variable.is_grid && shape.is_cooperative()) {
    cl_uint word = CUTOCL_GRID_IS_COOPERATIVE;
    if (!cooperative_grid_)
      cooperative_grid_ = buffer_of(stream.context, &word, sizeof word);
    return {.buffer = cooperative_grid_};
  }
  if (variable.is_fault_record)
    return {.buffer = stream.monitor.faults->watch(stream.context), .is_lasting = false};
  if (variable.is_print_log)
    return {.buffer = heap_.streams.printing.log_for(stream), .is_lasting = false};
  if (variable.is_launch_queue)
    return {.buffer = stream.launch_queue, .is_lasting = false, .is_transient = true};
  Allocation &allocation = variables_.memory_of(variable);
  const Access access = variable.description.is_constant ? Access::Read : Access::Write;
  const Location location =
      memory_.lending.lend(allocation, allocation.address, heap_, stream, access);
  if (location.offset != 0)
    fail(cudaErrorNotSupported, concat("device ", heap_.ordinal(), " cannot share '",
                                       variable.description.name, "'; set CUTOCL_MEMORY=buffers"));
  return {.buffer = location.buffer,
          .writes_host = allocation.kind != MemoryKind::Device && !location.mirror,
          .mirror = location.mirror,
          .variable = allocation.address,
          .contents = allocation.contents.are_current ? &allocation.contents.bytes : nullptr,
          .is_lasting = false};
}

Binding Preparer::bind_variable(Stream &stream, Variable &variable, const Shape &shape,
                                LaunchTextures &textures) {
  const auto transient = [](cl_mem buffer) {
    return Binding{.buffer = buffer, .is_lasting = false, .is_transient = true};
  };
  if (variable.is_start_of_textures)
    return transient(textures.start());
  if (variable.reference && textures.takes_snapshots())
    return transient(textures.snapshot(variables_.reference_of(variable)));
  return bind_variable(stream, variable, shape);
}

void Preparer::lend_variables(Stream &stream, Kernel &kernel) {
  for (const Argument &argument : kernel.description.arguments)
    if (argument.kind == ArgumentKind::Variable &&
        !kernel.module.variables[argument.variable].is_start_of_textures)
      bind_variable(stream, kernel.module.variables[argument.variable], {});
}

void Preparer::prepare_anew(Preparation &found, Stream &stream, Kernel &kernel, const Shape &shape,
                            void *const *values, LaunchTextures &textures, bool may_be_held) {
  found.is_lasting = found.has_offsets = found.has_addresses = false;
  found.bindings.clear();
  found.unchecked.clear();
  bool is_lasting = true, writes_mirror = false;
  const bool is_trusted = kernel.module.is_unedited();
  // The table then gives the kernel its pointers, and knows of buffers alone.
  const bool has_table = needs_address_table(kernel);
  const bool goes_by_address =
      !has_table && (kernel.description.meets_host || kernel.description.follows_stored_pointers);
  const std::vector<Argument> &arguments = kernel.description.arguments;
  for (size_t position = 0; position < arguments.size(); ++position) {
    const Argument &argument = arguments[position];
    if (argument.kind == ArgumentKind::Value)
      continue;
    const void *pointer = pointer_for(argument, values);
    const bool is_written = !(is_trusted && argument.is_read_only);
    Binding &binding = found.bindings.emplace_back(
        argument.kind == ArgumentKind::Variable
            ? bind_variable(stream, kernel.module.variables[argument.variable], shape, textures)
            : bind_pointer(stream, pointer, is_written ? Access::Write : Access::Read,
                           goes_by_address, may_be_held ? &found.unchecked : nullptr));
    binding.position = position;
    binding.pointer = pointer;
    binding.is_written = is_written;
    const bool is_null = argument.kind == ArgumentKind::Pointer && !pointer;
    // Without hooks, only the form with offsets guards against such a driver. An edit may have
    // spoilt that form, so it is then taken only for null.
    const bool needs_guard = stream.context.device.quirks.loads_for_no_thread &&
                             (is_trusted ? !kernel.module.description.has_hooks : is_null);
    found.has_offsets |= binding.offset != 0 || needs_guard;
    found.has_addresses |= binding.address != nullptr;
    is_lasting &= binding.is_lasting;
    writes_mirror |= binding.mirror && is_written;
  }
  // A kernel that writes to the host alone may be there to say that earlier ones are done.
  if (std::ranges::any_of(found.bindings, &Binding::writes_host) && !writes_mirror)
    memory_.lending.publish(stream);
  Request request = {shape, found.has_offsets, found.has_addresses};
  if (!kernel.description.textures.empty() && !has_table) {
    KnownTextures known = images.find(stream, kernel, shape, values);
    request.textures = std::move(known.modes);
    found.images = std::move(known.images);
  }
  found.form = &form_of(kernel, request);
  // These facts take a work-group for a block.
  const bool is_direct = found.form->geometry.is_direct();
  found.facts.block = is_direct ? shape.block : Facts().block;
  found.facts.grid = is_direct ? size_of_grid(shape, stream.context.device) : GridSize::Open;
  found.facts.is_packed = is_direct && !has_table &&
                          stream.context.device.quirks.keeps_buffers_in_place &&
                          suits_pack(kernel.description, found);
  found.facts.has_constant_values =
      is_direct && !has_table && suits_constant_values(kernel, found.bindings);
  find_facts(arguments.size(), found.bindings, found.facts);

  found.is_lasting = is_lasting;
  found.memory_epoch = memory_.epoch();
  found.shape = shape;
}

/// The copy may wait without the mutex, so this comes before a kernel's preparation is touched.
void Preparer::update_references(Stream &stream, Kernel &kernel, LaunchTextures &textures) {
  for (const Argument &argument : kernel.description.arguments)
    if (argument.kind == ArgumentKind::Variable &&
        kernel.module.variables[argument.variable].reference)
      variables_.update(kernel.module.variables[argument.variable], stream, textures);
}

bool Preparer::needs_address_table(const Kernel &kernel) {
  if (!kernel.description.follows_stored_pointers)
    return false;
  // A GPU has its own address for registered memory.
  const Device &device = heap_.context.device;
  return !memory_.allocator->has_storable_pointers() ||
         (!device.is_cpu() && !device.quirks.reaches_pinned_addresses &&
          !memory_.registered().empty() &&
          std::ranges::any_of(kernel.description.forms, takes_address_table) &&
          kernel.module.is_unedited());
}

Request Preparer::completed(const Kernel &kernel, Request request) {
  // Asking chooses the allocator, which should wait for modules that are yet to be loaded.
  request.has_addresses |=
      kernel.reaches_any_memory() && memory_.allocator->has_storable_pointers();
  request.has_address_table = needs_address_table(kernel);
  request.has_addresses &= !request.has_address_table;
  return request;
}

KernelForm &Preparer::form_of(const Kernel &kernel, const Request &request) {
  return programs_.get(kernel, completed(kernel, request));
}

KernelForm *Preparer::direct_form_of(const Kernel &kernel) {
  return programs_.plan(kernel, completed(kernel, {})).is_direct() ? &form_of(kernel, {}) : nullptr;
}

void Preparer::forget(const Kernel &kernel) {
  if (kernel.number < last_.size())
    last_[kernel.number].reset();
}

const Preparation &Preparer::prepare(Stream &stream, Kernel &kernel, const Shape &shape,
                                     void *const *values, LaunchTextures &textures,
                                     bool may_be_held) {
  const std::vector<Argument> &arguments = kernel.description.arguments;
  // Registered memory that is reached by address must hold what was written to its mirror.
  if ((kernel.description.meets_host || kernel.description.follows_stored_pointers) &&
      heap_.context.device.quirks.reaches_pinned_addresses && !memory_.registered().empty())
    memory_.lending.publish(stream);
  Preparation *last = with_shape(kernel, shape);
  const bool is_repeated = last && std::ranges::all_of(last->bindings, [&](const Binding &each) {
                             return each.pointer == pointer_for(arguments[each.position], values);
                           });
  if (!is_repeated) {
    if (!textures.takes_snapshots())
      update_references(stream, kernel, textures);
    last_.resize(std::max(last_.size(), kernel.number + 1));
    if (!last_[kernel.number])
      last_[kernel.number] = std::make_unique<Preparation>();
    last = last_[kernel.number].get();
    prepare_anew(*last, stream, kernel, shape, values, textures, may_be_held);
  }
  Preparation &prepared = *last;
  for (size_t i = 0; i < arguments.size(); ++i)
    if (arguments[i].is_mode)
      prepared.facts.arguments[i] = integer_fact(kernel.description, arguments[i], values);
  if (kernel.reaches_any_memory() ||
      (!is_repeated && std::ranges::any_of(prepared.bindings, &Binding::is_unknown)))
    for (Allocation *mirror : memory_.mirrored())
      if (mirror->owner == &heap_)
        memory_.lending.lend(*mirror, mirror->address, heap_, stream, Access::Write);
  if (kernel.description.follows_stored_pointers && !prepared.form->geometry.takes_address_table)
    for (Allocation *registered : memory_.registered())
      memory_.lending.lend_by_address(*registered, heap_);
  images.note_launch(stream, [&](cl_mem buffer) {
    return kernel.description.follows_stored_pointers || kernel.uses_launch_queue ||
           may_write_to(buffer, prepared.bindings);
  });
  return prepared;
}

}  // namespace cutocl::runtime
