#include "ir/type.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cutocl::ir {
namespace {

struct ScalarInfo {
  const char *name;
  std::uint64_t size;
  bool is_signed;
};

constexpr std::array<ScalarInfo, 12> kScalars = {{
    {"void", 1, false},
    {"bool", 1, false},
    {"char", 1, true},
    {"uchar", 1, false},
    {"short", 2, true},
    {"ushort", 2, false},
    {"int", 4, true},
    {"uint", 4, false},
    {"long", 8, true},
    {"ulong", 8, false},
    {"float", 4, true},
    {"double", 8, true},
}};
constexpr std::uint64_t kPointerSize = 8;

const ScalarInfo &info(TypeKind kind) { return kScalars.at(static_cast<size_t>(kind)); }

TypeRef share(Type type) { return std::make_shared<const Type>(std::move(type)); }

}  // namespace

TypeRef scalar_type(TypeKind kind) {
  static const auto types = [] {
    std::array<TypeRef, kScalars.size()> all;
    for (size_t i = 0; i < all.size(); ++i)
      all[i] = share({.kind = static_cast<TypeKind>(i)});
    return all;
  }();
  return types.at(static_cast<size_t>(kind));
}

TypeRef integer_type(std::uint64_t bytes, bool is_signed) {
  using enum TypeKind;
  for (const TypeKind kind : {Char, UChar, Short, UShort, Int, UInt})
    if (info(kind).size >= bytes && info(kind).is_signed == is_signed)
      return scalar_type(kind);
  return scalar_type(is_signed ? Long : ULong);
}

TypeRef vector_of(TypeRef element, std::uint64_t count) {
  return share({.kind = TypeKind::Vector, .element = std::move(element), .count = count});
}

TypeRef pointer_to(TypeRef element, Space space) {
  return share({.kind = TypeKind::Pointer, .space = space, .element = std::move(element)});
}

TypeRef array_of(TypeRef element, std::uint64_t count) {
  return share({.kind = TypeKind::Array, .element = std::move(element), .count = count});
}

TypeRef record_type(Record &record) { return share({.kind = TypeKind::Record, .record = &record}); }

TypeRef with_qualifiers(const TypeRef &type, bool is_const, bool is_volatile) {
  const Type &inner = *innermost_element(type);
  if (inner.is_const == is_const && inner.is_volatile == is_volatile)
    return type;
  Type copy = *type;
  if (is_array(type)) {
    copy.element = with_qualifiers(type->element, is_const, is_volatile);
    copy.alias = nullptr;
  } else {
    copy.is_const = is_const;
    copy.is_volatile = is_volatile;
  }
  return share(std::move(copy));
}

TypeRef unqualified(const TypeRef &type) {
  if (!type->is_restrict)
    return with_qualifiers(type, false, false);
  return pointer_to(type->element, type->space);
}

TypeRef without_const(const TypeRef &type) {
  return with_qualifiers(type, false, innermost_element(type)->is_volatile);
}

TypeRef assignable(const TypeRef &type) {
  Type plain = *without_const(type);
  plain.is_restrict = false;
  return std::make_shared<const Type>(std::move(plain));
}

const TypeRef &innermost_element(const TypeRef &type) {
  return is_array(type) ? innermost_element(type->element) : type;
}

bool is_signed(const TypeRef &type) { return is_arithmetic(type) && info(type->kind).is_signed; }

bool same_type(const TypeRef &a, const TypeRef &b) {
  if (a->kind != b->kind || a->count != b->count || a->record != b->record || a->space != b->space)
    return false;
  if (is_pointer(a)) {
    const Type &x = *innermost_element(a->element);
    const Type &y = *innermost_element(b->element);
    if (x.is_const != y.is_const || x.is_volatile != y.is_volatile)
      return false;
  }
  return !a->element || same_type(a->element, b->element);
}

bool contains(const TypeRef &type, TypeKind kind) {
  if (type->kind == kind)
    return true;
  if (is_record(type))
    return std::ranges::any_of(type->record->fields,
                               [&](const Field &field) { return contains(field.type, kind); });
  return (is_array(type) || is_vector(type)) && contains(type->element, kind);
}

std::uint64_t size_of(const TypeRef &type) {
  if (is_array(type) || is_vector(type))
    return (is_array(type) ? type->count : std::bit_ceil(type->count)) * size_of(type->element);
  if (is_record(type))
    return type->record->size;
  return is_pointer(type) ? kPointerSize : info(type->kind).size;
}

std::uint64_t alignment_of(const TypeRef &type) {
  if (is_array(type))
    return alignment_of(type->element);
  return is_record(type) ? type->record->alignment : size_of(type);
}

std::string builtin_type_name(const TypeRef &type) {
  if (is_vector(type))
    return builtin_type_name(type->element) + std::to_string(type->count);
  return info(type->kind).name;
}

std::string space_name(Space space) {
  constexpr std::array kNames = {"unknown", "private", "global", "local", "constant"};
  return kNames.at(static_cast<size_t>(space));
}

}  // namespace cutocl::ir
