// Says which variables a line of device code uses, since a simulator knows only addresses.
#pragma once

#include "ir/ir.h"

#include <map>

namespace cutocl::tools {

struct MemoryUse {
  std::string variable;
  Location location;
  ir::Space space = ir::Space::Unknown;  // if the name alone tells
  bool writes = false;
  bool updates = false;        // as in `a[i] += b`
  bool precedes_swap = false;  // its function has a compare-and-swap
  bool is_fenced = false;  // a kernel that gets here also calls __threadfence, or syncs the grid
};

struct SourceLine {
  Location location;  // of its first statement
  std::vector<MemoryUse> uses;
  bool is_ordered_by_library = false;  // a kernel that gets here counts arrivals, or the like
};

class SourceIndex {
public:
  void add(const ir::Module &module);
  /// `file` may lack leading folders: debug information drops those of the working folder.
  [[nodiscard]] SourceLine line_at(const std::string &file, unsigned line) const;
  /// The addresses that the kernel hands to support functions, which have no CUDA line themselves.
  [[nodiscard]] std::vector<MemoryUse> uses_in_support(const std::string &kernel) const;

private:
  void add(const ir::Function &function, const ir::Function &kernel, bool is_fenced,
           bool is_ordered_by_library);

  std::map<std::pair<unsigned, std::string>, SourceLine> lines_;
  std::map<std::string, std::vector<MemoryUse>> support_uses_;
};

}  // namespace cutocl::tools
