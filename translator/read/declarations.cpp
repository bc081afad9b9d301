// Reads types, variables and the heads of functions.
#include "read/reader.h"

#include <clang/AST/Attr.h>
#include <clang/AST/RecordLayout.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cutocl::read {

using namespace clang;

ir::Space space_of(QualType type) {
  switch (type.getAddressSpace()) {
  case LangAS::opencl_global:
    return ir::Space::Global;
  case LangAS::opencl_local:
    return ir::Space::Local;
  case LangAS::opencl_constant:
    return ir::Space::Constant;
  default:
    return ir::Space::Private;
  }
}

ir::TypeRef Reader::type(QualType given, SourceLocation place) {
  const ASTContext &context = source_.context();
  const QualType own = given.getCanonicalType();
  if (const ArrayType *array = context.getAsArrayType(own)) {
    const auto *sized = llvm::dyn_cast<ConstantArrayType>(array);
    return ir::array_of(type(array->getElementType(), place), sized ? sized->getZExtSize() : 0);
  }
  ir::TypeRef plain;
  if (own->isVoidType() || own->isBooleanType())
    plain = ir::scalar_type(own->isVoidType() ? ir::TypeKind::Void : ir::TypeKind::Bool);
  else if (own->isIntegerType() && context.getTypeSize(own) <= 64)
    plain =
        ir::integer_type(context.getTypeSizeInChars(own).getQuantity(), own->isSignedIntegerType());
  else if (own->isFloat32Type() || own->isDoubleType())
    plain = ir::scalar_type(own->isDoubleType() ? ir::TypeKind::Double : ir::TypeKind::Float);
  else if (const auto *vector = own->getAs<VectorType>())
    plain = ir::vector_of(type(vector->getElementType(), place), vector->getNumElements());
  else if (own->isPointerType())
    plain = ir::pointer_to(type(own->getPointeeType(), place), space_of(own->getPointeeType()));
  else if (const RecordDecl *fields = own->getAsRecordDecl())
    plain = ir::record_type(record(*fields));
  else
    source_.give_up(place, "the type '" + own.getUnqualifiedType().getAsString() + "'");
  ir::Type result = *plain;
  result.is_const = own.isConstQualified();
  result.is_volatile = own.isVolatileQualified();
  result.is_restrict = own.isRestrictQualified();
  return std::make_shared<const ir::Type>(std::move(result));
}

ir::TypeRef Reader::type_of(const Expr &expr) {
  return ir::unqualified(type(expr.getType(), expr.getExprLoc()));
}

ir::TypeRef Reader::declared_type(const DeclaratorDecl &decl) {
  ir::Type result = *type(decl.getType(), decl.getLocation());
  const auto array = decl.getTypeSourceInfo() != nullptr
                         ? decl.getTypeSourceInfo()->getTypeLoc().getAsAdjusted<ArrayTypeLoc>()
                         : ArrayTypeLoc();
  const Expr *bound = array && result.kind == ir::TypeKind::Array ? array.getSizeExpr() : nullptr;
  if (bound != nullptr && !source_.use_of(kStackDepth, bound->getBeginLoc()).empty()) {
    result.written_count = std::make_shared<const ir::Expr>(value(*bound));
    if (ir::is_record(result.element))
      result.element->record->is_frame = true;
  }
  return std::make_shared<const ir::Type>(std::move(result));
}

ir::Record &Reader::record(const RecordDecl &declaration) {
  const RecordDecl *decl = declaration.getDefinition();
  const auto [known, is_new] = records_.try_emplace(declaration.getCanonicalDecl());
  if (!is_new)
    return *known->second;
  if (decl == nullptr || decl->field_empty())
    source_.give_up(declaration.getLocation(), "a struct without fields");
  const TypedefNameDecl *alias = decl->getTypedefNameForAnonDecl();
  const ASTRecordLayout &layout = source_.context().getASTRecordLayout(decl);
  ir::Record &result = *(known->second = &module_.add(ir::Record{
                             .name = (alias ? alias->getName() : decl->getName()).str(),
                             .size = static_cast<std::uint64_t>(layout.getSize().getQuantity()),
                             .alignment = layout.getAlignment().getAsAlign().value(),
                             .is_union = decl->isUnion(),
                             .is_packed = decl->hasAttr<PackedAttr>(),
                             .location = source_.locate(decl->getLocation())}));
  std::uint64_t end = 0;
  for (const FieldDecl *field : decl->fields()) {
    const ir::Field own = {field->getName().str(), declared_type(*field),
                           layout.getFieldOffset(field->getFieldIndex()) / 8};
    if (own.offset != llvm::alignTo(end, result.is_packed ? 1 : ir::alignment_of(own.type)))
      source_.give_up(field->getLocation(), "an attribute that moves a field");
    end = result.is_union ? 0 : own.offset + ir::size_of(own.type);
    result.fields.push_back(own);
  }
  return result;
}

ir::Variable &Reader::variable(const VarDecl &declaration) {
  if (ir::Variable *known = variables_.lookup(declaration.getCanonicalDecl()))
    return *known;
  const VarDecl &decl = declaration.getDefinition() ? *declaration.getDefinition() : declaration;
  ir::Variable &result = module_.add(ir::Variable{.name = decl.getName().str(),
                                                  .type = declared_type(decl),
                                                  .alignment = decl.getMaxAlignment() / 8,
                                                  .location = source_.locate(decl.getLocation())});
  variables_[declaration.getCanonicalDecl()] = &result;
  const ir::Space space = space_of(source_.context().getBaseElementType(decl.getType()));
  if (space == ir::Space::Private)
    return result;
  result.space = space;
  result.storage = space == ir::Space::Local ? ir::Storage::Shared : ir::Storage::Table;
  if (result.storage == ir::Storage::Table && decl.getInit() == nullptr)
    source_.give_up(decl.getLocation(), "a constant without a value");
  if (result.storage == ir::Storage::Table)
    result.initializer = value_as(*decl.getInit(), result.type);
  return result;
}

ir::Function &Reader::function(const FunctionDecl &declaration, bool is_kernel) {
  ir::Function *&known = functions_[{declaration.getCanonicalDecl(), is_kernel}];
  if (known != nullptr)
    return *known;
  const FunctionDecl &decl = *declaration.getDefinition();
  ir::Function &result =
      *(known = &module_.add(ir::Function{
            .name = decl.getName().str(),
            .source_name = decl.getName().str(),
            .result = ir::unqualified(type(decl.getReturnType(), decl.getLocation())),
            .is_kernel = is_kernel,
            .is_noinline = !is_kernel && decl.hasAttr<NoInlineAttr>(),
            .is_forceinline = decl.isInlineSpecified() || decl.hasAttr<AlwaysInlineAttr>(),
            .location = source_.locate(decl.getLocation())}));
  ir::Block temporaries;
  const llvm::SaveAndRestore outer_function(function_, &result);
  const llvm::SaveAndRestore outer_temporaries(temporaries_, &temporaries);
  for (const ParmVarDecl *parameter : decl.parameters()) {
    variables_.erase(parameter);
    result.parameters.push_back(&variable(*parameter));
  }
  ir::Block body = block(decl.getBody());
  result.body = std::move(temporaries);
  ir::append(result.body, std::move(body));
  return result;
}

}  // namespace cutocl::read
