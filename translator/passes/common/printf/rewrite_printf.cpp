#include "passes/common/printf/rewrite_printf.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"
#include "passes/common/printf/format.h"
#include "passes/common/printf/literals.h"

#include <llvm/ADT/STLExtras.h>

#include <utility>

namespace cutocl::passes {
namespace {

using namespace ir;
using namespace printing;

constexpr int kMostChoices = 4;  // among strings in one call; each doubles the code
constexpr int kLargestStar = 32;

TypeRef int_type() { return scalar_type(TypeKind::Int); }

Expr printf_call(std::string format, std::vector<Expr> arguments) {
  arguments.insert(arguments.begin(), string_literal(std::move(format)));
  return builtin(Builtin::Printf, int_type(), std::move(arguments));
}

Expr integer_argument(Expr argument, const Conversion &conversion) {
  const bool sign =
      conversion.letter == 'd' || conversion.letter == 'i' || conversion.letter == 'c';
  const TypeRef type = integer_type(conversion.bytes, sign);
  const bool fits = is_integer(argument.type) &&
                    (conversion.bytes == 4 ? size_of(argument.type) <= 4
                                           : conversion.bytes == 8 && size_of(argument.type) == 8);
  if (is_pointer(argument.type))
    argument = cast(std::move(argument), scalar_type(TypeKind::ULong));
  return fits ? argument : cast(std::move(argument), type);
}

/// A conversion with its arguments; a star that is still open has its own.
struct Field {
  Conversion conversion;
  std::optional<Expr> width;
  std::optional<Expr> precision;
  Expr value;
};

/// The statements that print one call's output, with as much as possible in each printf.
class Printout {
public:
  void add_text(const std::string &text) { format_ += text; }

  void add(Field field) {
    if (field.conversion.letter == 's' && !is_plain(field)) {
      add_string(std::move(field));
    } else if (!is_plain(field)) {
      add_choice_of_amounts(field);
    } else {
      if (field.conversion.letter == 's')
        settle_literal(field);
      format_ += field.conversion.spelling();
      arguments_.push_back(std::move(field.value));
    }
  }

  Block finish() {
    flush();
    return std::move(block_);
  }

  /// Whether OpenCL's printf can print the field.
  static bool is_plain(const Field &field) {
    return !field.width && !field.precision &&
           (field.conversion.letter != 's' || literal_text(field.value));
  }

private:
  void flush() {
    if (!format_.empty())
      block_.push_back(
          evaluate(printf_call(std::exchange(format_, {}), std::exchange(arguments_, {}))));
  }

  /// PoCL miscounts the width of a string that a precision cuts.
  static void settle_literal(Field &field) {
    const auto longest = static_cast<size_t>(field.conversion.precision.value.value_or(-1));
    field.value = string_literal(literal_text(field.value).value().substr(0, longest));
    field.conversion.precision = {};
  }

  void add_string(Field field) {
    flush();
    const Conversion &conversion = field.conversion;
    Expr width = field.width.value_or(integer(conversion.width.value.value_or(0)));
    if (conversion.flags.find('-') != std::string::npos)
      width = unary(Op::Negate,
                    field.width ? cast(builtin(Builtin::Abs, scalar_type(TypeKind::UInt), {width}),
                                       int_type())
                                : width);
    Expr precision = field.precision.value_or(integer(conversion.precision.value.value_or(-1)));
    const Space space = field.value.type->space;
    if (field.value.type->element->kind != TypeKind::Char)
      field.value = cast(std::move(field.value), pointer_to(scalar_type(TypeKind::Char), space));
    block_.push_back(
        evaluate(builtin(Builtin::PrintString, scalar_type(TypeKind::Void),
                         list(std::move(field.value), std::move(width), std::move(precision)))));
  }

  /// A switch with a literal format for each value of the star.
  void add_choice_of_amounts(const Field &field) {
    flush();
    const int lowest = field.width ? -kLargestStar : -1;
    Block cases;
    for (int amount = lowest; amount <= kLargestStar; ++amount) {
      Conversion conversion = field.conversion;
      field.width ? conversion.set_width(amount) : conversion.set_precision(amount);
      cases.push_back(statement(StmtKind::Case, integer(amount)));
      cases.push_back(evaluate(printf_call(conversion.spelling(), {field.value})));
      cases.push_back(statement(StmtKind::Break));
    }
    cases.push_back(statement(StmtKind::Case));
    cases.push_back(evaluate(printf_call("(cutocl: a width or precision above " +
                                             std::to_string(kLargestStar) + " needs --print-log)",
                                         {})));
    Expr amount = field.width
                      ? *field.width
                      : builtin(Builtin::Max, int_type(), {*field.precision, integer(lowest)});
    block_.push_back(statement(StmtKind::Switch, std::move(amount), std::move(cases)));
  }

