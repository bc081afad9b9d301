// Describes the types that a host passes to a module, so that it can check and convert its values.
#pragma once

#include "ir/ir.h"
#include "module/description.h"

#include <map>

namespace cutocl::emit {

/// Made before the passes, while the types are still the author's.
class Layouts {
public:
  explicit Layouts(const ir::Module &module);

  /// Adds the list of layouts, and the place in it of each parameter and variable.
  void add_to(module::Description &description) const;

private:
  /// A host's values lead through one pointer at most, so later ones point to void.
  unsigned number(const ir::TypeRef &type, bool follows_pointers);
  module::Layout describe(const ir::TypeRef &type, bool follows_pointers);
  module::Layout describe(const ir::Record &record, bool follows_pointers);

  std::vector<module::Layout> layouts_ = {{.type = "void"}};
  std::map<std::pair<const ir::Record *, bool>, unsigned> records_;
  std::map<std::string, std::vector<unsigned>> parameters_;  // by their kernel's symbol
  std::map<std::string, unsigned> variables_;                // by symbol
};

}  // namespace cutocl::emit
