#include "passes/ptx/lower_ptx.h"

#include "ir/walk.h"
#include "passes/ptx/statement.h"
#include "passes/rewriting.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <unordered_map>

namespace cutocl::passes {
namespace {

using namespace ir;

struct Translation {
  Function *function = nullptr;
  std::optional<Block> body;  // none if the PTX must stay
  Variable *carry = nullptr;
  bool inherits_carry = false;
};

template <class Test> bool any_asm(const Function &function, const Test &test) {
  bool found = false;
  for_each_stmt(function.body, [&](const Stmt &stmt) {
    found = found || (stmt.kind == StmtKind::Asm && test(llvm::StringRef(stmt.text)));
  });
  return found;
}

bool mentions_carry(llvm::StringRef text) {
  return text.contains(".cc") || text.contains("addc") || text.contains("subc") ||
         text.contains("madc");
}

/// `current` follows the statement in hand, for the message if it fails.
void replace_asm(Block &block, ptx::Machine &machine, Location &current) {
  Block result;
  for (Stmt &stmt : block) {
    if (stmt.kind == StmtKind::Asm) {
      current = stmt.location;
      append_in_place_of(stmt, ptx::translate_asm(stmt, machine), result);
      continue;
    }
    replace_asm(stmt.body, machine, current);
    replace_asm(stmt.otherwise, machine, current);
    result.push_back(std::move(stmt));
  }
  block = std::move(result);
}

Translation translate(Module &module, Function &function, Context &context) {
  ptx::Machine machine(module, function);
  Block body = function.body;
  Location current;
  try {
    replace_asm(body, machine, current);
  } catch (const ptx::Unsupported &fault) {
    context.warning(function, "inline-ptx", current,
                    "inline PTX with " + fault.what + " runs only on NVIDIA's devices",
                    "write it in CUDA C++ to run this kernel elsewhere");
    return {&function};
  }
  append(machine.declarations, std::move(body));
  return {&function, std::move(machine.declarations), machine.carry, machine.inherits_carry};
}

void pass_through(Function &function) {
  for_each_stmt(function.body, [](Stmt &stmt) {
    if (stmt.kind != StmtKind::Asm)
      return;
    stmt.text = ptx::escape_registers(stmt.text);
    for (AsmOperand &operand : stmt.asm_operands)
      if (is_pointer(operand.value.type) && operand.constraint == "l")
        operand.value = builtin("cutocl_ptx_address_{space}", scalar_type(TypeKind::ULong),
                                list(std::move(operand.value)), Effect::Memory);
  });
}

void declare_first(Function &function, Variable &carry) {
  function.body.insert(function.body.begin(), declare(carry, zero(carry.type)));
}

/// Gives each kernel one flag, and every function on the way to a use of it its address.
void share_carry(Module &module, std::unordered_map<Function *, Variable *> flags) {
  for (Function *function : call_order(kernels(module))) {
    const auto shares = [&](const Expr &expr) { return flags.contains(expr.function); };
    if (!flags.contains(function) && !any_expr(function->body, shares))
      continue;
    Variable *&flag = flags[function];
    if (flag == nullptr)
      flag = &module.add(Variable{.name = "carry", .type = ptx::uint_type()});
    Expr place = use(*flag);
    if (function->is_kernel) {
      declare_first(*function, *flag);
    } else {
      Variable &pointer = module.add(Variable{.name = "carry", .type = pointer_to(flag->type)});
      function->parameters.push_back(&pointer);
      place = deref(use(pointer));
    }
    for_each_expr(function->body, [&](Expr &expr) {
      if (expr.variable == flag)
        expr = place;
      else if (expr.kind == ExprKind::AddressOf)
        expr = address_of(std::move(expr.operands[0]));
      else if (shares(expr))
        expr.operands.push_back(address_of(place));
    });
  }
}

}  // namespace

void lower_ptx(Module &module, Context &context) {
  std::vector<Translation> translations;
  for (Function *function : call_order(kernels(module)))
    if (any_asm(*function, [](llvm::StringRef /*text*/) { return true; }))
      translations.push_back(translate(module, *function, context));

  // The hardware's flag and ours cannot take part in one chain.
  const bool keeps_hardware_carry = llvm::any_of(translations, [](const Translation &translation) {
    return !translation.body && any_asm(*translation.function, mentions_carry);
  });
  const bool is_shared = llvm::any_of(translations, std::mem_fn(&Translation::inherits_carry));
  std::unordered_map<Function *, Variable *> shared_flags;
  for (auto &[function, body, carry, inherits_carry] : translations) {
    if (!body || (carry != nullptr && keeps_hardware_carry)) {
      pass_through(*function);
      continue;
    }
    function->body = std::move(*body);
    if (carry != nullptr && is_shared)
      shared_flags.emplace(function, carry);
    else if (carry != nullptr)
      declare_first(*function, *carry);
  }
  if (!shared_flags.empty())
    share_carry(module, std::move(shared_flags));
}

}  // namespace cutocl::passes
