// Lowers variables that outlive a call: their storage and their initial value.
#include "frontend/entities.h"
#include "lower/image.h"
#include "lower/marks.h"
#include "lower/module_lowering.h"
#include "lower/names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>
#include <clang/AST/TypeLoc.h>
#include <llvm/Support/Endian.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;

// Longer tables are decoded from their bytes, which is quicker than keeping each spelling.
constexpr std::uint64_t kLargestSpelledTable = 1U << 16U;

template <class Attribute> bool is_written(const VarDecl &decl) {
  return llvm::any_of(decl.specific_attrs<Attribute>(),
                      [](const Attribute *attribute) { return !attribute->isImplicit(); });
}

bool is_resident(const VarDecl &decl) {
  const CXXRecordDecl *record = decl.getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return record != nullptr && find_mark(*record, "resident");
}

/// Whether the constructor leaves the object as it was: CUDA allows no others on these variables.
bool runs_no_code(const Expr &init) {
  const auto *construction = dyn_cast<CXXConstructExpr>(init.IgnoreImplicit());
  if (construction == nullptr || construction->getNumArgs() != 0)
    return false;
  const CXXConstructorDecl &constructor = *construction->getConstructor();
  const auto *defined = llvm::cast_or_null<CXXConstructorDecl>(constructor.getDefinition());
  return constructor.isTrivial() ||
         (defined != nullptr && defined->hasTrivialBody() &&
          !defined->getParent()->isDynamicClass() &&
          llvm::all_of(defined->inits(), [](const CXXCtorInitializer *member) {
            return runs_no_code(*member->getInit());
          }));
}

std::optional<ir::Storage> storage_of(const VarDecl &decl) {
  if (decl.hasAttr<CUDASharedAttr>())
    return frontend::is_dynamic_shared(decl) ? ir::Storage::DynamicShared : ir::Storage::Shared;
  const QualType element = decl.getASTContext().getBaseElementType(decl.getType());
  const CXXRecordDecl *record = element->getAsCXXRecordDecl();
  if (element.isConstQualified() && !element.isVolatileQualified() &&
      decl.getAnyInitializer() != nullptr && !is_resident(decl) &&
      (record == nullptr || !record->hasMutableFields()))
    return ir::Storage::Table;
  if (is_written<CUDAConstantAttr>(decl))
    return ir::Storage::Constant;
  if (decl.hasAttr<CUDADeviceAttr>() || decl.isStaticLocal() || is_resident(decl))
    return ir::Storage::Device;
  return std::nullopt;
}

}  // namespace

ir::TypeRef ModuleLowering::with_written_bounds(const ir::TypeRef &type, TypeLoc written,
                                                const ASTContext &context) {
  const auto array = written.getUnqualifiedLoc().getAs<ConstantArrayTypeLoc>();
  if (!array || !ir::is_array(type))
    return type;
  ir::Type copy = *type;
  copy.element = with_written_bounds(type->element, array.getElementLoc(), context);
  const Expr *count = array.getSizeExpr();
  if (count != nullptr && !count->isValueDependent() && is_plain_constant(*count, context))
    copy.written_count = std::make_shared<const ir::Expr>(plain_constant(*count, context));
  return std::make_shared<const ir::Type>(std::move(copy));
}

ir::TypeRef ModuleLowering::declared_type(const DeclaratorDecl &decl) {
  ir::TypeRef type = types_.lower(decl.getType());
  const TypeSourceInfo *written = decl.getTypeSourceInfo();
  if (written == nullptr)
    return type;
  return with_written_bounds(type, written->getTypeLoc(), decl.getASTContext());
}

ir::Variable &ModuleLowering::string_variable(llvm::StringRef text, std::uint64_t size) {
  return module_.add(ir::Variable{.name = "text",
                                  .type = ir::array_of(ir::scalar_type(ir::TypeKind::Char), size),
                                  .storage = ir::Storage::Device,
                                  .symbol = ".text." + std::to_string(strings_++),
                                  .initial_bytes = {text.bytes_begin(), text.bytes_end()}});
}

ir::Variable &ModuleLowering::wide_string(const StringLiteral &literal) {
  ir::Variable &text = string_variable(literal.getBytes(), 0);
  text.type = ir::without_const(types_.lower(literal.getType()));
  text.initial_bytes.resize(std::min<size_t>(text.initial_bytes.size(), ir::size_of(text.type)));
  return text;
}

