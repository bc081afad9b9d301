// Answers where the bases of an object lie, and which of them overrides a virtual function.
#pragma once

#include <clang/AST/DeclCXX.h>

namespace cutocl::lower {

/// An object, or a base in one.
struct Subobject {
  const clang::CXXRecordDecl *complete = nullptr;  // decides where the virtual bases lie
  const clang::CXXRecordDecl *record = nullptr;
  std::int64_t offset = 0;

  auto operator<=>(const Subobject &) const = default;
  [[nodiscard]] bool is_complete() const { return record == complete; }
};

Subobject complete_object(const clang::CXXRecordDecl &record);
/// A direct or virtual base. `derived` is the object's class, as the unit of `base` declares it.
Subobject base_of(const Subobject &object, const clang::CXXRecordDecl &derived,
                  clang::QualType base, bool is_virtual);
/// The position of `base` among all virtual bases of `derived`.
size_t virtual_base_index(const clang::CXXRecordDecl &derived, clang::QualType base);
/// The object and all its bases, each after those that derive from it without `virtual`.
std::vector<Subobject> parts_of(const Subobject &object);
/// The parts that start with a class number. Of several that share one, the first.
std::vector<Subobject> numbered_parts(const Subobject &object);
/// What the object is taken for while its constructor or destructor runs. Only with virtual bases
/// does it matter what it is a part of.
Subobject on_its_own(const Subobject &object);

struct Overrider {
  const clang::CXXMethodDecl *method = nullptr;
  std::int64_t distance = 0;  // from the part that is called to the one that `method` takes
};

/// What a call of `method` on `part` of `object` runs.
Overrider final_overrider(const Subobject &object, const Subobject &part,
                          const clang::CXXMethodDecl &method);

}  // namespace cutocl::lower
