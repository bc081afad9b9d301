// Makes the types that say where pointers lead, with one copy of a record for each combination.
#pragma once

#include "ir/ir.h"
#include "passes/common/spaces/pointer_layout.h"

#include <tuple>

namespace cutocl::passes::spaces {

class SpecialisedTypes {
public:
  SpecialisedTypes(ir::Module &module, PointerLayout &layout, ir::TypeRef generic_pointer)
      : module_(module), layout_(layout), generic_pointer_(std::move(generic_pointer)) {}

  /// Targets refer to `graph` from now on. Copies of records are shared between graphs.
  void use(FlowGraph &graph);
  /// The type of an object at `place`. At the default place, all its pointers are global.
  ir::TypeRef object(const ir::TypeRef &type, const Target &place = {});
  /// The type of a pointer that leads to `target`.
  ir::TypeRef pointer(const ir::TypeRef &type, const Target &target);
  /// Tells the copies of each record apart by name.
  void name_copies();

private:
  ir::TypeRef field_type(const ir::TypeRef &type, const Target &place);
  std::vector<ir::Field> fields(const ir::Record &record, const Target &place);
  ir::Record &all_global(const ir::Record &record);
  ir::Record &copy_with(const ir::Record &record, std::vector<ir::Field> fields);
  ir::Record &copy_at(const ir::Record &record, const Target &place);

  ir::Module &module_;
  PointerLayout &layout_;
  ir::TypeRef generic_pointer_;
  FlowGraph *graph_ = nullptr;
  std::unordered_map<const ir::Record *, std::vector<ir::Record *>> copies_;
  std::unordered_map<const ir::Record *, ir::Record *> all_global_;
  std::map<std::tuple<const ir::Record *, unsigned, std::int64_t, bool>, ir::Record *> at_place_;
};

}  // namespace cutocl::passes::spaces
