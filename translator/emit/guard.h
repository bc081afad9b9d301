// The preprocessor conditions under which a part of the output is compiled.
#pragma once

#include <set>
#include <string>
#include <string_view>

namespace cutocl::emit {

/// A disjunction of conjunctions. One that grows too long to read becomes `always()`, so a guard
/// holds wherever the exact condition does, and perhaps elsewhere.
class Guard {
public:
  static Guard always();
  static Guard never() { return {}; }
  /// `condition` is what follows #if.
  static Guard when(std::string_view condition);
  static Guard unless(std::string_view condition);

  Guard operator&(const Guard &other) const;
  Guard &operator|=(const Guard &other);
  bool operator==(const Guard &other) const = default;

  [[nodiscard]] bool is_always() const;
  [[nodiscard]] bool is_never() const { return terms_.empty(); }
  /// The line that opens the guarded text, such as "#ifdef cl_khr_fp64". Not for `never()`.
  [[nodiscard]] std::string directive() const;

private:
  using Term = std::set<std::string>;

  static Guard where(std::string_view condition, bool value);
  void add(Term term);

  std::set<Term> terms_;
};

/// The plainest #if, #ifdef or #ifndef line for the condition.
std::string if_directive(std::string_view condition);

}  // namespace cutocl::emit
