// The state on which a function's PTX works, as IR: registers, operands, labels and the carry flag.
#pragma once

#include "ir/build.h"
#include "passes/common/ptx/syntax.h"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <map>
#include <set>

namespace cutocl::passes::ptx {

/// The IR's type for a modifier such as "s32" or "pred", or null. Untyped bits are unsigned.
ir::TypeRef type_named(std::string_view modifier);
/// The value as an instruction of `type` sees it: integers convert, and real numbers are bits.
ir::Expr reinterpret(ir::Expr value, const ir::TypeRef &type);
ir::TypeRef uint_type();

class Machine {
public:
  Machine(ir::Module &module, const ir::Function &function)
      : module_(module), function_(function) {}

  /// Starts an asm statement, whose placeholders stand for these values and places.
  void bind(std::vector<ir::Expr> placeholders) { placeholders_ = std::move(placeholders); }
  void declare_registers(const Line &line);
  void open_scope() { scopes_.emplace_back(); }
  void close_scope();

  /// A register or a placeholder, in its own type.
  ir::Expr place(const Operand &operand);
  ir::Expr read(const Operand &operand, const ir::TypeRef &type);
  void write(const Operand &operand, ir::Expr value);
  /// A new local that holds the value.
  ir::Expr save(std::string name, ir::Expr value);
  ir::Expr local(std::string name, const ir::TypeRef &type);
  void emit(ir::Stmt stmt) { code.push_back(std::move(stmt)); }
  /// Emits a loop from 0 up to `count` round what `body` emits, which is given the counter.
  void repeat(std::string name, ir::Expr count, llvm::function_ref<void(const ir::Expr &)> body);

  /// A call of a function of cutocl/device/ptx_routines.h.
  [[nodiscard]] ir::Expr call_routine(std::string_view name, std::vector<ir::Expr> arguments) const;

  void define_label(const std::string &name);
  [[nodiscard]] std::string label(const std::string &name) const;

  ir::Expr read_carry();
  ir::Expr carry_address();

  void exit_thread();

  ir::Block code;
  ir::Block declarations;              // of registers, which may outlive their asm statement
  ir::Variable *carry = nullptr;       // once an instruction has used it; nothing declares it
  bool inherits_carry = false;         // it is read before it is written
  ir::Variable *has_exited = nullptr;  // like `carry`, outside kernels

private:
  struct Scope {
    std::map<std::string, ir::Variable *> registers;
  };

  ir::Module &module_;
  const ir::Function &function_;
  std::vector<ir::Expr> placeholders_;
  std::vector<Scope> scopes_ = {{}};
  std::map<std::string, std::string> labels_;
  unsigned label_count_ = 0;
};

/// One instruction on its way to IR. Its translation takes the modifiers that it understands.
class Instruction {
public:
  Instruction(const Line &line, Machine &machine);

  bool take(std::string_view modifier);
  /// The first of these words, separated by spaces, that is a modifier; empty if none is.
  std::string take_any(std::string_view modifiers);
  /// The types among the modifiers, in their order.
  [[nodiscard]] const ir::TypeRef &type(size_t position = 0) const;
  [[nodiscard]] bool has_types() const { return !types_.empty(); }

  [[nodiscard]] size_t size() const { return line.operands.size(); }
  const Operand &operand(size_t position);
  /// The parts of an operand that must be a vector of so many.
  std::vector<Operand> registers(size_t position, size_t count);
  ir::Expr read(size_t position, const ir::TypeRef &type);
  ir::Expr read(size_t position) { return read(position, type()); }
  /// Stores to the first operand.
  void write(ir::Expr value) { machine.write(operand(0), std::move(value)); }

  /// Throws Unsupported unless the condition holds.
  void require(bool condition) const;
  /// Throws Unsupported if the translation has ignored a modifier or an operand.
  void finish() const;

  const Line &line;
  Machine &machine;

private:
  std::multiset<std::string, std::less<>> modifiers_;
  std::vector<ir::TypeRef> types_;
  size_t operands_seen_ = 0;
};

}  // namespace cutocl::passes::ptx
