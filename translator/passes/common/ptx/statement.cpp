#include "passes/common/ptx/statement.h"

#include "ir/walk.h"
#include "passes/common/ptx/halves.h"
#include "passes/common/ptx/instructions.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace cutocl::passes::ptx {
namespace {

using namespace ir;

const Row *find_row(const Instruction &in) {
  const bool on_halves = llvm::any_of(
      in.line.modifiers, [](const std::string &name) { return halves_named(name).has_value(); });
  const bool on_reals = in.has_types() && is_real(in.type());
  const auto arithmetic = on_halves  ? half_instructions()
                          : on_reals ? real_instructions()
                                     : integer_instructions();
  for (const auto table :
       {arithmetic, data_instructions(), memory_instructions(), asynchronous_instructions(),
        warp_instructions(), address_instructions(), matrix_instructions()})
    for (const Row &row : table)
      if (row.opcode == in.line.opcode)
        return &row;
  return nullptr;
}

void translate_instruction(const Line &line, Machine &machine) {
  Instruction in(line, machine);
  const Row *row = find_row(in);
  in.require(row != nullptr);
  Block before = std::exchange(machine.code, {});
  row->translate(in, *row);
  in.finish();
  Block own = std::exchange(machine.code, std::move(before));
  if (line.predicate)
    machine.emit(
        branch(machine.read(*line.predicate, scalar_type(TypeKind::Bool)), std::move(own)));
  else
    append(machine.code, std::move(own));
}

void translate_line(const Line &line, Machine &machine) {
  switch (line.kind) {
  case LineKind::Instruction:
    return translate_instruction(line, machine);
  case LineKind::Registers:
    return machine.declare_registers(line);
  case LineKind::Label:
    return machine.emit({.kind = StmtKind::Label, .text = machine.label(line.opcode)});
  case LineKind::OpenScope:
    return machine.open_scope();
  case LineKind::CloseScope:
    return machine.close_scope();
  }
}

bool is_output(const AsmOperand &operand) {
  return operand.constraint.find_first_of("=+") != std::string::npos;
}

/// Gives each operand the register that it would have: inputs are read before the first
/// instruction, and outputs stored after the last. Returns those stores.
Block bind_operands(const Stmt &stmt, bool stores_once, Machine &machine) {
  std::multiset<const Variable *> written;
  for (const AsmOperand &operand : stmt.asm_operands)
    if (is_output(operand))
      written.insert(root_variable(operand.value));
  const bool writes_memory = written.contains(nullptr);
  std::vector<Expr> placeholders;
  Block stores;
  for (const auto &operand : stmt.asm_operands) {
    const Expr &value = operand.value;
    const bool is_local = value.kind == ExprKind::Variable && !value.type->is_volatile &&
                          value.variable->storage == Storage::Private;
    // A variable narrower than its register would lose what the instructions keep in between.
    const bool is_register = is_local && (size_of(value.type) >= 4 || stores_once);
    unsigned tied = 0;
    if (!llvm::StringRef(operand.constraint).getAsInteger(10, tied) && tied < placeholders.size()) {
      const Expr output = placeholders[tied];
      machine.emit(evaluate(assign(output, reinterpret(value, output.type))));
      placeholders.push_back(output);
    } else if (!is_output(operand)) {
      const bool is_stable =
          constant_value(value) || (is_local && (stores_once || !written.contains(value.variable)));
      placeholders.push_back(is_stable ? value : machine.save("input", value));
    } else if (stores_once ||
               (is_register && !writes_memory && written.count(value.variable) == 1)) {
      placeholders.push_back(value);
    } else {
      const bool is_word = operand.constraint.ends_with('r') && size_of(value.type) < 4;
      const TypeRef type = is_word ? uint_type() : value.type;
      placeholders.push_back(operand.constraint.starts_with('+')
                                 ? machine.save("output", reinterpret(value, type))
                                 : machine.local("output", type));
      stores.push_back(evaluate(assign(value, reinterpret(placeholders.back(), value.type))));
    }
  }
  machine.bind(std::move(placeholders));
  return stores;
}

}  // namespace

Block translate_asm(const Stmt &stmt, Machine &machine) {
  // Empty text is the idiom that keeps a compiler from moving memory accesses.
  const bool is_blank = llvm::StringRef(stmt.text).trim().empty() && stmt.asm_operands.empty();
  const std::vector<Line> lines = parse(is_blank ? "membar.cta;" : stmt.text);
  const bool stores_once = lines.size() == 1 && llvm::count_if(stmt.asm_operands, is_output) == 1 &&
                           llvm::none_of(stmt.asm_operands, [](const AsmOperand &operand) {
                             return llvm::isDigit(operand.constraint[0]);
                           });
  Block stores = bind_operands(stmt, stores_once, machine);
  for (const Line &line : lines)
    if (line.kind == LineKind::Label)
      machine.define_label(line.opcode);
  for (const Line &line : lines)
    translate_line(line, machine);
  Block code = std::exchange(machine.code, {});
  append(code, std::move(stores));
  for_each_stmt(code, [&](Stmt &made) { made.location = stmt.location; });
  for_each_expr(code, [&](Expr &made) {
    if (made.kind == ExprKind::Builtin)
      made.location = stmt.location;
  });
  return code;
}

}  // namespace cutocl::passes::ptx
