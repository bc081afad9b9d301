#include "passes/common/ptx/syntax.h"

#include <llvm/ADT/StringExtras.h>

namespace cutocl::passes::ptx {
namespace {

using llvm::StringRef;

constexpr unsigned kMostRegisters = 1024;  // in one range, such as r<8>

bool is_word_character(char c) { return llvm::isAlnum(c) || StringRef("_$%.").contains(c); }

class Parser {
public:
  explicit Parser(StringRef text) : rest_(text) {}

  std::vector<Line> run() {
    std::vector<Line> lines;
    for (skip_space(); !rest_.empty(); skip_space()) {
      if (accept("{"))
        lines.push_back({LineKind::OpenScope});
      else if (accept("}"))
        lines.push_back({LineKind::CloseScope});
      else if (!accept(";"))
        lines.push_back(line());
    }
    return lines;
  }

private:
  void skip_space() {
    for (rest_ = rest_.ltrim(); rest_.starts_with("//") || rest_.starts_with("/*");)
      rest_ = rest_.split(rest_[1] == '/' ? "\n" : "*/").second.ltrim();
  }

  bool accept(StringRef token) {
    skip_space();
    return rest_.consume_front(token);
  }

  [[noreturn]] void fail() const {
    throw Unsupported{rest_.empty()
                          ? "an unfinished instruction"
                          : "'" + rest_.split(';').first.take_front(24).trim().str() + "'"};
  }

  void expect(StringRef token) {
    if (!accept(token))
      fail();
  }

  StringRef word() {
    skip_space();
    const StringRef start = rest_;
    // Modifiers such as L2::128B hold colons, and numbers such as 1e-3 a sign.
    do {
      rest_ = rest_.drop_while(is_word_character);
    } while (rest_.consume_front("::") || consume_exponent_sign(start.drop_back(rest_.size())));
    if (start.size() == rest_.size())
      fail();
    return start.drop_back(rest_.size());
  }

  bool consume_exponent_sign(StringRef so_far) {
    const bool is_decimal = so_far.ends_with_insensitive("e") && so_far.size() > 1 &&
                            so_far.drop_back().find_first_not_of("0123456789.") == StringRef::npos;
    return is_decimal && (rest_.consume_front("-") || rest_.consume_front("+"));
  }

  Operand atom() {
    Operand operand;
    operand.is_negated = accept("!") || accept("-");
    StringRef text = word();
    if (text.starts_with("%") && !text.drop_front().getAsInteger(10, operand.index)) {
      operand.kind = OperandKind::Placeholder;
      return operand;
    }
    if (text.starts_with("%%"))
      text = text.drop_front();
    operand.kind = llvm::isDigit(text.front()) ? OperandKind::Number : OperandKind::Name;
    operand.text = text;
    return operand;
  }

  Operand operand() {
    Operand whole;
    if (accept("{")) {
      whole.kind = OperandKind::Vector;
      do {
        whole.parts.push_back(atom());
      } while (accept(","));
      expect("}");
      if (whole.parts.size() == 1)
        return whole.parts[0];
    } else if (accept("[")) {
      whole = {.kind = OperandKind::Address, .parts = {atom()}};
      if (accept("+") || rest_.starts_with("-"))
        whole.parts.push_back(atom());
      expect("]");
    } else if (whole = atom(); accept("|")) {
      whole = Operand{.kind = OperandKind::Pair, .parts = {whole, atom()}};
    }
    return whole;
  }

  void register_names(Line &line) {
    do {
      const Operand name = atom();
      unsigned count = 0;
      if (!accept("<")) {
        line.operands.push_back(name);
        continue;
      }
      if (word().getAsInteger(10, count) || count > kMostRegisters)
        fail();
      for (unsigned i = 0; i < count; ++i)
        line.operands.push_back({.text = name.text + std::to_string(i)});
      expect(">");
    } while (accept(","));
  }

  Line line() {
    Line line;
    if (accept("@"))
      line.predicate = atom();
    if (accept(".reg")) {
      line.kind = LineKind::Registers;
      while (accept("."))
        line.modifiers.push_back(word().str());
      register_names(line);
    } else if (const StringRef mnemonic = word(); accept(":")) {
      return {.kind = LineKind::Label, .opcode = mnemonic.str()};
    } else {
      instruction(mnemonic, line);
    }
    expect(";");
    return line;
  }

  void instruction(StringRef mnemonic, Line &line) {
    line.opcode = mnemonic.split('.').first;
    for (const StringRef modifier : llvm::drop_begin(llvm::split(mnemonic, '.')))
      line.modifiers.push_back(modifier.str());
    skip_space();
    if (rest_.starts_with(";"))
      return;
    do {
      line.operands.push_back(operand());
    } while (accept(","));
  }

  StringRef rest_;
};

}  // namespace

std::vector<Line> parse(std::string_view text) { return Parser(text).run(); }

std::string escape_registers(std::string_view text) {
  std::string escaped;
  for (StringRef rest = text; !rest.empty();) {
    const bool is_register =
        rest.size() > 1 && rest[0] == '%' && (llvm::isAlpha(rest[1]) || rest[1] == '_');
    const StringRef piece = rest.take_front(rest.starts_with("%%") ? 2 : 1);
    escaped += is_register ? "%%" : piece;
    rest = rest.drop_front(piece.size());
  }
  return escaped;
}

}  // namespace cutocl::passes::ptx
