// Decides each function's C signature, and which objects can be passed around as C values.
#include "lower/by_value.h"
#include "lower/function_lowering.h"
#include "lower/marks.h"
#include "lower/names.h"

#include <clang/AST/ASTLambda.h>
#include <clang/AST/Attr.h>

namespace cutocl::lower {
namespace {

using namespace clang;
using llvm::dyn_cast;
using llvm::isa;

// A larger object is built where it lives, since returning it would copy it.
constexpr std::int64_t kLargestReturnedObject = 64;

bool mentions_this(const Stmt *stmt) {
  if (stmt == nullptr)
    return false;
  if (const auto *member_default = dyn_cast<CXXDefaultInitExpr>(stmt))
    return mentions_this(member_default->getExpr());
  return isa<CXXThisExpr>(stmt) || llvm::any_of(stmt->children(), mentions_this);
}

bool turns_pointer_into_number(const Stmt *code) {
  return any_node(code, [](const Stmt &node) {
    const auto *cast = dyn_cast<CastExpr>(&node);
    return cast != nullptr && cast->getCastKind() == CK_PointerToIntegral;
  });
}

/// Whether a constructor that names `this` has somewhere to keep it.
bool can_keep_this(const CXXConstructorDecl &constructor) {
  return turns_pointer_into_number(constructor.getBody()) ||
         llvm::any_of(constructor.inits(),
                      [](const CXXCtorInitializer *init) {
                        return turns_pointer_into_number(init->getInit());
                      }) ||
         Types::holds_pointer(QualType(constructor.getParent()->getTypeForDecl(), 0)) ||
         llvm::any_of(constructor.parameters(), [](const ParmVarDecl *parameter) {
           const QualType pointee = parameter->getType()->getPointeeType();
           return Types::holds_pointer(pointee.isNull() ? parameter->getType() : pointee);
         });
}

unsigned bound(const Expr *written, const ASTContext &context) {
  return written != nullptr ? written->EvaluateKnownConstInt(context).getZExtValue() : 0;
}

Refused missing_definition(const FunctionDecl &decl) {
  const std::string name = "'" + source_name(decl) + "'";
  const bool is_compilers = decl.getIdentifier() && decl.getName().starts_with("__builtin_");
  if (!is_compilers && !decl.hasAttr<CUDADeviceAttr>() && !decl.hasAttr<CUDAGlobalAttr>())
    return {"host-call", name + " is a host function, which device code cannot call",
            "mark it __host__ __device__, or put the call under #ifndef __CUDA_ARCH__"};
  if (is_compilers || is_library(decl))
    return {"unsupported-builtin", name + " has no OpenCL C counterpart",
            "write it as a __device__ function of your own"};
  return {"undefined-symbol", "the device function " + name + " has no definition",
          "define it in this file, or compile and link all its files with -rdc=true"};
}

}  // namespace

bool ModuleLowering::returns_object(const CXXConstructorDecl &constructor) {
  const auto *decl = llvm::cast_or_null<CXXConstructorDecl>(program_.definition(constructor));
  if (decl == nullptr)
    return false;
  // It counts as false while it is being decided, in case constructors delegate in a circle.
  const auto [known, is_new] = returns_object_.try_emplace(decl, false);
  if (!is_new)
    return known->second;
  const QualType type(decl->getParent()->getTypeForDecl(), 0);
  const bool uses_this = mentions_this(decl->getBody()) ||
                         llvm::any_of(decl->inits(), [](const CXXCtorInitializer *init) {
                           return mentions_this(init->getInit());
                         });
  const bool result =
      Types::is_value(type) && !(uses_this && can_keep_this(*decl)) &&
      decl->getASTContext().getTypeSizeInChars(type).getQuantity() <= kLargestReturnedObject &&
      (!Types::holds_pointer(type) ||
       llvm::none_of(decl->inits(), [&](const CXXCtorInitializer *init) {
         return Types::holds_pointer(init->getInit()->getType()) && needs_place(*init->getInit());
       }));
  returns_object_[decl] = result;
  return result;
}

bool ModuleLowering::list_needs_place(const Expr &list, llvm::ArrayRef<const Expr *> parts) {
  if (const RecordDecl *record = list.getType()->getAsRecordDecl();
      record != nullptr && !find_mark(*record, "vector")) {
    const Layout &layout = types_.layout(*record);
    const auto is_member = [](const Slot &slot) { return slot.kind == Slot::Kind::Member; };
    if (!llvm::all_of(layout.fields, is_member) || !llvm::all_of(layout.bases, is_member))
      return true;
  }
  return llvm::any_of(parts, [&](const Expr *part) {
    return part != nullptr && ((part->isPRValue() && needs_place(*part)) ||
                               (isa<CXXDefaultInitExpr>(part) && mentions_this(part)));
  });
}

bool ModuleLowering::needs_place(const Expr &init) {
  if (!init.getType()->isRecordType() && !init.getType()->isArrayType())
    return false;
  const Expr &expr = unwrap(init);
  if (!Types::is_value(expr.getType()) ||
      isa<ArrayInitLoopExpr, CXXInheritedCtorInitExpr, DesignatedInitUpdateExpr>(expr))
    return true;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(&expr)) {
    const CXXConstructorDecl &constructor = *construction->getConstructor();
    if (constructor.isTrivial())
      return constructor.isDefaultConstructor() && !construction->requiresZeroInitialization();
    return expr.getType()->isArrayType() || !returns_object(constructor);
  }
  if (const auto *choice = dyn_cast<ConditionalOperator>(&expr))
    return needs_place(*choice->getTrueExpr()) || needs_place(*choice->getFalseExpr());
  const std::optional<InitList> list = as_init_list(expr);
  if (!list)
    return false;
  return (list->filler != nullptr && !is_zero(*list->filler)) ||
         list_needs_place(expr, list->parts);
}