  Block block_;
  std::string format_;
  std::vector<Expr> arguments_;
};

/// Rewrites one call whose format is known.
class CallRewriter {
public:
  CallRewriter(Module &module, Context &context, const Function &function, Expr call)
      : module_(module), context_(context), function_(function), call_(std::move(call)) {}

  Expr run(const std::string &text) {
    const Format format = parse_format(text);
    if (!format.unsupported.empty())
      return refuse("printf's conversion '" + format.unsupported + "' has no meaning on a device",
                    "use one of %c %d %i %o %u %x %X %f %e %g %a %s %p, or %% for a percent sign");
    std::vector<Field> fields;
    for (const Piece &piece : format.pieces)
      if (piece.conversion)
        fields.push_back(take_field(*piece.conversion));
    if (next_ > call_.operands.size())
      return refuse("printf's format has more conversions than the call has arguments");
    if (!llvm::all_of(fields, [&](Field &field) { return convert(field); }))
      return integer(0);
    const bool is_one_call = llvm::all_of(fields, Printout::is_plain);
    if (!is_one_call)
      pass_as_parameters(fields);
    Printout printout;
    for (size_t i = 0; i < format.pieces.size(); ++i) {
      printout.add_text(format.pieces[i].text);
      if (i < fields.size())
        printout.add(std::move(fields[i]));
    }
    return with_surplus(is_one_call ? only_call(printout.finish())
                                    : call_in_parts(printout.finish()));
  }

private:
  Expr refuse(std::string message, std::string advice = {}) {
    context_.error(function_, "printf-format", call_.location, std::move(message),
                   std::move(advice));
    return integer(0);
  }

  Expr take_argument() {
    return next_++ < call_.operands.size() ? unpromoted(std::move(call_.operands[next_ - 1]))
                                           : integer(0);
  }

  /// Returns the star's argument, unless that is a constant: then `settle` takes it.
  template <class Settle>
  std::optional<Expr> take_star(const Amount &amount, const Settle &settle) {
    if (!amount.is_star)
      return std::nullopt;
    Expr argument = integer_argument(take_argument(), {.letter = 'd'});
    if (const auto value = constant_value(argument)) {
      settle(static_cast<int>(*value));
      return std::nullopt;
    }
    return cast(std::move(argument), int_type());
  }

  Field take_field(Conversion conversion) {
    auto width = take_star(conversion.width, [&](int value) { conversion.set_width(value); });
    auto precision =
        take_star(conversion.precision, [&](int value) { conversion.set_precision(value); });
    return {conversion, std::move(width), std::move(precision), take_argument()};
  }

  /// Gives the value the type that OpenCL expects. Returns false after an error.
  bool convert(Field &field) {
    Conversion &conversion = field.conversion;
    const TypeRef type = field.value.type;
    const std::string name = std::string("'%") + conversion.letter + "'";
    if (conversion.letter == 's' && !is_pointer(type)) {
      refuse("printf's " + name + " is given something that is no string");
      return false;
    }
    if (conversion.letter == 's')
      return true;
    if (field.width && field.precision) {
      refuse("both the width and the precision of printf's " + name + " vary",
             "make one a constant");
      return false;
    }
    if (field.width || field.precision)
      context_.warning(function_, "printf-width", call_.location,
                       "a varying width or precision counts up to " + std::to_string(kLargestStar),
                       "--print-log lifts the limit");
    const bool is_number = is_arithmetic(type) || is_pointer(type);
    if (!is_number || conversion.takes_real() != is_real(type)) {
      context_.warning(function_, "printf-argument", call_.location,
                       "printf's " + name + " does not match its argument, and prints 0",
                       "CUDA prints a meaningless number here; correct the format");
      surplus_.push_back(std::exchange(
          field.value, zero(conversion.takes_real() ? scalar_type(TypeKind::Float) : int_type())));
    }
    if (conversion.letter == 'p')
      conversion = {conversion.flags + "#", conversion.width, conversion.precision, 8, 'x'};
    // PoCL 3.1 rounds a double to float unless the format has an `l`.
    if (conversion.takes_real())
      conversion.bytes = size_of(field.value.type);
    if (conversion.takes_integer())
      field.value = integer_argument(std::move(field.value), conversion);
    return true;
  }

