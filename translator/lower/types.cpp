#include "lower/types.h"

#include "lower/marks.h"
#include "lower/names.h"
#include "lower/wide.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/RecordLayout.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

ir::TypeRef spelled_as(const ir::TypeRef &type, const ir::Alias *alias) {
  ir::Type copy = *type;
  copy.alias = alias;
  return std::make_shared<const ir::Type>(std::move(copy));
}

const CXXRecordDecl *class_of(QualType type) {
  const CXXRecordDecl *record = type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record != nullptr ? record->getDefinition() : nullptr;
}

/// Whether an object of the type is, or has as a part, a scalar that passes the test.
bool holds_scalar(QualType type, llvm::function_ref<bool(const Type &)> test) {
  const CXXRecordDecl *record = class_of(type);
  if (record == nullptr)
    return test(*type->getBaseElementTypeUnsafe());
  const auto holds = [&](const auto &part) { return holds_scalar(part.getType(), test); };
  return llvm::any_of(record->bases(), holds) ||
         llvm::any_of(record->fields(), [&](const FieldDecl *field) { return holds(*field); });
}

}  // namespace

bool Types::is_value(QualType type) {
  const CXXRecordDecl *record = class_of(type);
  return record == nullptr || record->canPassInRegisters();
}

bool Types::is_empty(QualType type) {
  const CXXRecordDecl *record = class_of(type);
  return record != nullptr && !type->isArrayType() && record->isEmpty();
}

bool Types::holds_pointer(QualType type) {
  return holds_scalar(type, [](const Type &scalar) {
    return scalar.isPointerType() || scalar.isReferenceType() || scalar.isNullPtrType();
  });
}

bool Types::holds_data_member_pointer(QualType type) {
  return holds_scalar(type, [](const Type &scalar) { return scalar.isMemberDataPointerType(); });
}

bool Types::lends_padding(QualType type) {
  const CXXRecordDecl *record = class_of(type);
  if (record == nullptr || type->isArrayType() || record->isEffectivelyFinal())
    return false;
  const ASTRecordLayout &layout = record->getASTContext().getASTRecordLayout(record);
  return layout.getDataSize() < layout.getSize();
}

ir::TypeRef Types::lower(QualType type) {
  if (ir::TypeRef lowered = try_lower(type))
    return lowered;
  if (type->isVariablyModifiedType())
    program_.refuse({"unsupported-type", "OpenCL C has no arrays of variable length",
                     "give the array a constant bound"});
  program_.refuse({"unsupported-type", "OpenCL C has no type like '" + type.getAsString() + "'",
                   "use integers, float, double, or a struct of those"});
}

ir::TypeRef Types::try_lower(QualType type) {
  ir::TypeRef lowered = lower_unqualified(*type);
  if (!lowered)
    return nullptr;
  const ir::Type &inner = *ir::innermost_element(lowered);
  const CXXRecordDecl *record = class_of(type);
  const bool is_const = (inner.is_const || type.isLocalConstQualified()) &&
                        (record == nullptr || !record->hasMutableFields());
  lowered =
      ir::with_qualifiers(lowered, is_const, inner.is_volatile || type.isLocalVolatileQualified());
  if (!type.isLocalRestrictQualified() || !ir::is_pointer(lowered))
    return lowered;
  ir::Type restricted = *lowered;
  restricted.is_restrict = true;
  return std::make_shared<const ir::Type>(std::move(restricted));
}

ir::TypeRef Types::lower_unqualified(const Type &type) {
  if (const auto *named = dyn_cast<TypedefType>(&type))
    return lower_typedef(*named->getDecl());
  if (const QualType plain = type.getLocallyUnqualifiedSingleStepDesugaredType();
      plain.getTypePtr() != &type)
    return try_lower(plain);
  if (const auto *builtin = dyn_cast<BuiltinType>(&type))
    return lower_builtin(*builtin);
  if (type.isFunctionPointerType() || type.isFunctionReferenceType())
    return ir::scalar_type(ir::TypeKind::ULong);
  if (type.isMemberFunctionPointerType())
    return member_function_pointer();
  if (type.isMemberDataPointerType())
    return ir::scalar_type(ir::TypeKind::Long);
  if (type.isPointerType() || type.isReferenceType()) {
    ir::TypeRef pointee = try_lower(type.getPointeeType());
    return pointee ? ir::pointer_to(std::move(pointee)) : nullptr;
  }
  if (llvm::isa<ConstantArrayType, IncompleteArrayType>(type)) {
    ir::TypeRef element = try_lower(llvm::cast<ArrayType>(type).getElementType());
    const auto *sized = dyn_cast<ConstantArrayType>(&type);
    return element ? ir::array_of(std::move(element), sized != nullptr ? sized->getZExtSize() : 0)
                   : nullptr;
  }
  if (const auto *named = dyn_cast<EnumType>(&type)) {
    const ir::Alias *alias = enumeration(*named->getDecl());
    return alias->name.empty() ? alias->type : spelled_as(alias->type, alias);
  }
  if (const auto *record = dyn_cast<RecordType>(&type))
    return lower_class(*record->getDecl());
  if (const auto *complex = dyn_cast<ComplexType>(&type))
    return lower_complex(complex->getElementType().getCanonicalType());
  return nullptr;
}

