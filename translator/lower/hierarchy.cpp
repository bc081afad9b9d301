#include "lower/hierarchy.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {
namespace {

using namespace clang;

size_t position_of(CXXRecordDecl::base_class_const_range bases, QualType base) {
  return llvm::find_if(bases,
                       [&](const CXXBaseSpecifier &each) {
                         return declaresSameEntity(each.getType()->getAsCXXRecordDecl(),
                                                   base->getAsCXXRecordDecl());
                       }) -
         bases.begin();
}

Subobject step_to(const Subobject &object, const CXXBaseSpecifier &step) {
  const ASTContext &context = object.complete->getASTContext();
  const CXXRecordDecl *base = step.getType()->getAsCXXRecordDecl();
  const CharUnits offset =
      step.isVirtual() ? context.getASTRecordLayout(object.complete).getVBaseClassOffset(base)
                       : context.getASTRecordLayout(object.record).getBaseClassOffset(base);
  return {object.complete, base, offset.getQuantity() + (step.isVirtual() ? 0 : object.offset)};
}

void collect_parts(const Subobject &object, std::vector<Subobject> &parts) {
  parts.push_back(object);
  for (const CXXBaseSpecifier &base : object.record->bases())
    if (!base.isVirtual())
      collect_parts(step_to(object, base), parts);
}

}  // namespace

Subobject complete_object(const CXXRecordDecl &record) {
  return {record.getDefinition(), record.getDefinition(), 0};
}

size_t virtual_base_index(const CXXRecordDecl &derived, QualType base) {
  return position_of(derived.vbases(), base);
}

Subobject base_of(const Subobject &object, const CXXRecordDecl &derived, QualType base,
                  bool is_virtual) {
  return step_to(object, is_virtual
                             ? object.record->vbases_begin()[virtual_base_index(derived, base)]
                             : object.record->bases_begin()[position_of(derived.bases(), base)]);
}

std::vector<Subobject> parts_of(const Subobject &object) {
  std::vector<Subobject> parts;
  collect_parts(object, parts);
  for (const CXXBaseSpecifier &base : llvm::reverse(object.record->vbases()))
    collect_parts(step_to(object, base), parts);
  return parts;
}

std::vector<Subobject> numbered_parts(const Subobject &object) {
  std::vector<Subobject> numbered;
  for (const Subobject &part : parts_of(object))
    if (part.record->isDynamicClass() &&
        llvm::none_of(numbered, [&](const Subobject &each) { return each.offset == part.offset; }))
      numbered.push_back(part);
  return numbered;
}

Subobject on_its_own(const Subobject &object) {
  return object.record->getNumVBases() == 0 ? complete_object(*object.record) : object;
}

Overrider final_overrider(const Subobject &object, const Subobject &part,
                          const CXXMethodDecl &method) {
  // C++ requires that one candidate holds all the others, so that one has the most parts.
  Overrider found;
  size_t most_parts = 0;
  for (const Subobject &candidate : parts_of(object)) {
    const std::vector<Subobject> held = parts_of(candidate);
    if (held.size() <= most_parts || !llvm::is_contained(held, part))
      continue;
    if (const CXXMethodDecl *own = method.getCorrespondingMethodDeclaredInClass(candidate.record)) {
      found = {own, candidate.offset - part.offset};
      most_parts = held.size();
    }
  }
  return found;
}

}  // namespace cutocl::lower