void ModuleLowering::give_initial_value(const VarDecl &decl, ir::Variable &variable) {
  const VarDecl *initialized = nullptr;
  const Expr *init = decl.getAnyInitializer(initialized);
  const ASTContext &context = decl.getASTContext();
  Image image;
  if (init != nullptr && !runs_no_code(*init) && !is_resident(decl)) {
    const APValue *value = initialized->evaluateValue();
    if (value == nullptr)
      program_.refuse({"dynamic-initializer",
                       "the value of '" + source_name(decl) + "' is not known at compile time",
                       "pass it as an argument, or set it with cudaMemcpyToSymbol"});
    image = make_image(*value, decl.getType(), context);
  } else {
    image = make_zero_image(decl.getType(), context);
  }
  std::erase_if(image.pointers, [&](const Image::Pointer &pointer) {
    const std::optional<ir::Expr> number = number_in(pointer);
    if (!number)
      return false;
    image.bytes.resize(std::max(image.bytes.size(), pointer.offset + sizeof(std::uint64_t)));
    llvm::support::endian::write64le(&image.bytes[pointer.offset], number->constant->value.integer);
    return true;
  });
  // A table of strings stays in the source, since no buffer can hold a literal's address.
  if (variable.storage == ir::Storage::Table && !image.pointers.empty() &&
      is_plain_constant(*init, context)) {
    variable.initializer = plain_constant(*init, context);
    return;
  }
  for (const Image::Pointer &pointer : image.pointers) {
    const auto *target =
        llvm::dyn_cast_or_null<VarDecl>(pointer.target.dyn_cast<const ValueDecl *>());
    const auto *text =
        llvm::dyn_cast_or_null<StringLiteral>(pointer.target.dyn_cast<const Expr *>());
    if (target == nullptr && text == nullptr)
      program_.refuse({"unsupported-construct",
                       "'" + source_name(decl) + "' holds the address of an object without a name",
                       "point it to a __device__ variable"});
    ir::Variable &pointee =
        target != nullptr
            ? this->variable(*target)
            : string_variable(text->getBytes(), text->getByteLength() + text->getCharByteWidth());
    // A pointer in device memory can only lead to device memory.
    if (pointee.storage == ir::Storage::Table || pointee.storage == ir::Storage::Constant) {
      pointee.storage = ir::Storage::Device;
      pointee.initializer.reset();
    }
    variable.relocations.push_back({pointer.offset, &pointee, pointer.addend});
  }
  if (variable.storage == ir::Storage::Table) {
    if (!image.pointers.empty())
      variable.storage = ir::Storage::Device;
    else if (image.bytes.empty() && is_written<CUDAConstantAttr>(decl))
      variable.storage = ir::Storage::Constant;  // a placeholder that the host fills in
    else if (image.bytes.size() <= kLargestSpelledTable && is_plain_constant(*init, context))
      variable.initializer = plain_constant(*init, context);
    else
      variable.initializer = decode(image.bytes, variable.type);
  }
  variable.initial_bytes = std::move(image.bytes);
}

ir::Variable &ModuleLowering::variable(const VarDecl &declaration) {
  const VarDecl *definition = program_.definition(declaration);
  const VarDecl &decl = definition != nullptr ? *definition : declaration;
  if (ir::Variable *known = variables_.lookup(decl.getCanonicalDecl()))
    return *known;
  const std::optional<ir::Storage> storage = storage_of(decl);
  const std::string name = "'" + source_name(decl) + "'";
  if (!storage)
    program_.refuse({"host-variable", name + " is a host variable, which device code cannot use",
                     "mark it __device__ or __constant__, or pass it as an argument"});
  if (definition == nullptr && storage != ir::Storage::DynamicShared &&
      storage != ir::Storage::Table)
    program_.refuse({"undefined-symbol", "the device variable " + name + " has no definition",
                     "define it in this file, or compile and link all its files with -rdc=true"});

  ir::Variable &variable = module_.add(ir::Variable{.name = readable_name(decl),
                                                    .type = declared_type(decl),
                                                    .storage = *storage,
                                                    .alignment = decl.getMaxAlignment() / 8,
                                                    .comments = program_.comments(decl),
                                                    .location = program_.locate(decl)});
  variables_[decl.getCanonicalDecl()] = &variable;
  if (storage == ir::Storage::DynamicShared)
    variable.type = ir::array_of(variable.type->element, 0);
  if (storage == ir::Storage::Shared || storage == ir::Storage::DynamicShared)
    return variable;
  variable.symbol =
      decl.hasGlobalStorage() ? program_.symbol(decl) : ".local." + std::to_string(strings_++);
  // Other units reach a static one through the functions that they take from this unit.
  variable.is_external =
      decl.isExternallyVisible() || (decl.hasGlobalStorage() && !is_library(decl));
  if (is_written<CUDAConstantAttr>(decl))
    variable.space = ir::Space::Constant;
  variable.is_managed = find_mark(decl, "managed").has_value();
  give_initial_value(decl, variable);
  return variable;
}

}  // namespace cutocl::lower
