#include "ir/ir.h"

namespace cutocl::ir {
namespace {

template <class T> T &own(std::vector<std::unique_ptr<T>> &pool, T item) {
  return *pool.emplace_back(std::make_unique<T>(std::move(item)));
}

}  // namespace

Function &Module::add(Function function) { return own(functions, std::move(function)); }
Variable &Module::add(Variable variable) { return own(variables, std::move(variable)); }
Record &Module::add(Record record) { return own(records, std::move(record)); }
Constant &Module::add(Constant constant) { return own(constants, std::move(constant)); }
Alias &Module::add(Alias alias) { return own(aliases, std::move(alias)); }

}  // namespace cutocl::ir
