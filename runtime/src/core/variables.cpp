// Allocates and initialises module variables.
#include "core/variables.h"

#include <algorithm>
#include <cstring>

#include "core/runtime.h"
#include "core/transfer.h"

namespace cutocl::runtime {
namespace {

/// The host holds the addresses of __managed__ variables, so all devices and resets share them.
using ManagedKey = std::pair<const Module *, std::string>;

std::map<ManagedKey, Allocation *> &managed_variables() {
  static auto &instance = *new std::map<ManagedKey, Allocation *>;
  return instance;
}

}  // namespace

Allocation &Variables::memory_of(Variable &variable) {
  const auto found = known_.find(&variable);
  return found != known_.end() ? *found->second : make(variable);
}

Allocation &Variables::make(Variable &variable) {
  const module::Variable &description = variable.description;
  Allocation *unshared = nullptr;
  Allocation *&shared =
      description.is_managed
          ? managed_variables()[{description.is_linked ? nullptr : &variable.module,
                                 description.symbol}]
      : description.is_linked ? linked_[description.symbol]
                              : unshared;
  if (shared)
    return *(known_[&variable] = shared);

  Variable &definition = runtime().modules.definition_of(variable);
  const MemoryKind kind = description.is_managed ? MemoryKind::Managed : MemoryKind::Device;
  Allocation &allocation = runtime().memory.allocate(
      context_, kind, std::max<size_t>(definition.description.size, 1), true);
  allocation.is_internal = true;
  allocation.is_permanent = description.is_managed;
  // Known before it is initialised, because variables may point to each other.
  known_[&variable] = shared = &allocation;
  try {
    initialize(allocation, definition);
  } catch (...) {
    known_.erase(&variable);
    shared = nullptr;
    runtime().memory.free(allocation);
    throw;
  }
  return allocation;
}

void Variables::initialize(const Allocation &allocation, Variable &definition) {
  std::vector<std::uint8_t> bytes = definition.description.initial_bytes;
  bytes.resize(allocation.size);
  for (const module::Relocation &relocation : definition.description.relocations) {
    const char *target =
        memory_of(definition.module.variables[relocation.variable]).address + relocation.addend;
    std::memcpy(&bytes[relocation.offset], &target, sizeof target);
  }
  if (allocation.kind == MemoryKind::Managed) {
    std::memcpy(allocation.address, bytes.data(), bytes.size());
    return;
  }
  CUTOCL_CALL(clEnqueueWriteBuffer, context_.service_queue, allocation.piece.block->buffer, CL_TRUE,
              0, bytes.size(), bytes.data(), 0, nullptr, nullptr);
  CUTOCL_CALL(clFinish, context_.service_queue);
}

void Variables::update(Variable &variable, Stream &stream) {
  const std::string_view current(static_cast<const char *>(variable.tracked_shadow),
                                 variable.description.size);
  if (uploaded_[&variable] == current)
    return;
  const Copy copy = {
      strided(memory_of(variable).address), strided(current.data()), {current.size(), 1, 1}};
  enqueue(stream, copy);
  uploaded_[&variable] = current;
}

void Variables::forget(const Module &module) {
  for (const Variable &variable : module.variables) {
    const auto known = known_.extract(&variable);
    uploaded_.erase(&variable);
    // The host may still hold the address of a managed one, and other modules a linked one.
    if (known && !variable.description.is_linked && !variable.description.is_managed)
      runtime().memory.free(*known.mapped());
    managed_variables().erase({&module, variable.description.symbol});
  }
}

}  // namespace cutocl::runtime
