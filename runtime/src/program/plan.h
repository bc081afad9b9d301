// Decides how a launch runs on a device: in which form, and built how. The runtime and Python both
// ask here. It calls no driver, so made-up devices can test it.
#pragma once

#include "program/call_stack.h"
#include "program/geometry.h"
#include "program/known_textures.h"
#include "program/probes.h"

namespace cutocl::runtime {

/// All about a launch, besides its kernel, that a plan depends on.
struct Request {
  Shape shape = {{1, 1, 1}, {1, 1, 1}};
  bool has_offsets = false;        // some pointer leads into the middle of its buffer
  bool has_addresses = false;      // device pointers are real addresses
  bool has_address_table = false;  // they are not, but the host can pass a table of them
  /// What the driver allows the kernel as built without a required size, once that is known.
  size_t kernel_block_limit = kMaxBlockSize;
  /// The same with a required size.
  size_t required_block_limit = kMaxBlockSize;
  size_t call_stack_bytes = kDefaultCallStackBytes;
  std::vector<TextureModes> textures;  // for each of the kernel's, if the host knows them
  bool wants_all_kernels = false;      // of the module, in one program
};

/// The program is `prologue` and then `source`, built with `options`.
struct Plan : Geometry {
  std::string_view source;
  std::string reason;  // why no earlier form fits, and what was added to this one
  std::string prologue, options;
  bool requires_block = false;  // the program serves blocks of this shape alone
};

bool takes_address_table(const module::Form &form);

/// Takes the first of the kernel's forms that fits. Fails, naming the kernel, the device and the
/// cause, if the launch exceeds a limit or no form fits.
Plan plan_launch(const Device &device, Findings &findings, const Kernel &kernel,
                 const Request &request);

}  // namespace cutocl::runtime
