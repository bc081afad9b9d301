#include "passes/common/printf/log_printf.h"

#include "ir/build.h"
#include "ir/builtins.h"
#include "ir/walk.h"
#include "passes/common/printf/format.h"
#include "passes/common/printf/literals.h"
#include "runtime/include/cutocl/print_log.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cutocl::passes {
namespace {

using namespace ir;

enum class Item : std::uint8_t {
  Integer,
  Float,
  Double,
  Text,
  CutText,    // its precision is the next parameter
  MaybeText,  // a char pointer under a format that is unknown until the kernel runs
};

constexpr std::array kItemNames = {"int", "float", "double", "text", "cut_text", "chars"};
constexpr unsigned kNumberWords = 3;
constexpr int kNoPrecision = -1, kNoText = -2;

TypeRef word_type() { return scalar_type(TypeKind::UInt); }
TypeRef length_type() { return scalar_type(TypeKind::Int); }
TypeRef text_type() {
  return pointer_to(with_qualifiers(scalar_type(TypeKind::Char), true, false));
}

/// Builds the function that logs one list of items.
class LoggerBuilder {
public:
  LoggerBuilder(Module &module, Variable &log) : module_(module), log_(log) {}

  Function &build(const std::vector<Item> &items) {
    format_ = &parameter("format", text_type());
    add_text(*format_, integer(kNoPrecision));
    for (const auto [position, item] : llvm::enumerate(items)) {
      function_.name += std::string("_") + kItemNames.at(static_cast<size_t>(item));
      add(item, position);
    }
    if (number_words_ > 0)
      size_ = binary(Op::Add, std::move(*size_), integer(number_words_, word_type()));
    Variable &start = local("start", word_type());
    Block &body = function_.body;
    body.push_back(declare(start, on_log(Builtin::LogOpen, word_type(), list(std::move(*size_)))));
    writes_.insert(writes_.begin(), declare(at_, use(start)));
    writes_.push_back(
        evaluate(on_log(Builtin::LogClose, scalar_type(TypeKind::Void), list(use(start)))));
    body.push_back(branch(use(start), std::move(writes_)));
    return module_.add(std::move(function_));
  }

private:
  Variable &local(std::string name, TypeRef type) {
    return module_.add(Variable{.name = std::move(name), .type = std::move(type)});
  }

  Variable &parameter(std::string name, TypeRef type) {
    return *function_.parameters.emplace_back(&local(std::move(name), std::move(type)));
  }

  Expr on_log(Builtin which, TypeRef result, std::vector<Expr> arguments) {
    arguments.insert(arguments.begin(), decay(use(log_)));
    return builtin(which, std::move(result), std::move(arguments));
  }

  Expr number_item(cutoclPrintItem kind, Expr bits) {
    return on_log(Builtin::LogNumber, word_type(), list(use(at_), integer(kind), std::move(bits)));
  }

  void write(Expr item) { writes_.push_back(evaluate(assign(use(at_), std::move(item)))); }

  void add(Item item, size_t position) {
    if (item == Item::MaybeText)
      return add_maybe_text(position);
    if (item == Item::Text || item == Item::CutText) {
      Variable &text = parameter("text", text_type());
      return add_text(text, item == Item::Text ? integer(kNoPrecision)
                                               : use(parameter("precision", length_type())));
    }
    number_words_ += kNumberWords;
    if (item == Item::Integer)
      return write(
          number_item(cutoclPrintInteger, use(parameter("value", scalar_type(TypeKind::Long)))));
    const bool is_float = item == Item::Float;
    Variable &value =
        parameter("value", scalar_type(is_float ? TypeKind::Float : TypeKind::Double));
    write(number_item(
        is_float ? cutoclPrintFloat : cutoclPrintDouble,
        builtin(Builtin::BitCast, integer_type(size_of(value.type), false), list(use(value)))));
  }

  static Expr length_of(Variable &text, Expr precision) {
    return builtin(Builtin::TextLength, length_type(), list(use(text), std::move(precision)));
  }

  /// Measures the text, and returns the call that writes it.
  Expr text_item(Variable &text, Expr measure) {
    Variable &length = local(text.name + "_length", length_type());
    function_.body.push_back(declare(length, std::move(measure)));
    Expr words = builtin(Builtin::TextWords, word_type(), list(use(length)));
    size_ = size_ ? binary(Op::Add, std::move(*size_), std::move(words)) : std::move(words);
    return builtin(Builtin::LogText, word_type(),
                   list(use(text), use(length), decay(use(log_)), use(at_)));
  }

  void add_text(Variable &text, Expr precision) {
    write(text_item(text, length_of(text, std::move(precision))));
  }

  void add_maybe_text(size_t position) {
    Variable &before = *function_.parameters.back();
    Variable &text = parameter("text", text_type());
    Variable &precision = local("precision", length_type());
    function_.body.push_back(
        declare(precision, builtin(Builtin::TextPrecision, length_type(),
                                   list(use(*format_), integer(static_cast<std::int64_t>(position)),
                                        is_integer(before.type) ? cast(use(before), length_type())
                                                                : integer(kNoPrecision)))));
    const Expr is_text = binary(Op::NotEqual, use(precision), integer(kNoText));
    write(conditional(
        is_text,
        text_item(text, conditional(is_text, length_of(text, use(precision)), integer(-1))),
        number_item(cutoclPrintInteger, cast(use(text), scalar_type(TypeKind::ULong)))));
  }

