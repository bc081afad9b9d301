// A kernel on its way to a derived form, in which a work-item runs several threads.
//
// runtime/device/shares.cl says how the threads are shared out, and docs/formats.md what the host
// passes.
#pragma once

#include "ir/target.h"
#include "ir/walk.h"

#include <array>

namespace cutocl::passes::derived {

/// A finished kernel, and what its host must provide for each block.
struct Derived {
  ir::Function *kernel = nullptr;
  std::uint64_t shared_bytes = 0;  // before the dynamic ones, once they are spilled
  std::uint64_t frame_bytes = 0;   // that a waiting thread keeps
};

class Draft {
public:
  /// Copies `original`, and all that it calls, as `target` compiles them. No function of the module
  /// may be marked as a kernel, and only the copy is afterwards.
  Draft(ir::Module &module, const ir::Function &original, const ir::Target &target);

  /// The kernel's statements as one list, in terms of `row` and `column`, and with its shared
  /// variables taken out. Each thread has its own copy of a parameter that it may change.
  ir::Block take_body();

  /// The statements that find the indices and the shared memory of the block with this number. In
  /// a build that spills, that memory is in `slice`.
  ir::Block enter_block(const ir::Expr &number, const ir::Expr &slice);
  /// Runs `body` for each thread of the work-item. `hint` is a macro that precedes the loop.
  [[nodiscard]] ir::Stmt for_each_thread(ir::Block body, const char *hint) const;
  /// Sets the kernel's body, and gives the functions that it calls what they use of the position.
  Derived finish(ir::Block body);

  [[nodiscard]] ir::Expr rank() const;
  /// A new array with an element for each of the work-item's threads, and the running one's
  /// element.
  [[nodiscard]] ir::Variable &new_share(std::string name, ir::TypeRef element) const;
  [[nodiscard]] ir::Expr own_element(ir::Variable &share) const;
  /// The kernel's parameter for the warps' scratch memory, or null.
  [[nodiscard]] ir::Variable *scratch() const;

  ir::Module &module;
  ir::Function &kernel;
  ir::Variable &row, &column;
  // The parameters that follow the original's.
  ir::Variable &workspace, &slice_bytes, &state_offset, &first_block, &slice_count;
  const std::array<ir::Variable *, 3> grid;

private:
  void replace_position(ir::Expr &expr) const;
  void take_shared(ir::Block &flat);
  [[nodiscard]] ir::Variable *parameter_of(module::ArgumentKind kind) const;
  /// Where the dynamic shared memory starts in a slice.
  [[nodiscard]] std::uint64_t static_shared_bytes() const;

  const std::array<ir::Variable *, 3> block_;
  ir::Variable &turn_;              // the running thread's place in the work-item's share
  ir::Variable *shared_ = nullptr;  // points to a struct of all the static shared variables
};

/// A size that the host defines when it builds the kernel.
ir::Expr build_constant(const char *name);

}  // namespace cutocl::passes::derived
