// The memory of __device__, __constant__ and __managed__ variables on one device.
#pragma once

#include <map>
#include <unordered_map>

#include "memory/memory.h"
#include "program/module.h"

namespace cutocl::runtime {

class TextureCopies;

class Variables {
public:
  explicit Variables(Context &context) : context_(context) {}

  /// The variable's memory, made and given its initial value on first use.
  Allocation &memory_of(Variable &variable);
  /// Sets the memory that a texture reference reads.
  void bind(const Variable &variable, const cutoclTexture &texture) {
    bindings_[&variable].wanted = texture;
  }
  /// Copies a texture reference to the device if the host has changed it.
  void update(Variable &variable, Stream &stream, TextureCopies &copies);
  /// Frees the variables of a module that is being unloaded.
  void forget(const Module &module);

private:
  struct Binding {
    cutoclTexture wanted = {}, uploaded = {};
  };

  Allocation &make(Variable &variable);
  void initialize(Allocation &allocation, Variable &definition);

  Context &context_;
  std::unordered_map<const Variable *, Allocation *> known_;
  std::map<std::string, Allocation *> linked_;
  std::unordered_map<const Variable *, Binding> bindings_;
};

}  // namespace cutocl::runtime
