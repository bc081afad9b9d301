#include "passes/common/ptx/lower_ptx.h"

#include "analysis/syntax.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"
#include "passes/common/ptx/statement.h"
#include "passes/common/ptx/thread_state.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Path.h>

namespace cutocl::passes {
namespace {

using namespace ir;

struct Translation {
  Function *function = nullptr;
  std::optional<Block> body;  // none if the PTX must stay
  Variable *carry = nullptr;
  bool inherits_carry = false;
  Variable *has_exited = nullptr;
};

bool mentions_carry(llvm::StringRef text) {
  return text.contains(".cc") || text.contains("addc") || text.contains("subc") ||
         text.contains("madc");
}

bool mentions_asynchrony(llvm::StringRef text) {
  return text.contains("mbarrier") || text.contains("async.bulk") || text.contains("fence.proxy") ||
         text.contains("wgmma");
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
    function.untranslated_ptx = fault.what + " at " +
                                llvm::sys::path::filename(current.file->path).str() + ":" +
                                std::to_string(current.line);
    return {&function};
  }
  append(machine.declarations, std::move(body));
  return {&function, std::move(machine.declarations), machine.carry, machine.inherits_carry,
          machine.has_exited};
}

void pass_through(Function &function) {
  for_each_stmt(function.body, [](Stmt &stmt) {
    if (stmt.kind != StmtKind::Asm)
      return;
    stmt.text = ptx::escape_registers(stmt.text);
    for (AsmOperand &operand : stmt.asm_operands)
      if (is_pointer(operand.value.type) && operand.constraint == "l")
        operand.value = builtin(Builtin::PtxAddress, scalar_type(TypeKind::ULong),
                                list(std::move(operand.value)));
  });
}

}  // namespace

void lower_ptx(Module &module, Context &context) {
  std::vector<Translation> translations;
  for (Function *function : call_order(kernels(module)))
    if (analysis::has_inline_ptx(*function))
      translations.push_back(translate(module, *function, context));

  // The hardware's flag and ours cannot take part in one chain, nor its copies use our barriers.
  const auto stays = [&](bool (*mentions)(llvm::StringRef)) {
    return llvm::any_of(translations, [&](const Translation &translation) {
      return !translation.body && analysis::has_inline_ptx(*translation.function, mentions);
    });
  };
  const bool keeps_hardware_carry = stays(mentions_carry);
  const bool keeps_hardware_barriers = stays(mentions_asynchrony);
  const bool is_shared = llvm::any_of(translations, std::mem_fn(&Translation::inherits_carry));
  ptx::StateVariables carries;
  ptx::StateVariables exits;
  for (auto &[function, body, carry, inherits_carry, has_exited] : translations) {
    if (!body || (carry != nullptr && keeps_hardware_carry) ||
        (keeps_hardware_barriers && analysis::has_inline_ptx(*function, mentions_asynchrony))) {
      pass_through(*function);
      continue;
    }
    function->body = std::move(*body);
    if (carry != nullptr && is_shared)
      carries.emplace(function, carry);
    else if (carry != nullptr)
      ptx::declare_cleared(*function, *carry);
    if (has_exited != nullptr)
      exits.emplace(function, has_exited);
  }
  if (!carries.empty())
    ptx::share_state(module, std::move(carries));
  if (!exits.empty())
    ptx::unwind_exits(module, std::move(exits));
}

}  // namespace cutocl::passes