void ModuleLowering::declare_signature(const FunctionDecl &decl, ir::Function &function) {
  const auto add = [&](std::string name, ir::TypeRef type, Location location) {
    function.parameters.push_back(&module_.add(ir::Variable{
        .name = std::move(name), .type = std::move(type), .location = std::move(location)}));
  };
  function.result = ir::unqualified(types_.lower(decl.getReturnType()));
  if (!Types::is_value(decl.getReturnType()))
    add("result",
        ir::pointer_to(std::exchange(function.result, ir::scalar_type(ir::TypeKind::Void))),
        function.location);
  const auto *constructor = dyn_cast<CXXConstructorDecl>(&decl);
  if (constructor != nullptr && returns_object(*constructor)) {
    function.result = types_.lower(constructor->getFunctionObjectParameterType());
    function.name = readable_name(*constructor->getParent()) + "_make";
  } else if (const auto *method = dyn_cast<CXXMethodDecl>(&decl); method && method->isInstance()) {
    add("self", types_.lower(method->getThisType()), function.location);
  }
  for (const ParmVarDecl *parameter : decl.parameters()) {
    const ir::TypeRef type = types_.lower(parameter->getType());
    const bool is_indirect = !function.is_kernel && !Types::is_value(parameter->getType());
    const bool is_named = parameter->getIdentifier() != nullptr;
    add(is_named             ? parameter->getNameAsString()
        : decl.isDefaulted() ? "other"
                             : "unused",
        is_indirect ? ir::pointer_to(ir::unqualified(type)) : type, program_.locate(*parameter));
    // A block comment between two parameters may speak of either.
    if (std::string comment = program_.comments(*parameter).trailing; comment.starts_with("//"))
      function.parameters.back()->comments.trailing = std::move(comment);
  }
}

