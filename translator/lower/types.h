// Lowers C++ types, and lays classes out as C structs with the same bytes.
#pragma once

#include "ir/ir.h"
#include "lower/program.h"

#include <clang/AST/Type.h>
#include <llvm/ADT/DenseMap.h>

#include <deque>

namespace cutocl::lower {

/// Where a C++ field or base lives in its struct.
struct Slot {
  enum class Kind : std::uint8_t {
    Member,   // field `index`
    Overlay,  // at `offset`, in bytes that it shares: an empty class, or a base with reused padding
    Bits,     // a bit-field at bit `offset`, in the integer fields from `index` on
  };
  Kind kind = Kind::Overlay;
  unsigned index = 0;
  std::uint64_t offset = 0;
};

struct Layout {
  ir::Record *record = nullptr;
  std::vector<Slot> fields;         // by FieldDecl::getFieldIndex
  std::vector<Slot> bases;          // in the order of declaration
  std::vector<Slot> virtual_bases;  // direct or not, where they lie in a complete object
};

class Types {
public:
  Types(ir::Module &module, Program &program, const clang::ASTContext &context)
      : module_(module), program_(program), context_(context) {}

  /// A reference becomes a pointer. Refuses a type that OpenCL C cannot express.
  ir::TypeRef lower(clang::QualType type);
  /// Null if the type is not supported.
  ir::TypeRef try_lower(clang::QualType type);
  /// Not for a class that is a native vector.
  const Layout &layout(const clang::RecordDecl &record);
  const ir::Alias *enumeration(const clang::EnumDecl &decl);

  /// Whether a prvalue of the type may be copied freely, so that it can be a C value.
  static bool is_value(clang::QualType type);
  static bool is_empty(clang::QualType type);
  static bool holds_pointer(clang::QualType type);
  static bool holds_data_member_pointer(clang::QualType type);
  /// Whether a derived class may keep its own members in this one's tail padding.
  static bool lends_padding(clang::QualType type);

private:
  ir::TypeRef lower_unqualified(const clang::Type &type);
  ir::TypeRef lower_builtin(const clang::BuiltinType &type);
  ir::TypeRef lower_class(const clang::RecordDecl &record);
  ir::TypeRef lower_typedef(const clang::TypedefNameDecl &decl);
  ir::TypeRef lower_complex(clang::QualType part);
  ir::TypeRef member_function_pointer();
  void lay_out(const clang::RecordDecl &decl, Layout &layout);

  friend class RecordBuilder;

  ir::Module &module_;
  Program &program_;
  const clang::ASTContext &context_;
  std::deque<Layout> layouts_;
  llvm::DenseMap<const clang::Decl *, Layout *> layout_of_;
  llvm::StringMap<Layout *> layout_named_;  // so that units agree on a class
  llvm::DenseMap<const clang::Decl *, const ir::Alias *> aliases_;
  ir::Record *member_function_ = nullptr;
  llvm::StringMap<ir::Record *> complex_records_;
};

}  // namespace cutocl::lower