  Module &module_;
  Variable &log_;
  Function function_{.name = "print", .result = scalar_type(TypeKind::Void)};
  Variable &at_ = local("at", word_type());
  Variable *format_ = nullptr;
  std::optional<Expr> size_;
  unsigned number_words_ = 0;
  Block writes_;
};

/// For each argument that the format takes, its conversion, or nothing if it is a `*`.
std::vector<std::optional<printing::Conversion>> conversions_in(const std::string &format) {
  std::vector<std::optional<printing::Conversion>> found;
  for (const printing::Piece &piece : printing::parse_format(format).pieces)
    if (const auto &conversion = piece.conversion) {
      found.resize(found.size() + conversion->width.is_star + conversion->precision.is_star);
      found.push_back(conversion);
    }
  return found;
}

class CallLogger {
public:
  explicit CallLogger(Module &module) : module_(module) {}

  void run(Function &function) {
    for_each_stmt(function.body, [&](Stmt &stmt) {
      const Expr *dropped = stmt.kind == StmtKind::Evaluate ? &*stmt.expr : nullptr;
      for_each_root(stmt, [&](Expr &root) {
        for_each_expr(root, [&](Expr &expr) {
          if (!printing::is_printf(expr))
            return;
          // CUDA's printf returns the number of its arguments.
          const auto count = static_cast<std::int64_t>(expr.operands.size()) - 1;
          expr = &expr == dropped ? log(expr) : binary(Op::Comma, log(expr), integer(count));
        });
      });
    });
  }

private:
  Expr log(Expr &original) {
    const std::optional<std::string> format = printing::literal_text(original.operands[0]);
    const auto conversions = conversions_in(format.value_or(""));
    const bool is_understood = format && printing::parse_format(*format).unsupported.empty();
    std::vector<Item> items;
    std::vector<Expr> arguments = list(std::move(original.operands[0]));
    for (const auto [i, given] : llvm::enumerate(llvm::drop_begin(original.operands))) {
      const bool is_chars = is_pointer(given.type) && is_integer(given.type->element) &&
                            size_of(given.type->element) == 1;
      const printing::Conversion *conversion =
          i < conversions.size() && conversions[i] ? &*conversions[i] : nullptr;
      if (is_pointer(given.type) && conversion != nullptr && conversion->letter == 's')
        items.push_back(add_text(std::move(given), conversion->precision, arguments));
      else if (is_chars && !is_understood)
        items.push_back(add(Item::MaybeText, as_text(std::move(given)), arguments));
      else
        items.push_back(add_number(printing::unpromoted(std::move(given)), arguments));
    }
    Expr result = call(logger_for(items), std::move(arguments));
    result.location = original.location;
    return result;
  }

  static Expr as_text(Expr pointer) {
    const TypeRef &element = pointer.type->element;
    return element->kind == TypeKind::Char && !element->is_volatile
               ? implicit_cast(std::move(pointer), text_type())
               : cast(std::move(pointer), text_type());
  }

  static Item add(Item item, Expr argument, std::vector<Expr> &arguments) {
    arguments.push_back(std::move(argument));
    return item;
  }

  static Item add_text(Expr text, const printing::Amount &precision, std::vector<Expr> &arguments) {
    const bool is_repeatable =
        !has_side_effects(arguments.back()) && is_integer(arguments.back().type);
    if (precision.is_star && !is_repeatable)
      return add(Item::MaybeText, as_text(std::move(text)), arguments);
    if (!precision.is_star && !precision.value)
      return add(Item::Text, as_text(std::move(text)), arguments);
    Expr limit =
        precision.is_star ? cast(arguments.back(), length_type()) : integer(*precision.value);
    arguments.push_back(as_text(std::move(text)));
    return add(Item::CutText, std::move(limit), arguments);
  }

  static Item add_number(Expr value, std::vector<Expr> &arguments) {
    if (is_real(value.type)) {
      const Item item = value.type->kind == TypeKind::Float ? Item::Float : Item::Double;
      return add(item, std::move(value), arguments);
    }
    if (is_pointer(value.type))
      value = cast(std::move(value), scalar_type(TypeKind::ULong));
    else if (!is_integer(value.type))  // CUDA prints a meaningless number for it
      value = binary(Op::Comma, cast(std::move(value), scalar_type(TypeKind::Void)), integer(0));
    return add(Item::Integer, implicit_cast(std::move(value), scalar_type(TypeKind::Long)),
               arguments);
  }

  Function &logger_for(const std::vector<Item> &items) {
    if (log_ == nullptr)
      log_ = &module_.add(
          Variable{.name = "print_log",
                   .type = array_of(word_type(), sizeof(cutoclPrintLog) / sizeof(unsigned)),
                   .storage = Storage::Device,
                   .symbol = CUTOCL_PRINT_LOG_SYMBOL});
    Function *&logger = loggers_[items];
    return *(logger = logger != nullptr ? logger : &LoggerBuilder(module_, *log_).build(items));
  }

  Module &module_;
  Variable *log_ = nullptr;
  std::map<std::vector<Item>, Function *> loggers_;
};

}  // namespace

void log_printf(Module &module, Context &context) {
  if (!context.options.logs_printf)
    return;
  CallLogger logger(module);
  for (Function *function : call_order(kernels(module)))
    logger.run(*function);
}

}  // namespace cutocl::passes
