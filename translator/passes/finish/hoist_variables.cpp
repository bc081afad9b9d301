#include "passes/finish/hoist_variables.h"

#include "ir/build.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SetVector.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace cutocl::passes {
namespace {

using namespace ir;
using module::ArgumentKind;
using Variables = llvm::SetVector<Variable *>;

// Lets NVIDIA's compiler use wide loads, and is what CUDA gives dynamic shared memory.
constexpr std::uint64_t kSharedAlignment = 16;

bool is_at_program_scope(const Variable &variable) {
  return variable.storage == Storage::Table && variable.space == Space::Constant;
}

/// A pointer to the object or, for an array, to its first element, so that indexing reads the same.
Expr handle(Expr object, Space space) {
  return is_array(object.type) ? decay(std::move(object), space)
                               : address_of(std::move(object), space);
}

class Hoister {
public:
  explicit Hoister(Module &module) : module_(module) {}

  void run() {
    const std::vector<Function *> functions = call_order(kernels(module_));
    for (const Function *function : functions)
      survey(*function);
    for (Function *function : functions) {
      stand_ins_.clear();
      Block prologue;
      if (function->is_kernel)
        prologue = provide(*function);
      else
        for (Variable *variable : needs_[function])
          function->parameters.push_back(&pointer_for(*variable));
      for_each_expr(function->body, [&](Expr &expr) { redirect(expr); });
      append(prologue, std::move(function->body));
      function->body = std::move(prologue);
    }
  }

private:
  void survey(const Function &function) {
    Variables &needs = needs_[&function];
    for (Variable *variable : module_variables_in(function))
      if (!is_at_program_scope(*variable))
        needs.insert(variable);
    for_each_expr(function.body, [&](const Expr &expr) {
      if (expr.kind == ExprKind::Call)
        needs.set_union(needs_[expr.function]);
      else if (expr.kind == ExprKind::Decay || expr.kind == ExprKind::AddressOf ||
               modifies_operand(expr))
        maybe_written_.insert(root_variable(expr.operands[0]));
    });
  }

  static Space space_of(const Variable &variable) {
    return variable.space == Space::Unknown ? Space::Local : variable.space;
  }

  [[nodiscard]] TypeRef pointer_type(const Variable &variable) const {
    const TypeRef &element = is_array(variable.type) ? variable.type->element : variable.type;
    // Saying that nothing writes it lets a GPU read it through its read-only cache.
    if (variable.space != Space::Global || variable.storage == Storage::Device ||
        maybe_written_.contains(&variable))
      return pointer_to(element, space_of(variable));
    Type type = *pointer_to(with_qualifiers(element, true, false), Space::Global);
    type.is_restrict = true;
    return std::make_shared<const Type>(std::move(type));
  }

  Variable &pointer_for(const Variable &variable) {
    Variable &pointer = module_.add(Variable{
        .name = variable.name, .type = pointer_type(variable), .location = variable.location});
    stand_ins_[&variable] = &pointer;
    return pointer;
  }

  /// Returns the statements that must open the kernel.
  Block provide(Function &kernel) {
    Block prologue;
    std::vector<const Variable *> dynamic;
    KernelInterface &interface = kernel.interface;
    for (Variable *variable : needs_[&kernel]) {
      if (variable->storage == Storage::Shared) {
        prologue.push_back(declare_shared(*variable));
      } else if (variable->storage == Storage::DynamicShared) {
        dynamic.push_back(variable);
      } else if (variable->storage == Storage::WarpScratch) {
        const auto bytes = static_cast<unsigned>(size_of(variable->type->element));
        kernel.parameters.push_back(&pointer_for(*variable));
        interface.arguments.push_back(
            {.kind = ArgumentKind::WarpScratch, .bytes_per_thread = bytes});
      } else {
        const auto number = static_cast<unsigned>(interface.variables.size());
        kernel.parameters.push_back(&pointer_for(*variable));
        interface.arguments.push_back({.kind = ArgumentKind::Variable, .variable = number});
        interface.variables.push_back(variable);
      }
    }
    // They were found in the order of their uses, and read better in the author's.
    std::ranges::stable_sort(prologue, {}, [](const Stmt &declaration) {
      return std::pair(declaration.variable->location.line, declaration.variable->location.column);
    });
    if (!dynamic.empty())
      append(prologue, provide_dynamic_shared(kernel, dynamic));
    return prologue;
  }

