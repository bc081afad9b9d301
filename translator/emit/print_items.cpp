#include "emit/print_items.h"

#include "emit/dead_arms.h"
#include "emit/gaps.h"
#include "emit/layout.h"
#include "emit/offsets.h"
#include "emit/print_declaration.h"
#include "emit/print_expr.h"
#include "emit/print_stmt.h"
#include "emit/writer.h"

#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace cutocl::emit {
namespace {

const std::string kNoInline = "__attribute__((noinline))";

std::string record_attributes(const ir::Record &record) {
  std::uint64_t natural = 1;
  if (!record.is_packed)
    for (const ir::Field &field : record.fields)
      natural = std::max(natural, alignment_of(field.type));
  std::string text = record.is_packed ? " __attribute__((packed))" : "";
  return record.alignment > natural ? text + " " + aligned_attribute(record.alignment) : text;
}

std::string specifiers(const ir::Function &function, Style style) {
  if (function.is_kernel)
    return "__kernel ";
  if (function.is_noinline && function.noinline_condition.empty())
    return "static " + kNoInline + " ";
  if (!function.is_forceinline)
    return "static ";
  return style == Style::Plain ? "static inline " : "static __attribute__((always_inline)) ";
}

/// The macros that follow a kernel's parameters; empty if it has no pointers.
std::string offset_parameters(const ir::Function &function) {
  std::string offsets;
  for (const ir::Variable *parameter : function.parameters)
    if (parameter->takes_offset)
      offsets += kBreak + ("CUTOCL_OFFSET(" + parameter->name + ")");
  return offsets.empty() ? "" : group(offsets.substr(1));
}

/// `parameters` includes its parentheses.
std::string signature(const ir::Function &function, const std::string &parameters, Style style) {
  return specifiers(function, style) +
         print_declaration(unqualified(function.result), function.name + parameters);
}

/// Whether the item is a line that can stand next to others of its kind.
bool is_compact(const Definition &definition) {
  return std::holds_alternative<ir::Constant *>(definition) ||
         std::holds_alternative<ir::Alias *>(definition) ||
         std::holds_alternative<RecordDeclaration>(definition) ||
         std::holds_alternative<Prototype>(definition) || std::holds_alternative<Macro>(definition);
}

class ItemPrinter {
public:
  explicit ItemPrinter(const Printing &printing)
      : outline_(printing.outline), hooks_(printing.hooks), selections_(printing.selections),
        out_(printing.has_line_directives) {}

  std::string run(llvm::ArrayRef<Item> items, const ir::Comments &comments) {
    out_.leading(comments);
    const Item *previous = nullptr;
    for (const Item &item : items) {
      const auto *alias = std::get_if<ir::Alias *>(&item.definition);
      if (alias != nullptr && (*alias)->name.empty())
        continue;
      separate(previous, item);
      guard_ = item.guard;
      std::visit([&](const auto &definition) { print(definition); }, item.definition);
      previous = &item;
    }
    close_guard(previous);
    return out_.take();
  }

private:
  void close_guard(const Item *item) {
    if (item != nullptr && !item->guard.is_always())
      out_.directive("#endif");
  }

  void separate(const Item *previous, const Item &item) {
    const bool same_guard = previous != nullptr && previous->guard == item.guard;
    if (!same_guard)
      close_guard(previous);
    if (!same_guard || !is_compact(item.definition) ||
        previous->definition.index() != item.definition.index())
      out_.blank_line();
    if (!same_guard && !item.guard.is_always())
      out_.directive(item.guard.directive());
  }

  void print(const Lines &lines) { out_.verbatim(lines.text); }

  void print(const Macro &macro) { out_.directive("#define " + macro.name + macro.definition); }

  void print(const Chunk *chunk) { out_.verbatim(without_dead_arms(chunk->text, guard_)); }

  void print(const ir::Constant *macro) {
    out_.leading(macro->comments);
    out_.directive("#define " + macro->name + " " + print_operand(macro->value),
                   macro->comments.trailing);
  }

  void print(const Enumeration &enumeration) {
    out_.line("enum {");
    out_.indent();
    for (const ir::Constant *enumerator : enumeration.enumerators) {
      out_.leading(enumerator->comments);
      out_.line(enumerator->name + " = " + print_value(enumerator->value) + ",",
                enumerator->comments.trailing);
    }
    out_.outdent();
    out_.line("};");
  }

  void print(const ir::Alias *alias) {
    out_.leading(alias->comments);
    out_.line("typedef " + print_declaration(alias->type, alias->name) + ";",
              alias->comments.trailing);
  }

  static std::string keyword(const ir::Record &record) {
    return record.is_union ? "union" : "struct";
  }

  void print(const RecordDeclaration &declaration) {
    const ir::Record &record = *declaration.record;
    out_.line("typedef " + keyword(record) + " " + record.name + " " + record.name + ";");
  }

  void print_gap(const ir::Record &record, size_t position) {
    if (const ir::TypeRef gap = gap_before(record, position))
      out_.line(print_declaration(gap, "cutocl_gap_" + std::to_string(position)) + ";");
  }

