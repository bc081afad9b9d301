#include "emit/print_stmt.h"

#include "emit/guard.h"
#include "emit/layout.h"
#include "emit/print_declaration.h"
#include "emit/print_expr.h"
#include "emit/print_literal.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

namespace cutocl::emit {
namespace {

using ir::Block;
using ir::Stmt;
using ir::StmtKind;

/// Whether the block can follow an `if` or a loop without braces.
bool is_one_liner(const Block &block) {
  if (block.size() != 1 || !block[0].comments.leading.empty())
    return false;
  const StmtKind kind = block[0].kind;
  return kind == StmtKind::Evaluate || kind == StmtKind::Return || kind == StmtKind::Break ||
         kind == StmtKind::Continue || kind == StmtKind::Goto;
}

/// The statement that continues an else-if or #elif chain, or null.
const Stmt *next_in_chain(const Stmt &stmt) {
  const Block &rest = stmt.otherwise;
  const bool chains =
      rest.size() == 1 && rest[0].kind == stmt.kind && rest[0].comments.leading.empty();
  return chains ? rest.data() : nullptr;
}

bool chain_needs_braces(const Stmt &branch) {
  if (!is_one_liner(branch.body))
    return true;
  if (const Stmt *next = next_in_chain(branch))
    return chain_needs_braces(*next);
  return !branch.otherwise.empty() && !is_one_liner(branch.otherwise);
}

std::string initializer(const Stmt &declaration) {
  return declaration.expr ? print_initializer(*declaration.expr) : "";
}

/// An Evaluate or a Declare, without its semicolon.
std::string simple_statement(const Stmt &stmt) {
  if (stmt.kind == StmtKind::Declare)
    return print_declaration(*stmt.variable) + initializer(stmt);
  return print_value(stmt.expr.value());
}

std::string for_head(const Stmt &loop) {
  std::vector<std::string> starts;
  for (const Stmt &start : loop.init)
    starts.push_back(starts.empty() ? simple_statement(start)
                                    : start.variable->name + initializer(start));
  std::string head = group(comma_list(starts)) + ";";
  head += loop.expr ? kBreak + print_condition(*loop.expr) + ";" : ";";
  head += loop.step ? kBreak + group(print_value(*loop.step)) : "";
  return "for (" + group(head) + ")";
}

std::string inline_ptx(const Stmt &stmt) {
  std::vector<std::string> outputs;
  std::vector<std::string> inputs;
  for (const ir::AsmOperand &operand : stmt.asm_operands) {
    const bool is_output = operand.constraint.find_first_of("=+") != std::string::npos;
    (is_output ? outputs : inputs)
        .push_back(string_literal(operand.constraint) + "(" + print_value(operand.value) + ")");
  }
  std::string parts = string_literal(stmt.text);
  for (const auto &list : {outputs, inputs, {"\"memory\""}})
    parts += kBreak + (list.empty() ? ":" : ": " + group(comma_list(list)));
  return bracketed("__asm__ volatile(", parts, ");");
}

/// C wants a statement after a label, and a declaration is none.
bool starts_with_statement(Block::const_iterator first, Block::const_iterator last) {
  const auto next =
      std::find_if(first, last, [](const Stmt &stmt) { return stmt.kind != StmtKind::Comment; });
  return next != last && next->kind != StmtKind::Declare && next->kind != StmtKind::Variant;
}

/// Whether the author declared the two numbers on one line, as in `float x, y;`.
bool share_declaration(const Stmt &first, const Stmt &second) {
  const auto is_bare = [](const Stmt &stmt) {
    return stmt.kind == StmtKind::Declare && !stmt.expr && is_arithmetic(stmt.variable->type) &&
           stmt.variable->alignment == 0 && stmt.variable->location.file;
  };
  if (!is_bare(first) || !is_bare(second) || !first.comments.trailing.empty() ||
      !second.comments.leading.empty())
    return false;
  const ir::Variable &a = *first.variable;
  const ir::Variable &b = *second.variable;
  return a.location.line == b.location.line && a.space == b.space &&
         print_declaration(a.type, "") == print_declaration(b.type, "");
}

class StatementPrinter {
public:
  explicit StatementPrinter(Writer &out) : out_(out) {}

