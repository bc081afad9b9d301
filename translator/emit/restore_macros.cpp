#include "emit/restore_macros.h"

#include "emit/conversions.h"
#include "emit/print_expr.h"
#include "emit/references.h"
#include "emit/reserved.h"
#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::emit {
namespace {

using ir::Expr;
using ir::MacroPart;

std::optional<unsigned> argument_of(const Expr &expr, const MacroPart &use) {
  for (const MacroPart *mark = expr.macro; mark != nullptr; mark = mark->inner)
    if (mark->expansion == use.expansion && mark->argument)
      return mark->argument;
  return std::nullopt;
}

/// One use of a macro, taken apart into its arguments and the text around them.
class Use {
public:
  Use(Expr whole, const MacroPart &mark) : mark_(mark), arguments_(mark.parameters.size()) {
    if (argument_of(whole, mark))
      return;
    take_arguments(whole);
    // The kernel's signature depends on these.
    if (ir::any_expr(
            whole, [](const Expr &part) { return part.builtin == ir::Builtin::BufferOfParameter; }))
      return;
    const std::string text = print_operand(whole);
    // A parameter would also replace a variable or field of its name.
    const auto mentions = llvm::count_if(identifiers(text), [&](std::string_view word) {
      return llvm::is_contained(mark.parameters, word);
    });
    if (do_agree_ && mentions == places_ &&
        llvm::all_of(arguments_, std::mem_fn(&std::optional<Expr>::has_value)))
      definition = "(" + llvm::join(mark.parameters, ", ") + ") " + text;
  }

  [[nodiscard]] std::vector<Expr> arguments() const {
    std::vector<Expr> all;
    for (const std::optional<Expr> &argument : arguments_)
      all.push_back(argument.value_or(Expr{}));
    return all;
  }

  std::string definition;  // empty if the code no longer has the macro's shape

private:
  void take_arguments(Expr &expr) {
    const std::optional<unsigned> position = argument_of(expr, mark_);
    if (!position) {
      for (Expr &operand : expr.operands)
        take_arguments(operand);
      return;
    }
    std::optional<Expr> &argument = arguments_.at(*position);
    do_agree_ &= !argument || print_value(*argument) == print_value(expr);
    argument =
        std::exchange(expr, ir::verbatim("(" + mark_.parameters[*position] + ")", expr.type));
    ++places_;
  }

  const MacroPart &mark_;
  std::vector<std::optional<Expr>> arguments_;
  int places_ = 0;
  bool do_agree_ = true;
};

class Restorer {
public:
  explicit Restorer(const Outline &outline) {
    for (const Item &item : outline.items)
      for (const std::string &name : names_defined_by(item))
        taken_.insert(name);
  }

  void restore(Expr &expr) {
    std::vector<const MacroPart *> wholes;
    for (const MacroPart *mark = expr.macro; mark != nullptr; mark = mark->inner)
      if (!mark->argument)
        wholes.push_back(mark);
    // C may promote a narrow result, which the printer expects of no call.
    if (wholes.empty() || (is_narrow(expr.type) && !is_bool(expr.type)))
      return;
    for (const MacroPart *mark : llvm::reverse(wholes))
      restore(expr, *mark);
  }

  llvm::MapVector<std::string, std::string, llvm::StringMap<unsigned>> definitions;

private:
  [[nodiscard]] bool is_free(const std::string &name) const {
    return !taken_.contains(name) && !is_reserved_word(name) && !has_reserved_prefix(name) &&
           !is_builtin_function(name) && !is_support_name(name) && !name.starts_with('_') &&
           llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; });
  }

  void restore(Expr &expr, const MacroPart &mark) {
    if (!is_free(mark.name))
      return;
    const Use use(expr, mark);
    if (use.definition.empty() || llvm::is_contained(identifiers(use.definition), mark.name) ||
        definitions.insert({mark.name, use.definition}).first->second != use.definition)
      return;
    Expr call = ir::builtin(ir::Builtin::OtherFunction, expr.type, use.arguments());
    call.text = mark.name;
    call.macro = expr.macro;
    expr = std::move(call);
  }

  llvm::StringSet<> taken_;
};

}  // namespace

void restore_macros(Outline &outline) {
  Restorer restorer(outline);
  for (const Item &item : outline.items)
    if (function_of(item) && owner_of(item) == Owner::Author)
      ir::for_each_expr(std::get<ir::Function *>(item.definition)->body,
                        [&](Expr &expr) { restorer.restore(expr); });
  auto place = llvm::find_if(outline.items, [](const Item &item) {
    return owner_of(item) != Owner::Support &&
           !std::holds_alternative<ir::Constant *>(item.definition);
  });
  for (const auto &[name, definition] : restorer.definitions)
    place = std::next(outline.items.insert(place, {Macro{name, definition}}));
}

}  // namespace cutocl::emit
