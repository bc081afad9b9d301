#include "passes/target/merge/overlay.h"

#include "analysis/syntax.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <utility>

namespace cutocl::passes {
namespace {

using namespace analysis;
using namespace ir;

/// Statements without the blocks that an overlay keeps for itself.
Overlay as_overlay(Block block, FormSet form) {
  Overlay result;
  result.reserve(block.size());
  for (Stmt &stmt : block) {
    Overlay body = as_overlay(std::exchange(stmt.body, {}), form);
    Overlay otherwise = as_overlay(std::exchange(stmt.otherwise, {}), form);
    result.push_back({std::move(stmt), form, std::move(body), std::move(otherwise)});
  }
  return result;
}

/// Where the head names a variable, in the order of its text.
std::vector<Variable **> mentions_in(Stmt &head) {
  std::vector<Variable **> mentions;
  const auto note = [&](auto &node) {
    if (node.variable != nullptr)
      mentions.push_back(&node.variable);
  };
  note(head);
  for_each_stmt(head.init, note);
  for_each_expr(head.init, note);
  for_each_root(head, [&](Expr &root) { for_each_expr(root, note); });
  return mentions;
}

/// Equal for heads that may turn out the same. The location keeps apart the author's repetitions.
size_t key_of(const Stmt &head) {
  const auto name = [](const Variable *variable) {
    return variable != nullptr ? llvm::StringRef(variable->name) : llvm::StringRef();
  };
  llvm::hash_code key =
      llvm::hash_combine(head.kind, head.location.line, head.location.column, name(head.variable));
  for_each_expr_within(head, [&](const Expr &expr) {
    key = llvm::hash_combine(key, expr.kind, expr.op, expr.integer, name(expr.variable));
  });
  return key;
}

bool same_optional(const std::optional<Expr> &a, const std::optional<Expr> &b) {
  return a && b ? same_expr(*a, *b) : !a && !b;
}

bool same_operand(const AsmOperand &a, const AsmOperand &b) {
  return a.constraint == b.constraint && same_expr(a.value, b.value);
}

/// Comments on code do not count, since no #if should be spent on them.
bool same_head(const Stmt &a, const Stmt &b) {
  return a.kind == b.kind && a.variable == b.variable && a.unroll == b.unroll && a.text == b.text &&
         same_optional(a.expr, b.expr) && same_optional(a.step, b.step) &&
         std::ranges::equal(a.init, b.init, same_head) &&
         std::ranges::equal(a.asm_operands, b.asm_operands, same_operand) &&
         (a.kind != StmtKind::Comment || a.comments.leading == b.comments.leading);
}

using Match = std::pair<size_t, size_t>;

/// The positions of a longest common subsequence of keys, by Hunt and Szymanski's method, which is
/// nearly linear where few keys repeat.
std::vector<Match> match_keys(const Overlay &earlier, const Overlay &later) {
  std::unordered_map<size_t, std::vector<size_t>> positions;
  for (const auto &[i, stmt] : llvm::enumerate(earlier))
    positions[key_of(stmt.head)].push_back(i);
  struct Link {
    Match match;
    std::optional<size_t> previous;
  };
  std::vector<Link> links;
  std::vector<size_t> ends;  // for each length, the link that ends the earliest such subsequence
  const auto position_of = [&](size_t link) { return links[link].match.first; };
  for (const auto &[j, stmt] : llvm::enumerate(later))
    for (const size_t i : std::views::reverse(positions[key_of(stmt.head)])) {
      const auto end = std::ranges::lower_bound(ends, i, {}, position_of);
      if (end != ends.end() && position_of(*end) == i)
        continue;
      links.push_back({{i, j}, end == ends.begin() ? std::nullopt : std::optional(end[-1])});
      (end == ends.end() ? ends.emplace_back() : *end) = links.size() - 1;
    }
  std::vector<Match> matches;
  for (auto link = ends.empty() ? std::nullopt : std::optional(ends.back()); link;
       link = links[*link].previous)
    matches.push_back(links[*link].match);
  std::ranges::reverse(matches);
  return matches;
}

/// Adds one form to the overlay of one function.
class Aligner {
public:
  Aligner(FormSet form, const VariableSet &added) : form_(form), added_(added) {}

  void pair(Variable *own, Variable *earlier) {
    counterparts_[own] = earlier;
    taken_.insert(earlier);
  }

  /// Where both have statements of their own, those of the earlier forms come first.
  void align(Overlay &earlier, Overlay later) {
    Overlay result;
    auto a = earlier.begin();
    auto b = later.begin();
    const auto move_up_to = [&](Overlay::iterator a_end, Overlay::iterator b_end) {
      std::move(std::exchange(a, a_end), a_end, std::back_inserter(result));
      std::move(std::exchange(b, b_end), b_end, std::back_inserter(result));
    };
    for (const auto &[i, j] : match_keys(earlier, later)) {
      if (!unify(earlier[i].head, later[j].head))
        continue;
      move_up_to(earlier.begin() + static_cast<std::ptrdiff_t>(i),
                 later.begin() + static_cast<std::ptrdiff_t>(j));
      a->forms |= form_;
      align(a->body, std::move(b->body));
      align(a->otherwise, std::move(b++->otherwise));
      result.push_back(std::move(*a++));
    }
    move_up_to(earlier.end(), later.end());
    earlier = std::move(result);
  }

  /// Gives the counterparts to the statements that this form has for itself.
  void rename(Overlay &overlay) const {
    for (OverlaidStmt &stmt : overlay) {
      if (stmt.forms == form_)
        for (Variable **mention : mentions_in(stmt.head))
          if (Variable *counterpart = counterparts_.lookup(*mention))
            *mention = counterpart;
      rename(stmt.body);
      rename(stmt.otherwise);
    }
  }

private:
  /// Whether the heads are the same, or become so by pairing more variables, which it then does.
  bool unify(Stmt &earlier, Stmt own) {
    std::vector<Variable *> paired;
    for (const auto [theirs, ours] : llvm::zip(mentions_in(earlier), mentions_in(own))) {
      if (added_.contains(*ours) && added_.contains(*theirs) && !counterparts_.contains(*ours) &&
          !taken_.contains(*theirs) && are_alike(**ours, **theirs))
        pair(paired.emplace_back(*ours), *theirs);
      if (Variable *counterpart = counterparts_.lookup(*ours))
        *ours = counterpart;
    }
    if (same_head(earlier, own))
      return true;
    for (const Variable *variable : paired) {
      taken_.erase(counterparts_.lookup(variable));
      counterparts_.erase(variable);
    }
    return false;
  }

  FormSet form_;
  const VariableSet &added_;
  llvm::DenseMap<const Variable *, Variable *> counterparts_;
  VariableSet taken_;  // the values of `counterparts_`
};

}  // namespace

bool are_alike(const Variable &a, const Variable &b) {
  const Type &x = *innermost_element(a.type);
  const Type &y = *innermost_element(b.type);
  return a.name == b.name && same_type(a.type, b.type) && x.is_const == y.is_const &&
         x.is_volatile == y.is_volatile && x.is_restrict == y.is_restrict &&
         a.storage == b.storage && a.alignment == b.alignment;
}

void add_form(Overlay &overlay, const Function &function, Block body,
              const std::vector<Variable *> &parameters, FormSet form, const VariableSet &added) {
  Aligner aligner(form, added);
  for (const auto [own, earlier] : llvm::zip_equal(parameters, function.parameters))
    aligner.pair(own, earlier);
  aligner.align(overlay, as_overlay(std::move(body), form));
  aligner.rename(overlay);
}

}  // namespace cutocl::passes