  Stmt declare_shared(const Variable &variable) {
    Variable &own = module_.add(variable);
    own.space = Space::Local;
    if (is_array(own.type) && alignment_of(own.type) < kSharedAlignment)
      own.alignment = std::max(own.alignment, kSharedAlignment);
    stand_ins_[&variable] = &own;
    Stmt declaration = declare(own);
    declaration.comments = std::exchange(own.comments, {});
    return declaration;
  }

  /// OpenCL aligns a local argument as its pointee's type asks.
  TypeRef aligned_unit(std::uint64_t alignment) {
    if (alignment == kSharedAlignment)
      return vector_of(scalar_type(TypeKind::UInt), 4);
    const Field bytes{.name = "bytes", .type = array_of(scalar_type(TypeKind::UChar), alignment)};
    return record_type(module_.add(Record{
        .name = "aligned_bytes", .fields = {bytes}, .size = alignment, .alignment = alignment}));
  }

  Block provide_dynamic_shared(Function &kernel, const std::vector<const Variable *> &views) {
    std::uint64_t alignment = kSharedAlignment;
    for (const Variable *view : views)
      alignment = std::max({alignment, view->alignment, alignment_of(view->type)});
    Variable &memory = module_.add(Variable{
        .name = "dynamic_shared", .type = pointer_to(aligned_unit(alignment), Space::Local)});
    kernel.parameters.push_back(&memory);
    kernel.interface.arguments.push_back({.kind = ArgumentKind::DynamicShared});
    Block declarations;
    for (const Variable *view : views) {
      Variable &pointer = pointer_for(*view);
      declarations.push_back(declare(pointer, cast(use(memory), pointer.type)));
      declarations.back().comments = view->comments;
    }
    return declarations;
  }

  [[nodiscard]] Expr object(const Variable &variable) const {
    Variable &stand_in = *stand_ins_.lookup(&variable);
    if (stand_in.storage == Storage::Shared)
      return use(stand_in);
    if (!is_array(variable.type))
      return deref(use(stand_in));
    const TypeRef whole = array_of(stand_in.type->element, variable.type->count);
    return deref(cast(use(stand_in), pointer_to(whole, stand_in.type->space)));
  }

  /// The pointer p in the array `*(T (*)[N])p` that `object` makes, or null.
  static Expr *first_element(Expr &array) {
    if (array.kind != ExprKind::Deref || !is_array(array.type) ||
        array.operands[0].kind != ExprKind::Cast)
      return nullptr;
    Expr &pointer = array.operands[0].operands[0];
    const TypeRef expected = pointer_to(array.type->element, array.operands[0].type->space);
    return same_type(pointer.type, expected) ? &pointer : nullptr;
  }

  static void simplify(Expr &expr) {
    if (expr.operands.empty())
      return;
    Expr &operand = expr.operands[0];
    Expr *pointer = first_element(operand);
    if (expr.kind == ExprKind::Decay && pointer != nullptr)
      expr = Expr(std::move(*pointer));
    else if (expr.kind == ExprKind::Index && pointer != nullptr)
      operand = Expr(std::move(*pointer));
    else if (expr.kind == ExprKind::AddressOf && operand.kind == ExprKind::Deref)
      expr = address_of(std::move(operand));
  }

  void redirect(Expr &expr) const {
    if (expr.kind == ExprKind::Variable && stand_ins_.contains(expr.variable)) {
      const Location location = expr.location;
      expr = object(*expr.variable);
      expr.location = location;
    } else if (expr.kind == ExprKind::Call) {
      for (const Variable *variable : needs_.at(expr.function)) {
        expr.operands.push_back(handle(object(*variable), space_of(*variable)));
        simplify(expr.operands.back());
      }
    } else {
      simplify(expr);
    }
  }

  Module &module_;
  std::unordered_map<const Function *, Variables> needs_;
  llvm::DenseSet<const Variable *> maybe_written_;
  llvm::DenseMap<const Variable *, Variable *> stand_ins_;  // within the current function
};

}  // namespace

void hoist_variables(Module &module, Context & /*context*/) { Hoister(module).run(); }

}  // namespace cutocl::passes
