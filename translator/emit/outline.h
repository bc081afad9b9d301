// Works out what the OpenCL C file holds: all that the kernels reach, in an order that C accepts,
// and the conditions under which each part is compiled.
#pragma once

#include "emit/aliasing.h"
#include "emit/extensions.h"
#include "emit/guard.h"
#include "emit/support_library.h"
#include "ir/ir.h"

#include <variant>

namespace cutocl::emit {

struct RecordDeclaration {
  ir::Record *record = nullptr;
};

struct RecordDefinition {
  ir::Record *record = nullptr;
  bool is_declared = false;     // a RecordDeclaration comes before it
  bool asserts_layout = false;  // the host shares it
};

struct Enumeration {
  std::vector<ir::Constant *> enumerators;
};

/// A Constant is a macro, and a Variable is a table.
using Definition =
    std::variant<const Chunk *, ir::Constant *, Enumeration, ir::Alias *, RecordDeclaration,
                 RecordDefinition, ir::Variable *, ir::Function *>;

struct Item {
  Definition definition;
  Guard guard = Guard::always();
};

struct Outline {
  std::vector<Item> items;
  std::vector<Extensions> kernel_extensions;  // in the order of ir::kernels
  Extensions required;                        // by every kernel, so that nothing is guarded by them
  Extensions optional;                        // all others that the file can use
  Aliasing aliasing;
};

/// The outline points into both arguments.
Outline make_outline(ir::Module &module, SupportLibrary &library);

/// The type's typedef, if that name still means this very type.
const ir::Alias *usable_alias(const ir::TypeRef &type);
/// The array's bound as the author wrote it, if OpenCL C can take it so.
const ir::Expr *usable_bound(const ir::TypeRef &array);

}  // namespace cutocl::emit
