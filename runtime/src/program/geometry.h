// Fits the blocks of a launch to a device's work-groups, as far as a form can.
#pragma once

#include "program/limits.h"

namespace cutocl::runtime {

struct Geometry {
  const module::Form *form = nullptr;
  std::array<unsigned, 3> group = {};  // the work-group's size
  bool is_spilled = false;             // shared memory is in the workspace, which is global
  unsigned lanes = 0;                  // the work-items that share each warp, if they can shuffle
  bool takes_address_table = false;    // straight after its own arguments
  unsigned images = 0;                 // that it takes in that place instead
  bool takes_locks = false;
  unsigned register_limit = 0;   // that keeps all blocks resident, or 0
  size_t added_stack_bytes = 0;  // in each thread, beyond what the description counts

  bool is_direct() const { return form->mapping == module::Mapping::Direct; }
  /// Whether the kernel takes a workspace, and the other arguments that come with it.
  bool is_derived() const { return form->mapping >= module::Mapping::Looped; }
};

/// Which of the device's limits keeps a block from being one work-group of the form; else empty.
/// `most_items` is the largest work-group that the kernel can have.
std::string excess_of(const Kernel &kernel, const module::Form &form, const Shape &shape,
                      const Device &device, size_t most_items);

/// A looped form shares each warp among so many `lanes`, unless that is 0.
Geometry geometry_of(const Kernel &kernel, const module::Form &form, const Shape &shape,
                     const Device &device, size_t most_items, unsigned lanes);

/// What tells the geometry to the source: options, and text to put before it.
std::string geometry_options(const Geometry &geometry, const Shape &shape);
std::string_view geometry_prologue(const Geometry &geometry);

/// The launch as the driver sees it, in work-groups. Not for a derived form.
Shape in_groups(const Geometry &geometry, const Shape &shape);

/// The size to give an argument that is local memory. It is 0 for any other, and for one that is
/// spilled, which takes a null buffer.
size_t argument_bytes(const module::Argument &argument, const Geometry &geometry,
                      const Device &device, const Shape &shape);

}  // namespace cutocl::runtime
