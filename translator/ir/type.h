// The IR's types: those of OpenCL C, laid out as CUDA lays them out.
#pragma once

#include "diagnostics/location.h"

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace cutocl::ir {

struct Expr;
struct Record;
struct Type;

/// Types are immutable and shared. Compare them with `same_type`, never by address.
using TypeRef = std::shared_ptr<const Type>;

enum class TypeKind : std::uint8_t {
  Void,
  Bool,
  Char,
  UChar,
  Short,
  UShort,
  Int,
  UInt,
  Long,
  ULong,
  Float,
  Double,
  Vector,   // a native OpenCL vector of `count` `element`s: 2 or 4, unless a port was edited
  Pointer,  // to `element` in `space`
  Array,    // of `count` `element`s; 0 if the bound is unknown
  Record,
};

/// Lowering leaves every pointer `Unknown`; address-space inference leaves none.
enum class Space : std::uint8_t { Unknown, Private, Global, Local, Constant };

/// Source comments with their delimiters, one line or block each.
struct Comments {
  std::vector<std::string> leading;
  std::string trailing;
  bool blank_line_before = false;
};

/// A typedef or an enumeration's name. Lowering gives none to a type that holds a pointer.
struct Alias {
  std::string name;
  TypeRef type;
  Comments comments;
  Location location;
};

struct Type {
  TypeKind kind = TypeKind::Void;
  bool is_const = false;  // an array's qualifiers stand on its element
  bool is_volatile = false;
  bool is_restrict = false;
  Space space = Space::Unknown;
  TypeRef element;
  std::uint64_t count = 0;
  Record *record = nullptr;
  // Spelling only; `same_type` ignores both.
  const Alias *alias = nullptr;
  std::shared_ptr<const Expr> written_count;  // an array's bound as the author wrote it
};

struct Field {
  std::string name;
  TypeRef type;
  std::uint64_t offset = 0;
  bool is_padding = false;  // holds no value, and has no operand in an Aggregate
  Comments comments;
};

/// A struct or union. Lowering adds the padding that makes C's layout rules yield each `offset`
/// and `size`, given `is_packed` and `alignment`. It has at least one field.
struct Record {
  std::string name;
  std::string surname;  // for the namer, if others have the same name
  std::vector<Field> fields;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  bool is_union = false;
  bool is_packed = false;
  bool is_anonymous = false;  // its fields were written as those of the record around it
  bool is_frame = false;      // its fields stand for variables, and nothing uses it as a whole
  Comments comments;
  Location location;
};

TypeRef scalar_type(TypeKind kind);
TypeRef integer_type(std::uint64_t bytes, bool is_signed);
TypeRef vector_of(TypeRef element, std::uint64_t count);
TypeRef pointer_to(TypeRef element, Space space = Space::Unknown);
TypeRef array_of(TypeRef element, std::uint64_t count);
TypeRef record_type(Record &record);

/// Qualifiers of the object itself; for an array, of its elements.
TypeRef with_qualifiers(const TypeRef &type, bool is_const, bool is_volatile);
TypeRef unqualified(const TypeRef &type);
TypeRef without_const(const TypeRef &type);
/// Without const and restrict, so that the variable may take any value.
TypeRef assignable(const TypeRef &type);
/// The first type under any arrays.
const TypeRef &innermost_element(const TypeRef &type);

inline bool is_void(const TypeRef &t) { return t->kind == TypeKind::Void; }
inline bool is_bool(const TypeRef &t) { return t->kind == TypeKind::Bool; }
inline bool is_pointer(const TypeRef &t) { return t->kind == TypeKind::Pointer; }
inline bool is_array(const TypeRef &t) { return t->kind == TypeKind::Array; }
inline bool is_record(const TypeRef &t) { return t->kind == TypeKind::Record; }
inline bool is_vector(const TypeRef &t) { return t->kind == TypeKind::Vector; }
/// Includes bool.
inline bool is_integer(const TypeRef &t) {
  return t->kind >= TypeKind::Bool && t->kind <= TypeKind::ULong;
}
inline bool is_real(const TypeRef &t) {
  return t->kind == TypeKind::Float || t->kind == TypeKind::Double;
}
inline bool is_double(const TypeRef &t) { return t->kind == TypeKind::Double; }
inline bool is_arithmetic(const TypeRef &t) { return is_integer(t) || is_real(t); }
bool is_signed(const TypeRef &type);

/// Ignores spelling and the outermost qualifiers, but not a pointee's qualifiers or space.
bool same_type(const TypeRef &a, const TypeRef &b);
/// Whether a value of the type holds a part of this kind, not counting what pointers lead to.
bool contains(const TypeRef &type, TypeKind kind);
std::uint64_t size_of(const TypeRef &type);
std::uint64_t alignment_of(const TypeRef &type);
/// OpenCL's name for a scalar or vector type, such as "uint" or "float4".
std::string builtin_type_name(const TypeRef &type);
/// "private", "global", "local" or "constant".
std::string space_name(Space space);

}  // namespace cutocl::ir
