#include "emit/dead_arms.h"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <vector>

namespace cutocl::emit {
namespace {

class ArmPruner {
public:
  explicit ArmPruner(const Guard &guard) : guard_(guard) {}

  /// `line` includes its continuations and its newline.
  void add(llvm::StringRef line) {
    llvm::StringRef rest = line.trim();
    const llvm::StringRef directive =
        rest.consume_front("#") ? rest.ltrim().take_while(llvm::isAlpha) : "";
    const std::string operand = rest.ltrim().drop_front(directive.size()).trim().str();
    if (directive.starts_with("if")) {
      groups_.push_back({.is_settled = !is_live()});
      const std::string test = directive == "ifndef" ? "!defined(" : "defined(";
      enter(directive == "if" ? operand : test + operand + ")", line);
    } else if (groups_.empty()) {
      result += line;
    } else if (directive == "elif") {
      enter(operand, groups_.back().is_printed ? line.str() : if_directive(operand) + "\n");
    } else if (directive == "else") {
      enter_last();
    } else if (directive == "endif") {
      result += groups_.back().is_printed ? line : "";
      groups_.pop_back();
    } else if (is_live()) {
      result += line;
    }
  }

  std::string result;

private:
  struct Group {
    bool is_settled = false;  // no further arm can be compiled
    bool is_printed = false;  // one of its tests remains
    bool is_live = false;     // of the current arm
  };

  [[nodiscard]] bool is_live() const { return groups_.empty() || groups_.back().is_live; }

  void enter(const std::string &condition, llvm::StringRef line) {
    if ((guard_ & Guard::unless(condition)).is_never())
      return enter_last();
    Group &group = groups_.back();
    group.is_live = !group.is_settled && !(guard_ & Guard::when(condition)).is_never();
    group.is_printed |= group.is_live;
    result += group.is_live ? line : "";
  }

  void enter_last() {
    Group &group = groups_.back();
    group.is_live = !group.is_settled;
    group.is_settled = true;
    result += group.is_live && group.is_printed ? "#else\n" : "";
  }

  const Guard &guard_;
  std::vector<Group> groups_;
};

}  // namespace

std::string without_dead_arms(std::string_view text, const Guard &guard) {
  ArmPruner pruner(guard);
  for (llvm::StringRef rest = text; !rest.empty();) {
    size_t length = 0;
    do
      length = std::min(rest.find('\n', length), rest.size() - 1) + 1;
    while (length < rest.size() && rest.take_front(length).ends_with("\\\n"));
    pruner.add(rest.take_front(length));
    rest = rest.drop_front(length);
  }
  return std::move(pruner.result);
}

}  // namespace cutocl::emit
