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
  bool is_fenced = false;  // a kernel that gets here also calls __threadfence
};

class SourceIndex {
public:
  void add(const ir::Module &module);
  [[nodiscard]] std::vector<MemoryUse> uses_at(const std::string &file, unsigned line) const;

private:
  void add(const ir::Function &function, bool is_fenced);

  std::map<std::pair<std::string, unsigned>, std::vector<MemoryUse>> uses_;
};

}  // namespace cutocl::tools
