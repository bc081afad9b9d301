#include "emit/guard.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace cutocl::emit {
namespace {

constexpr size_t kMostTerms = 6;

bool is_word(llvm::StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

std::optional<std::string> tested_macro(llvm::StringRef text) {
  if (text.consume_front("defined(") && text.consume_back(")") && is_word(text))
    return text.str();
  return std::nullopt;
}

bool is_simple(llvm::StringRef text) {
  text = text.trim();
  text.consume_front("!");
  return is_word(text) || tested_macro(text);
}

/// The condition in a form that can stand beside && and after !.
std::string atom(llvm::StringRef condition) {
  const llvm::StringRef text = condition.trim();
  return is_simple(text) ? text.str() : "(" + text.str() + ")";
}

std::string negation(const std::string &atom) {
  return atom.starts_with('!') ? atom.substr(1) : "!" + atom;
}

}  // namespace

Guard Guard::always() {
  Guard guard;
  guard.terms_.emplace();
  return guard;
}

Guard Guard::when(std::string_view condition) { return where(condition, true); }

Guard Guard::unless(std::string_view condition) { return where(condition, false); }

/// Takes a chain of simple tests apart, so that they can cancel others.
Guard Guard::where(std::string_view condition, bool value) {
  const bool is_conjunction = llvm::StringRef(condition).contains("&&");
  llvm::SmallVector<llvm::StringRef> parts;
  llvm::StringRef(condition).split(parts, is_conjunction ? "&&" : "||");
  if (!llvm::all_of(parts, is_simple))
    parts = {condition};
  const bool needs_all = is_conjunction == value;
  Guard guard = needs_all ? always() : never();
  for (const llvm::StringRef part : parts) {
    Guard test;
    test.terms_.insert(Term{value ? atom(part) : negation(atom(part))});
    if (needs_all)
      guard = guard & test;
    else
      guard |= test;
  }
  return guard;
}

bool Guard::is_always() const { return terms_.size() == 1 && terms_.begin()->empty(); }

void Guard::add(Term term) {
  const auto covers = [](const Term &wide, const Term &narrow) {
    return std::ranges::includes(narrow, wide);
  };
  if (std::ranges::any_of(terms_, [&](const Term &known) { return covers(known, term); }))
    return;
  // A && B beside A && !B is just A.
  for (const std::string &part : term) {
    Term rest = term;
    rest.erase(part);
    Term opposite = rest;
    opposite.insert(negation(part));
    if (std::ranges::any_of(terms_, [&](const Term &known) { return covers(known, opposite); })) {
      add(std::move(rest));
      return;
    }
  }
  std::erase_if(terms_, [&](const Term &known) { return covers(term, known); });
  // The new term may shorten the others in turn.
  const std::set<Term> others = std::exchange(terms_, {term});
  for (Term other : others) {
    if (term.size() == 1)
      other.erase(negation(*term.begin()));
    if (other.empty()) {
      *this = always();
      return;
    }
    terms_.insert(std::move(other));
  }
  if (terms_.size() > kMostTerms)
    *this = always();
}

Guard &Guard::operator|=(const Guard &other) {
  for (const Term &term : other.terms_)
    add(term);
  return *this;
}

Guard Guard::operator&(const Guard &other) const {
  Guard both;
  for (const Term &left : terms_)
    for (Term term : other.terms_) {
      term.insert(left.begin(), left.end());
      if (std::ranges::none_of(term,
                               [&](const auto &part) { return term.contains(negation(part)); }))
        both.add(std::move(term));
    }
  return both;
}

std::string Guard::directive() const {
  std::vector<std::string> alternatives;
  for (const Term &term : terms_) {
    const std::string text = llvm::join(term, " && ");
    alternatives.push_back(term.size() > 1 && terms_.size() > 1 ? "(" + text + ")" : text);
  }
  return if_directive(llvm::join(alternatives, " || "));
}

std::string if_directive(std::string_view condition) {
  llvm::StringRef text = condition;
  const bool is_negated = text.consume_front("!");
  if (const auto macro = tested_macro(text))
    return (is_negated ? "#ifndef " : "#ifdef ") + *macro;
  return "#if " + std::string(condition);
}

}  // namespace cutocl::emit