ir::TypeRef Types::lower_builtin(const BuiltinType &type) {
  using enum ir::TypeKind;
  switch (type.getKind()) {
  case BuiltinType::Void:
    return ir::scalar_type(Void);
  case BuiltinType::Bool:
    return ir::scalar_type(Bool);
  case BuiltinType::Float:
    return ir::scalar_type(Float);
  case BuiltinType::Double:
  case BuiltinType::LongDouble:  // nvcc, too, computes it as double
    return ir::scalar_type(Double);
  case BuiltinType::Int128:
  case BuiltinType::UInt128:
    return wide_type();
  case BuiltinType::NullPtr:
    return ir::pointer_to(ir::scalar_type(Void));
  default:
    break;
  }
  if (!type.isInteger())
    return nullptr;
  return ir::integer_type(context_.getTypeSize(&type) / 8, type.isSignedInteger());
}

ir::TypeRef Types::lower_class(const RecordDecl &record) {
  const RecordDecl *definition = record.getDefinition();
  if (definition == nullptr || !find_mark(*definition, "vector"))
    return ir::record_type(*layout(record).record);
  const auto lanes = definition->fields();
  return ir::vector_of(lower(lanes.begin()->getType()), std::distance(lanes.begin(), lanes.end()));
}

ir::TypeRef Types::lower_typedef(const TypedefNameDecl &decl) {
  const QualType meaning = decl.getUnderlyingType();
  ir::TypeRef type = try_lower(meaning);
  // A typedef in a template stands for many types, and one with a pointer for many spaces.
  const auto *owner = dyn_cast<FunctionDecl>(decl.getDeclContext());
  if (!type || is_library(decl) || decl.getDeclContext()->isRecord() ||
      (owner != nullptr && owner->isTemplateInstantiation()) || holds_pointer(meaning) ||
      meaning.hasQualifiers() || ir::is_array(type) || ir::is_void(type))
    return type;
  const std::string name = readable_name(decl);
  if (name == (ir::is_record(type) ? type->record->name : ir::builtin_type_name(type)) ||
      (type->alias != nullptr && type->alias->name == name))
    return type;
  const ir::Alias *&alias = aliases_[decl.getCanonicalDecl()];
  if (alias == nullptr)
    alias = &module_.add(ir::Alias{name, type, program_.comments(decl), program_.locate(decl)});
  return spelled_as(type, alias);
}

/// What std::complex holds.
ir::TypeRef Types::lower_complex(QualType part) {
  if (!part->isSpecificBuiltinType(BuiltinType::Float) &&
      !part->isSpecificBuiltinType(BuiltinType::Double))
    return nullptr;
  const ir::TypeRef type = lower(part);
  const std::string name = ir::builtin_type_name(type) + "_parts";
  const std::uint64_t size = ir::size_of(type);
  ir::Record *&record = complex_records_[name];
  if (record == nullptr)
    record = &module_.add(ir::Record{
        .name = name,
        .fields = {{.name = "real", .type = type}, {.name = "imag", .type = type, .offset = size}},
        .size = 2 * size,
        .alignment = size});
  return ir::record_type(*record);
}

ir::TypeRef Types::member_function_pointer() {
  if (member_function_ == nullptr)
    member_function_ = &module_.add(ir::Record{
        .name = "MemberFunction",
        .fields = {{.name = "function", .type = ir::scalar_type(ir::TypeKind::ULong)},
                   {.name = "offset", .type = ir::scalar_type(ir::TypeKind::Long), .offset = 8}},
        .size = 16,
        .alignment = 8});
  return ir::record_type(*member_function_);
}

const ir::Alias *Types::enumeration(const EnumDecl &decl) {
  if (const ir::Alias *known = aliases_.lookup(decl.getCanonicalDecl()))
    return known;
  // C has no promotion from unsigned to int, so the type must be the one it promotes to.
  const bool promotes_to_int = !decl.isFixed() &&
                               decl.getPromotionType()->isSpecificBuiltinType(BuiltinType::Int) &&
                               context_.getTypeSize(decl.getIntegerType()) == 32;
  ir::TypeRef type = promotes_to_int ? ir::scalar_type(ir::TypeKind::Int)
                                     : lower(decl.getIntegerType().getCanonicalType());
  const ir::Alias &alias =
      module_.add(ir::Alias{decl.hasNameForLinkage() ? readable_name(decl) : "", std::move(type),
                            program_.comments(decl), program_.locate(decl)});
  aliases_[decl.getCanonicalDecl()] = &alias;
  return &alias;
}

const Layout &Types::layout(const RecordDecl &record) {
  if (const Layout *known = layout_of_.lookup(record.getCanonicalDecl()))
    return *known;
  const RecordDecl *definition = record.getDefinition();
  Layout *unshared = nullptr;
  const bool is_shared = program_.has_several_units() && definition != nullptr &&
                         record.isExternallyVisible() && record.hasNameForLinkage() &&
                         record.getParentFunctionOrMethod() == nullptr;
  Layout *&layout =
      is_shared ? layout_named_[QualType(record.getTypeForDecl(), 0).getAsString()] : unshared;
  const bool is_new = layout == nullptr;
  if (is_new)
    layout = &layouts_.emplace_back();
  Layout &result = *layout;
  layout_of_[record.getCanonicalDecl()] = &result;
  if (is_new)
    lay_out(definition != nullptr ? *definition : record, result);
  return result;
}

}  // namespace cutocl::lower
