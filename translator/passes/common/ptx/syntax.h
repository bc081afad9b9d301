// Parses the text of an asm statement into PTX declarations and instructions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cutocl::passes::ptx {

constexpr int kWarpSize = 32;

/// Thrown for PTX that has no translation, valid or not.
struct Unsupported {
  std::string what;  // such as "the register %smid"
};

enum class OperandKind : std::uint8_t {
  Name,         // a register or a label in `text`
  Number,       // `text`, without its sign
  Placeholder,  // the asm statement's operand `index`
  Vector,       // {`parts`}
  Pair,         // a|b in `parts`
  Address,      // [a] or [a+b] in `parts`
};

struct Operand {
  OperandKind kind = OperandKind::Name;
  std::string text;
  unsigned index = 0;
  bool is_negated = false;  // by ! or -
  std::vector<Operand> parts;
};

enum class LineKind : std::uint8_t { Instruction, Registers, Label, OpenScope, CloseScope };

/// Registers has its type in `modifiers` and its names in `operands`; a Label is in `opcode`.
struct Line {
  LineKind kind = LineKind::Instruction;
  std::optional<Operand> predicate;
  std::string opcode;
  std::vector<std::string> modifiers;  // without their dots
  std::vector<Operand> operands;
};

/// Takes both %%laneid and %laneid for the register, as nvcc does.
std::vector<Line> parse(std::string_view text);
/// The text with each register's percent sign doubled, as OpenCL compilers want it.
std::string escape_registers(std::string_view text);

}  // namespace cutocl::passes::ptx
