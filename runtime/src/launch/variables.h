// The memory of __device__, __constant__ and __managed__ variables on one device.
#pragma once

#include <map>
#include <unordered_map>

#include "launch/device_heap.h"
#include "launch/launch_textures.h"
#include "program/module.h"

namespace cutocl::runtime {

/// The host holds the addresses of __managed__ variables, so all devices and resets share them.
/// The key is the module, or null for a linked variable, and the symbol.
using ManagedVariables = std::map<std::pair<const Module *, std::string>, Allocation *>;

class Variables {
public:
  Variables(Heap &heap, Memory &memory, Modules &modules, ManagedVariables &managed)
      : device_heap(heap, memory), heap_(heap), memory_(memory), modules_(modules),
        managed_(managed) {}

  /// The variable's memory, made and given its initial value on first use.
  Allocation &memory_of(Variable &variable);
  /// Sets the memory that a texture reference reads.
  void bind(const Variable &variable, const cutoclTexture &texture) {
    bindings_[&variable].wanted = texture;
  }
  /// A texture reference as the host has set and bound it.
  textureReference reference_of(const Variable &variable);
  /// Copies a texture reference to the device if the host has changed it.
  void update(Variable &variable, Stream &stream, LaunchTextures &textures);
  /// Frees the variables of a module that is being unloaded.
  void forget(const Module &module);

  DeviceHeap device_heap;  // a variable that all modules share

private:
  struct Binding {
    cutoclTexture wanted = {}, uploaded = {};
  };

  Allocation &make(Variable &variable);
  void initialize(Allocation &allocation, Variable &definition);

  Heap &heap_;
  Memory &memory_;
  Modules &modules_;
  ManagedVariables &managed_;
  std::unordered_map<const Variable *, Allocation *> known_;
  std::map<std::string, Allocation *> linked_;
  std::unordered_map<const Variable *, Binding> bindings_;
};

}  // namespace cutocl::runtime