void ModuleLowering::copy_references(const FunctionDecl &decl, ir::Function &function) {
  const auto consider = [&](ir::Variable &parameter, QualType object) {
    if (ir::is_pointer(parameter.type) && !object->isIncompleteType() && Types::is_value(object) &&
        (pure_.contains(&function) || Types::is_empty(object)) &&
        pass_by_value(function, parameter, Types::is_empty(object)))
      copied_.insert(&parameter);
  };
  const size_t first = function.parameters.size() - decl.getNumParams();
  if (const auto *method = dyn_cast<CXXMethodDecl>(&decl))
    if (method->isInstance() && !isa<CXXConstructorDecl>(method))
      consider(*function.parameters[first - 1], method->getFunctionObjectParameterType());
  for (const auto [i, parameter] : llvm::enumerate(decl.parameters()))
    if (parameter->getType()->isReferenceType())
      consider(*function.parameters[first + i], parameter->getType()->getPointeeType());
}

ir::Function &ModuleLowering::own_function(llvm::StringRef name, const ASTContext &context) {
  const DeclContext *scope = context.getTranslationUnitDecl();
  if (name.consume_front("__cutocl::"))
    scope = scope->lookup(&context.Idents.get("__cutocl")).find_first<NamespaceDecl>();
  return function(*scope->lookup(&context.Idents.get(name)).find_first<FunctionDecl>());
}

ir::Stmt ModuleLowering::trap(const ASTContext &context) {
  return ir::evaluate(ir::call(own_function("__trap", context), {}));
}

ir::Function &ModuleLowering::function(const FunctionDecl &declaration,
                                       std::optional<Subobject> base) {
  const FunctionDecl *decl = program_.definition(declaration);
  if (decl == nullptr)
    program_.refuse(missing_definition(declaration));
  if (base && on_its_own(*base).is_complete())
    base.reset();
  if (ir::Function *known = functions_[{decl, base}]) {
    if (unfinished_.contains(known))
      called_early_.insert(known);
    return *known;
  }
  if (decl->isVariadic())
    program_.refuse({"unsupported-construct", "OpenCL C has no functions with '...' arguments",
                     "make '" + source_name(*decl) + "' a variadic template"});

  ir::Function signature{.name = readable_name(*decl),
                         .source_name = source_name(*decl),
                         .is_kernel = decl->hasAttr<CUDAGlobalAttr>(),
                         .is_instance = decl->isTemplateInstantiation(),
                         .is_noinline = decl->hasAttr<NoInlineAttr>(),
                         .is_forceinline = decl->hasAttr<AlwaysInlineAttr>(),
                         .location = program_.locate(*decl)};
  if (!isLambdaCallOperator(decl))
    signature.comments = program_.comments(*decl);
  if (base) {
    signature.name += "_in_" + readable_name(*base->complete);
    signature.comments.leading.push_back("// For a base of " + source_name(*base->complete) +
                                         ", which looks after the virtual bases.");
  }
  if (signature.is_kernel)
    signature.symbol = program_.symbol(*decl);
  if (const auto *bounds = decl->getAttr<CUDALaunchBoundsAttr>()) {
    signature.max_block_size = bound(bounds->getMaxThreads(), decl->getASTContext());
    signature.min_blocks = bound(bounds->getMinBlocks(), decl->getASTContext());
  }
  declare_signature(*decl, signature);
  program_.enter(signature.source_name);
  ir::Function &function = module_.add(std::move(signature));
  functions_[{decl, base}] = &function;
  unfinished_.insert(&function);
  try {
    FunctionLowering(*this, decl->getASTContext()).lower_body(*decl, function, base);
  } catch (const Refusal &) {
    function.body.clear();  // the caller goes on, so that one run reports each function's fault
  }
  unfinished_.erase(&function);
  program_.leave();
  if (is_pure(function, pure_))
    pure_.insert(&function);
  if (!function.is_kernel && !called_early_.contains(&function))
    copy_references(*decl, function);
  return function;
}

}  // namespace cutocl::lower
