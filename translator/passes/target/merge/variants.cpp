#include "passes/target/merge/variants.h"

#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <bit>

namespace cutocl::passes {
namespace {

using namespace ir;

using Selection = std::span<const OverlaidStmt *const>;

constexpr size_t kLinesOfIfElse = 3;

std::string test_of(const Target &target) { return "defined(" + std::string(target.macro) + ")"; }

/// Roughly, as printed.
size_t count_lines(const Block &block) {
  size_t lines = 0;
  for_each_stmt(block, [&](const Stmt &stmt) {
    const bool has_end = stmt.kind == StmtKind::Variant || stmt.body.size() > 1;
    lines += 1 + (has_end ? 1 : 0) + (stmt.otherwise.empty() ? 0 : 1);
  });
  return lines;
}

size_t count_lines(const OverlaidStmt &stmt) {
  size_t lines = stmt.body.size() > 1 ? 2 : 1;
  for (const Overlay *block : {&stmt.body, &stmt.otherwise})
    for (const OverlaidStmt &inner : *block)
      lines += count_lines(inner);
  return lines;
}

/// An #else is needed unless the statements all belong to the same forms.
size_t count_directives(Selection difference, FormSet forms) {
  const bool is_one_sided = std::ranges::all_of(difference, [&](const OverlaidStmt *stmt) {
    return (stmt->forms & forms) == (difference.front()->forms & forms);
  });
  return is_one_sided ? kLinesOfIfElse - 1 : kLinesOfIfElse;
}

/// The length of the difference that `statements` start with. It takes in common statements that
/// cost fewer lines to repeat than to step out of the #if for.
size_t length_of_difference(Selection statements, FormSet forms) {
  const auto end_of_run = [&](size_t i, bool is_common) {
    while (i < statements.size() && ((statements[i]->forms & forms) == forms) == is_common)
      ++i;
    return i;
  };
  for (size_t end = end_of_run(0, false);;) {
    const size_t next = end_of_run(end, true);
    if (next == statements.size())
      return end;
    const size_t next_end = end_of_run(next, false);
    size_t joined = kLinesOfIfElse;
    for (const OverlaidStmt *common : statements.subspan(end, next - end))
      joined += count_lines(*common);
    if (joined > count_directives(statements.first(end), forms) +
                     count_directives(statements.subspan(next, next_end - next), forms))
      return end;
    end = next_end;
  }
}

/// Lets what the author wrote above the first statement stand once, above the #if.
void lift_comments(const Comments &opening, Stmt &variant) {
  variant.comments = {.leading = opening.leading, .blank_line_before = opening.blank_line_before};
  for (Block *arm : {&variant.body, &variant.otherwise}) {
    if (arm->empty())
      continue;
    Comments &own = arm->front().comments;
    own.blank_line_before = false;
    own.leading.erase(own.leading.begin(), std::ranges::mismatch(own.leading, opening.leading).in1);
  }
}

class VariantWriter {
public:
  explicit VariantWriter(std::span<const Target> targets) : targets_(targets) {}

  [[nodiscard]] Block write(const Overlay &overlay, FormSet forms) const {
    return write(llvm::to_vector(llvm::make_pointer_range(overlay)), forms);
  }

private:
  [[nodiscard]] Block write(Selection all, FormSet forms) const {
    std::vector<const OverlaidStmt *> present;
    std::ranges::copy_if(all, std::back_inserter(present),
                         [&](const OverlaidStmt *stmt) { return (stmt->forms & forms) != 0; });
    Block result;
    for (Selection rest = present; !rest.empty();) {
      const OverlaidStmt &first = *rest.front();
      size_t length = 1;
      if ((first.forms & forms) == forms) {
        result.push_back(first.head);
        result.back().body = write(first.body, forms);
        result.back().otherwise = write(first.otherwise, forms);
      } else {
        length = length_of_difference(rest, forms);
        result.push_back(shortest_variant(rest.first(length), forms));
      }
      rest = rest.subspan(length);
    }
    return result;
  }

  /// Tries each form that has a macro as the one to part from the others.
  [[nodiscard]] Stmt shortest_variant(Selection difference, FormSet forms) const {
    Block best;
    for (const auto &[index, target] : llvm::enumerate(targets_)) {
      const FormSet form = FormSet{1} << index;
      if ((forms & form) == 0 || target.macro.empty())
        continue;
      Block candidate;
      candidate.push_back(variant(difference, form, forms));
      if (best.empty() || count_lines(candidate) < count_lines(best))
        best = std::move(candidate);
      // Always testing the same one of two keeps the function whole for a compiler of neither.
      if (std::popcount(forms) == 2)
        break;
    }
    return std::move(best.front());
  }

  /// The arm with the earliest form comes first, unless it is empty.
  [[nodiscard]] Stmt variant(Selection difference, FormSet form, FormSet forms) const {
    const Stmt &opening = difference.front()->head;
    Stmt result{.kind = StmtKind::Variant,
                .body = write(difference, form),
                .otherwise = write(difference, forms & ~form),
                .text = test_of(targets_[std::countr_zero(form)]),
                .location = opening.location};
    const bool is_earliest = std::countr_zero(form) == std::countr_zero(forms);
    if (result.body.empty() || (!is_earliest && !result.otherwise.empty())) {
      std::swap(result.body, result.otherwise);
      result.text.insert(0, "!");
    }
    lift_comments(opening.comments, result);
    return result;
  }

  std::span<const Target> targets_;
};

}  // namespace

Block with_variants(const Overlay &overlay, FormSet forms, std::span<const Target> targets) {
  return VariantWriter(targets).write(overlay, forms);
}

std::string condition_for(FormSet chosen, FormSet all, std::span<const Target> targets) {
  std::vector<std::string> inside;
  std::vector<std::string> outside;
  bool has_default = false;
  for (const auto &[index, target] : llvm::enumerate(targets)) {
    const FormSet form = FormSet{1} << index;
    if ((chosen & form) != 0) {
      inside.push_back(test_of(target));
      has_default |= target.macro.empty();
    } else if ((all & form) != 0) {
      outside.push_back("!" + test_of(target));
    }
  }
  return has_default ? llvm::join(outside, " && ") : llvm::join(inside, " || ");
}

Block &arm_for(Stmt &variant, const Target &target) {
  const bool holds = variant.text.starts_with('!') != variant.text.ends_with(test_of(target));
  return holds ? variant.body : variant.otherwise;
}

}  // namespace cutocl::passes
