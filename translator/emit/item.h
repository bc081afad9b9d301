// The things that an OpenCL C file is made of, each with the condition under which it is compiled.
#pragma once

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
  bool is_member = false;       // of another record, in which its tail is a gap
};

struct Enumeration {
  std::vector<ir::Constant *> enumerators;
};

struct Prototype {
  const ir::Function *function = nullptr;
};

/// The kernel that takes offsets in the place of this one, and calls it.
struct OffsetWrapper {
  const ir::Function *kernel = nullptr;
};

/// A function-like macro of the author's.
struct Macro {
  std::string name;
  std::string definition;  // what follows the name, with the marks of layout.h
};

/// Whole lines, as they are.
struct Lines {
  std::string text;
};

/// A Constant is a macro, and a Variable is a table.
using Definition = std::variant<const Chunk *, ir::Constant *, Enumeration, ir::Alias *,
                                RecordDeclaration, RecordDefinition, ir::Variable *, ir::Function *,
                                Prototype, OffsetWrapper, Macro, Lines>;

struct Item {
  Definition definition;
  Guard guard = Guard::always();
};

}  // namespace cutocl::emit
