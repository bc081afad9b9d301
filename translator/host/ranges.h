// A set of stretches of source text. A place inside a macro counts as the macro's use.
#pragma once

#include <clang/Basic/SourceManager.h>

#include <map>

namespace cutocl::host {

class Ranges {
public:
  explicit Ranges(const clang::SourceManager &sources) : sources_(sources) {}

  /// Drops a range that starts inside an earlier one.
  void add(clang::SourceRange range) {
    if (!contains(range.getBegin()))
      begins_[end_of(range)] = sources_.getExpansionLoc(range.getBegin());
  }
  void remove(clang::SourceRange range) { begins_.erase(end_of(range)); }

  [[nodiscard]] bool contains(clang::SourceLocation place) const {
    place = sources_.getExpansionLoc(place);
    const auto found = begins_.lower_bound(place);
    return found != begins_.end() && found->second <= place;
  }

private:
  [[nodiscard]] clang::SourceLocation end_of(clang::SourceRange range) const {
    return sources_.getExpansionLoc(range.getEnd());
  }

  const clang::SourceManager &sources_;
  std::map<clang::SourceLocation, clang::SourceLocation> begins_;  // by their ends
};

}  // namespace cutocl::host
