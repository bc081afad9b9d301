// Collects the constants, typedefs and records in use, each after those that it depends on.
#pragma once

#include "emit/item.h"

#include <unordered_map>
#include <unordered_set>

namespace cutocl::emit {

class TypeOutline {
public:
  explicit TypeOutline(ir::Module &module);

  void add(const ir::TypeRef &type);
  void add(const ir::Constant &constant);
  /// Notes that the host reads or writes objects of the type.
  void share(const ir::TypeRef &type);
  /// Whether the type cannot be declared without double.
  bool needs_fp64(const ir::TypeRef &type);
  [[nodiscard]] bool asserts_layouts() const;

  /// Constants come first. `fp64` guards what needs double.
  std::vector<Item> items(const Guard &fp64);

private:
  void add_part(const ir::TypeRef &type, bool needs_definition);
  void add_parts(const ir::Expr &expr);
  void define(ir::Record &record);
  void add_enumerator(ir::Constant &enumerator);
  [[nodiscard]] bool asserts_layout(ir::Record &record) const;

  std::unordered_map<const ir::Constant *, ir::Constant *> unused_constants_;
  std::unordered_map<const ir::Alias *, ir::Alias *> unused_aliases_;
  std::unordered_map<const ir::Constant *, size_t> constant_positions_;
  std::unordered_map<const ir::Alias *, size_t> enumeration_positions_;
  std::unordered_set<const ir::Record *> declared_;
  std::unordered_set<const ir::Record *> started_;
  std::unordered_set<const ir::Record *> complete_;
  std::unordered_set<const ir::Record *> shared_;
  std::unordered_set<const ir::Record *> members_;  // of other records
  std::unordered_map<const ir::Record *, bool> fp64_records_;
  std::vector<ir::Record *> awaited_;  // declared, and perhaps not yet defined
  std::vector<ir::Constant *> macros_;
  std::vector<Enumeration> enumerations_;
  std::vector<Definition> types_;
};

}  // namespace cutocl::emit