  void print(const Block &block) {
    for (auto stmt = block.begin(); stmt != block.end(); ++stmt) {
      out_.leading(stmt->comments);
      out_.locate(stmt->location);
      if (stmt->kind == StmtKind::Case || stmt->kind == StmtKind::Label)
        print_label(*stmt, starts_with_statement(stmt + 1, block.end()));
      else if (stmt->kind == StmtKind::Declare)
        stmt = print_declarations(stmt, block.end());
      else
        print(*stmt);
    }
  }

private:
  /// Prints the first, with those that share its line, and returns the last of them.
  Block::const_iterator print_declarations(Block::const_iterator stmt, Block::const_iterator end) {
    std::vector<std::string> declarators = {simple_statement(*stmt)};
    for (; stmt + 1 != end && share_declaration(stmt[0], stmt[1]); ++stmt)
      declarators.push_back(stmt[1].variable->name);
    out_.line(llvm::join(declarators, std::string{',', kHangingBreak}) + ";",
              stmt->comments.trailing);
    return stmt;
  }

  void print(const Stmt &stmt) {
    const std::string &comment = stmt.comments.trailing;
    switch (stmt.kind) {
    case StmtKind::Evaluate:
      return out_.line(simple_statement(stmt) + ";", comment);
    case StmtKind::Block:
      return print_braced("{", stmt, "}");
    case StmtKind::If:
      return print_branch(stmt, "", chain_needs_braces(stmt));
    case StmtKind::For:
      return print_loop(for_head(stmt), stmt);
    case StmtKind::While:
      return print_loop("while (" + print_condition(stmt.expr.value()) + ")", stmt);
    case StmtKind::DoWhile:
      print_unroll(stmt);
      return print_braced("do {", stmt, "} while (" + print_condition(stmt.expr.value()) + ");");
    case StmtKind::Switch:
      return print_braced("switch (" + group(print_value(stmt.expr.value())) + ") {", stmt, "}");
    case StmtKind::Break:
      return out_.line("break;", comment);
    case StmtKind::Continue:
      return out_.line("continue;", comment);
    case StmtKind::Return:
      return out_.line(stmt.expr ? "return " + print_converted(*stmt.expr) + ";" : "return;",
                       comment);
    case StmtKind::Goto:
      return out_.line("goto " + stmt.text + ";", comment);
    case StmtKind::Variant:
      return print_variant(stmt, if_directive(stmt.text));
    case StmtKind::Asm:
      return out_.line(inline_ptx(stmt), comment);
    default:
      if (!comment.empty())
        out_.leading({.leading = {comment}});
    }
  }

  void print_nested(const Block &block) {
    out_.indent();
    print(block);
    out_.outdent();
  }

  void print_braced(const std::string &head, const Stmt &stmt, const std::string &tail) {
    out_.line(head, stmt.comments.trailing);
    print_nested(stmt.body);
    out_.line(tail);
  }

  void print_label(const Stmt &label, bool has_statement) {
    std::string text = label.text;
    if (label.kind == StmtKind::Case)
      text = label.expr ? "case " + print_converted(*label.expr) : "default";
    out_.outdented_line(text + (has_statement ? ":" : ":;"), label.comments.trailing);
  }

  void print_branch(const Stmt &branch, const std::string &lead, bool has_braces) {
    const std::string open = has_braces ? " {" : "";
    const std::string otherwise = has_braces ? "} else" : "else";
    out_.locate(branch.location);
    out_.line(lead + "if (" + print_condition(branch.expr.value()) + ")" + open,
              branch.comments.trailing);
    print_nested(branch.body);
    if (const Stmt *next = next_in_chain(branch)) {
      print_branch(*next, otherwise + " ", has_braces);
      return;
    }
    if (!branch.otherwise.empty()) {
      out_.line(otherwise + open);
      print_nested(branch.otherwise);
    }
    if (has_braces)
      out_.line("}");
  }

  void print_unroll(const Stmt &loop) {
    if (loop.unroll && !loop.text.empty())
      out_.line(loop.text);
    else if (loop.unroll)
      out_.directive(*loop.unroll == 0 ? "#pragma unroll"
                                       : "#pragma unroll " + std::to_string(*loop.unroll));
  }

  void print_loop(const std::string &head, const Stmt &loop) {
    print_unroll(loop);
    if (is_one_liner(loop.body)) {
      out_.line(head, loop.comments.trailing);
      print_nested(loop.body);
    } else {
      print_braced(head + " {", loop, "}");
    }
  }

  void print_variant(const Stmt &variant, const std::string &directive) {
    out_.directive(directive, variant.comments.trailing);
    print(variant.body);
    if (const Stmt *next = next_in_chain(variant)) {
      print_variant(*next, "#elif " + next->text);
      return;
    }
    if (!variant.otherwise.empty()) {
      out_.directive("#else");
      print(variant.otherwise);
    }
    out_.directive("#endif");
  }

  Writer &out_;
};

}  // namespace

void print_statements(const Block &block, Writer &out) { StatementPrinter(out).print(block); }

}  // namespace cutocl::emit