  /// As parameters, the arguments are evaluated once, and before anything is printed.
  void pass_as_parameters(std::vector<Field> &fields) {
    const auto pass = [&](const char *name, Expr &argument) {
      Variable &parameter = module_.add(Variable{.name = name, .type = unqualified(argument.type)});
      parameters_.push_back(&parameter);
      arguments_.push_back(std::exchange(argument, use(parameter)));
    };
    for (Field &field : fields) {
      if (field.width)
        pass("width", *field.width);
      if (field.precision)
        pass("precision", *field.precision);
      if (!literal_text(field.value))
        pass(field.conversion.letter == 's' ? "text" : "value", field.value);
    }
  }

  static Expr only_call(Block block) {
    return block.empty() ? integer(0) : std::move(*block[0].expr);
  }

  Expr call_in_parts(Block body) {
    Function &printer = module_.add(Function{.name = function_.name + "_printf",
                                             .result = scalar_type(TypeKind::Void),
                                             .parameters = std::move(parameters_),
                                             .body = std::move(body)});
    return call(printer, std::move(arguments_));
  }

  /// Arguments that are not printed are still evaluated.
  Expr with_surplus(Expr printing) {
    llvm::append_range(surplus_, llvm::drop_begin(call_.operands, next_));
    for (Expr &argument : surplus_)
      if (has_side_effects(argument))
        printing = binary(Op::Comma, cast(std::move(argument), scalar_type(TypeKind::Void)),
                          std::move(printing));
    return printing;
  }

  Module &module_;
  Context &context_;
  const Function &function_;
  Expr call_;
  size_t next_ = 1;
  std::vector<Expr> surplus_;
  std::vector<Variable *> parameters_;
  std::vector<Expr> arguments_;
};

bool chooses_literal(const Expr &argument) {
  const Expr bare = unpromoted(argument);
  return bare.kind == ExprKind::Conditional &&
         llvm::all_of(llvm::drop_begin(bare.operands),
                      [](const Expr &arm) { return literal_text(arm) || chooses_literal(arm); });
}

class Rewriter {
public:
  Rewriter(Module &module, Context &context, Function &function)
      : module_(module), context_(context), function_(function) {}

  void run() {
    for_each_stmt(function_.body, [&](Stmt &stmt) {
      const Expr *dropped = stmt.kind == StmtKind::Evaluate ? &*stmt.expr : nullptr;
      for_each_root(stmt, [&](Expr &root) {
        for_each_expr(root, [&](Expr &expr) {
          if (is_printf(expr))
            expr = &expr == dropped ? rewrite(expr, kMostChoices) : with_result(expr);
        });
      });
    });
    for_each_stmt(function_.body, [&](Stmt &stmt) { choose_by_statement(stmt); });
  }

private:
  /// CUDA's printf returns the number of its arguments.
  Expr with_result(const Expr &call) {
    const auto count = static_cast<std::int64_t>(call.operands.size()) - 1;
    return binary(Op::Comma, rewrite(call, kMostChoices), integer(count));
  }

  Expr rewrite(const Expr &call, int choices_left) {
    const auto choice = llvm::find_if(call.operands, chooses_literal);
    if (choice == call.operands.begin() || (choice != call.operands.end() && choices_left > 0)) {
      const Expr chosen = unpromoted(*choice);
      const auto arm = [&](size_t i) {
        Expr copy = call;
        copy.operands[choice - call.operands.begin()] = chosen.operands[i];
        return cast(rewrite(copy, choices_left - 1), scalar_type(TypeKind::Void));
      };
      return conditional(chosen.operands[0], arm(1), arm(2));
    }
    if (const auto format = literal_text(call.operands.at(0))) {
      Expr result = CallRewriter(module_, context_, function_, call).run(*format);
      result.location = call.location;
      return result;
    }
    context_.error(function_, "printf-format", call.location,
                   "printf's format is not known before the kernel runs, as OpenCL C requires",
                   "write the format as a literal, or print the string with \"%s\"");
    return integer(0);
  }

  /// Turns a choice between calls into an if statement.
  static void choose_by_statement(Stmt &stmt) {
    if (stmt.kind != StmtKind::Evaluate || stmt.expr->kind != ExprKind::Conditional ||
        !any_expr(*stmt.expr, is_printf))
      return;
    const auto arm = [&](size_t i) {
      Expr &action = stmt.expr->operands[i];
      if (action.kind == ExprKind::Cast)
        replace_with_operand(action, 0);
      return list(evaluate(std::move(action)));
    };
    stmt.kind = StmtKind::If;
    stmt.body = arm(1);
    stmt.otherwise = arm(2);
    replace_with_operand(*stmt.expr, 0);
  }

  Module &module_;
  Context &context_;
  Function &function_;
};

}  // namespace

void rewrite_printf(Module &module, Context &context) {
  propagate_literals(module);
  for (Function *function : callers_first(module))
    Rewriter(module, context, *function).run();
}

}  // namespace cutocl::passes
