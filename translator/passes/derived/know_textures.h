// Derives a kernel for a host that knows the textures of a launch when it builds it: their modes
// become macros, and a texture may be read through an image. docs/formats.md has the contract.
#pragma once

#include "ir/ir.h"

namespace cutocl::passes::derived {

struct KnownTextures {
  ir::Function *kernel = nullptr;  // null if it samples none that come with its arguments
  std::vector<module::Texture> textures;
};

/// The finished kernel stays as it is. Its copy takes one more parameter for each of `textures`.
KnownTextures know_textures(ir::Module &module, const ir::Function &kernel);

}  // namespace cutocl::passes::derived