  void print(const RecordDefinition &definition) {
    const ir::Record &record = *definition.record;
    const bool may_alias = outline_.aliasing.covers(record);
    const std::string head = keyword(record) + (may_alias ? " " + std::string(kMayAlias) : "") +
                             record_attributes(record);
    out_.leading({record.comments.leading});
    out_.line(definition.is_declared ? head + " " + record.name + " {" : "typedef " + head + " {",
              record.comments.trailing);
    out_.indent();
    for (const auto &[position, field] : llvm::enumerate(record.fields)) {
      print_gap(record, position);
      out_.leading(field.comments);
      // Lowering assigns to what C++ only initialises, which a const field would forbid.
      out_.line(print_declaration(without_const(field.type), field.name) + ";",
                field.comments.trailing);
    }
    if (definition.is_member)
      print_gap(record, record.fields.size());
    out_.outdent();
    out_.line(definition.is_declared ? "};" : "} " + record.name + ";");
    if (definition.asserts_layout)
      out_.line("CUTOCL_ASSERT_LAYOUT(" + record.name + ", " + std::to_string(record.size) + ", " +
                std::to_string(record.alignment) + ");");
  }

  void print(const ir::Variable *table) {
    out_.leading({table->comments.leading});
    const ir::Expr &value = table->initializer.value();
    out_.line(print_declaration(*table) + print_initializer(value) + ";", table->comments.trailing);
  }

  static bool has_comment(const ir::Variable *parameter) {
    return !parameter->comments.trailing.empty();
  }

  /// One that a macro may assign to cannot be const.
  [[nodiscard]] std::string declaration(const ir::Function &function, size_t position) const {
    const ir::Variable &parameter = *function.parameters[position];
    const bool is_assigned =
        parameter.takes_offset || !hooks_.assignments(function, position).empty();
    return print_declaration(is_assigned ? without_const(parameter.type) : parameter.type,
                             hooks_.qualifier(function, position) + parameter.name);
  }

  [[nodiscard]] std::string head(const ir::Function &function, const std::string &offsets) const {
    std::vector<std::string> parameters;
    for (size_t i = 0; i < function.parameters.size(); ++i)
      parameters.push_back(declaration(function, i));
    std::string list = parameters.empty() ? "void" : comma_list(parameters);
    if (!offsets.empty())
      list += kBreak + offsets;
    return signature(function, bracketed("(", list, ")"), outline_.style);
  }

  /// Gives each parameter a line, which its comment ends.
  void print_commented_head(const ir::Function &function, const std::string &offsets) {
    const std::string whole = signature(function, "(\n)", outline_.style);
    const auto [opening, closing] = llvm::StringRef(whole).split('\n');
    out_.line(opening);
    out_.indent();
    out_.indent();
    for (size_t i = 0; i < function.parameters.size(); ++i)
      out_.line(declaration(function, i) + (i + 1 < function.parameters.size() ? "," : ""),
                function.parameters[i]->comments.trailing);
    if (!offsets.empty())
      out_.line(offsets);
    out_.outdent();
    out_.outdent();
    out_.line(closing.str() + " {", function.comments.trailing);
  }

  template <class Print> void print_selected(const ir::Function *function, const Print &print) {
    const auto selection = selections_.find(function);
    if (selection != selections_.end())
      out_.directive("#if " + selection->second);
    print();
    if (selection != selections_.end())
      out_.directive("#endif");
  }

  void print(const Prototype &prototype) {
    print_selected(prototype.function, [&] { out_.line(head(*prototype.function, "") + ";"); });
  }

  void print(const OffsetWrapper &wrapper) {
    out_.directive("#undef " + wrapper.kernel->name);
    const ir::Function outer = wrapper_of(*wrapper.kernel);
    print_selected(wrapper.kernel, [&] { print_function(&outer, offset_parameters(outer)); });
  }

  void print(const ir::Function *function) {
    const bool has_macros = outline_.style == Style::Machine ||
                            (outline_.style == Style::Readable && !can_be_wrapped(*function));
    print_selected(function, [&] {
      print_function(function, has_macros ? offset_parameters(*function) : "");
    });
  }

  void print_function(const ir::Function *function, const std::string &offsets) {
    out_.leading({function->comments.leading});
    if (function->is_instance && function->source_name.size() < kLineWidth &&
        llvm::StringRef(function->source_name).contains('<'))
      out_.leading({{"// " + function->source_name}});
    if (!function->noinline_condition.empty()) {
      out_.directive(if_directive(function->noinline_condition));
      out_.line(kNoInline);
      out_.directive("#endif");
    }
    out_.locate(function->location);
    if (!function->attributes.empty())
      out_.line(llvm::join(function->attributes, " "));
    if (llvm::any_of(function->parameters, has_comment))
      print_commented_head(*function, offsets);
    else
      out_.line(head(*function, offsets) + " {", function->comments.trailing);
    out_.indent();
    for (size_t i = 0; i < function->parameters.size(); ++i)
      for (const std::string &assignment : hooks_.assignments(*function, i))
        out_.line(assignment);
    for (const ir::Variable *parameter : function->parameters)
      if (parameter->takes_offset && !offsets.empty())
        out_.line("CUTOCL_ADVANCE(" + parameter->name + ");");
    print_statements(hooks_.around_variables(*function, choices_), out_);
    out_.outdent();
    out_.line("}");
  }

  const Outline &outline_;
  const Hooks &hooks_;
  const Selections &selections_;
  analysis::PointerChoices choices_;
  Writer out_;
  Guard guard_;  // of the item in hand
};

}  // namespace

std::string print_items(llvm::ArrayRef<Item> items, const Printing &printing,
                        const ir::Comments &comments) {
  return ItemPrinter(printing).run(items, comments);
}

}  // namespace cutocl::emit
