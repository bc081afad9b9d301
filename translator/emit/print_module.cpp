#include "emit/print_module.h"

#include "emit/dead_arms.h"
#include "emit/gaps.h"
#include "emit/layout.h"
#include "emit/print_declaration.h"
#include "emit/print_expr.h"
#include "emit/print_stmt.h"
#include "emit/selection.h"
#include "emit/writer.h"

#include <llvm/ADT/StringExtras.h>

#include <utility>

namespace cutocl::emit {
namespace {

const std::string kMayAlias = "__attribute__((may_alias))";
const std::string kNoInline = "__attribute__((noinline))";

std::string record_attributes(const ir::Record &record) {
  std::uint64_t natural = 1;
  if (!record.is_packed)
    for (const ir::Field &field : record.fields)
      natural = std::max(natural, alignment_of(field.type));
  std::string text = record.is_packed ? " __attribute__((packed))" : "";
  return record.alignment > natural ? text + " " + aligned_attribute(record.alignment) : text;
}

std::string specifiers(const ir::Function &function) {
  if (function.is_kernel)
    return "__kernel ";
  if (function.is_noinline && function.noinline_condition.empty())
    return "static " + kNoInline + " ";
  return function.is_forceinline ? "static __attribute__((always_inline)) " : "static ";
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
std::string signature(const ir::Function &function, const std::string &parameters) {
  return specifiers(function) +
         print_declaration(unqualified(function.result), function.name + parameters);
}

/// Whether the item is a line that can stand next to others of its kind.
bool is_compact(const Definition &definition) {
  return std::holds_alternative<ir::Constant *>(definition) ||
         std::holds_alternative<ir::Alias *>(definition) ||
         std::holds_alternative<RecordDeclaration>(definition);
}

class ModulePrinter {
public:
  ModulePrinter(const Outline &outline, const CodeOptions &options, const Hooks &hooks)
      : outline_(outline), options_(options), hooks_(hooks), out_(options.line_directives),
        selections_(selection_conditions(outline)) {}

  std::string run(const ir::Comments &comments) {
    out_.leading(comments);
    print_pragmas();
    hooks_.print_defaults(out_);
    const Item *previous = nullptr;
    bool awaits_types = !outline_.aliasing.scalars.empty();
    for (const Item &item : outline_.items) {
      const auto *alias = std::get_if<ir::Alias *>(&item.definition);
      if (alias != nullptr && (*alias)->name.empty())
        continue;
      // Support code comes first, and keeps OpenCL's own types.
      if (!std::holds_alternative<const Chunk *>(item.definition) &&
          std::exchange(awaits_types, false)) {
        close_guard(std::exchange(previous, nullptr));
        print_aliasing_types();
      }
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

  /// Macros let the author's code read as it was written.
  void print_aliasing_types() {
    out_.blank_line();
    out_.line("// As in CUDA, a pointer to one type may reach an object of another.");
    for (const ir::TypeKind kind : outline_.aliasing.scalars) {
      const std::string name = builtin_type_name(ir::scalar_type(kind));
      const bool is_optional = kind == ir::TypeKind::Double && !outline_.required.contains(kFp64);
      if (is_optional)
        out_.directive(guard_for({kFp64}).directive());
      out_.line("typedef " + name + " " + kMayAlias + " cutocl_any_" + name + ";");
      out_.directive("#define " + name + " cutocl_any_" + name);
      if (is_optional)
        out_.directive("#endif");
    }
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

  void print_pragmas() {
    const auto enable = [&](const std::string &extension) {
      out_.directive("#pragma OPENCL EXTENSION " + extension + " : enable");
    };
    out_.blank_line();
    for (const std::string &extension : outline_.required) {
      out_.directive("#ifndef " + extension);
      out_.directive("#error \"these kernels need " + extension + "\"");
      out_.directive("#endif");
      enable(extension);
    }
    for (const std::string &extension : outline_.optional) {
      out_.directive("#ifdef " + extension);
      enable(extension);
      out_.directive("#endif");
    }
    if (!options_.contract)
      out_.directive("#pragma OPENCL FP_CONTRACT OFF");
  }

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
    const std::string head =
        keyword(record) + (may_alias ? " " + kMayAlias : "") + record_attributes(record);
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
        parameter.takes_offset || !hooks_.assignment(function, position).empty();
    return print_declaration(is_assigned ? without_const(parameter.type) : parameter.type,
                             hooks_.qualifier(function, position) + parameter.name);
  }

  void print_head(const ir::Function &function) {
    std::vector<std::string> parameters;
    for (size_t i = 0; i < function.parameters.size(); ++i)
      parameters.push_back(declaration(function, i));
    std::string list = parameters.empty() ? "void" : comma_list(parameters);
    if (const std::string offsets = offset_parameters(function); !offsets.empty())
      list += kBreak + offsets;
    out_.line(signature(function, bracketed("(", list, ")")) + " {", function.comments.trailing);
  }

  /// Gives each parameter a line, which its comment ends.
  void print_commented_head(const ir::Function &function) {
    const std::string whole = signature(function, "(\n)");
    const auto [opening, closing] = llvm::StringRef(whole).split('\n');
    out_.line(opening);
    out_.indent();
    out_.indent();
    for (size_t i = 0; i < function.parameters.size(); ++i)
      out_.line(declaration(function, i) + (i + 1 < function.parameters.size() ? "," : ""),
                function.parameters[i]->comments.trailing);
    if (const std::string offsets = offset_parameters(function); !offsets.empty())
      out_.line(offsets);
    out_.outdent();
    out_.outdent();
    out_.line(closing.str() + " {", function.comments.trailing);
  }

  void print(const ir::Function *function) {
    const bool is_selectable = selections_.contains(function);
    if (is_selectable)
      out_.directive("#if " + selections_.at(function));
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
      print_commented_head(*function);
    else
      print_head(*function);
    out_.indent();
    for (size_t i = 0; i < function->parameters.size(); ++i)
      if (const std::string assignment = hooks_.assignment(*function, i); !assignment.empty())
        out_.line(assignment);
    for (const ir::Variable *parameter : function->parameters)
      if (parameter->takes_offset)
        out_.line("CUTOCL_ADVANCE(" + parameter->name + ");");
    print_statements(function->body, out_);
    out_.outdent();
    out_.line("}");
    if (is_selectable)
      out_.directive("#endif");
  }

  const Outline &outline_;
  const CodeOptions &options_;
  const Hooks &hooks_;
  Writer out_;
  Guard guard_;  // of the item in hand
  Selections selections_;
};

}  // namespace

std::string print_module(const Outline &outline, const ir::Comments &comments,
                         const CodeOptions &options, const Hooks &hooks) {
  return ModulePrinter(outline, options, hooks).run(comments);
}

}  // namespace cutocl::emit
