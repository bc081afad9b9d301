#include "analysis/kernel/private_bytes.h"

#include "ir/walk.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>

namespace cutocl::analysis {
namespace {

using BytesByFunction = llvm::DenseMap<const ir::Function *, std::uint64_t>;

/// No stack is larger, and sums of this do not overflow.
constexpr std::uint64_t kMostPrivateBytes = std::uint64_t{1} << 32U;

std::uint64_t array_bytes(const ir::Variable &variable) {
  return variable.storage == ir::Storage::Private && contains(variable.type, ir::TypeKind::Array)
             ? std::min(ir::size_of(variable.type), kMostPrivateBytes)
             : 0;
}

std::uint64_t array_bytes(const ir::Block &block, const BytesByFunction &callees) {
  std::uint64_t bytes = 0;
  for (const ir::Stmt &stmt : block) {
    if (stmt.kind == ir::StmtKind::Declare)
      bytes += array_bytes(*stmt.variable);
    ir::for_each_root(stmt, [&](const ir::Expr &root) {
      ir::for_each_expr(root,
                        [&](const ir::Expr &expr) { bytes += callees.lookup(expr.function); });
    });
    const std::uint64_t first = array_bytes(stmt.body, callees);
    const std::uint64_t second = array_bytes(stmt.otherwise, callees);
    bytes += array_bytes(stmt.init, callees) +
             (stmt.kind == ir::StmtKind::Variant ? std::max(first, second) : first + second);
  }
  return bytes;
}

}  // namespace

std::uint64_t private_array_bytes(ir::Function &kernel) {
  BytesByFunction totals;
  for (const ir::Function *function : ir::call_order({&kernel})) {
    std::uint64_t bytes = array_bytes(function->body, totals);
    for (const ir::Variable *parameter : function->parameters)
      bytes += array_bytes(*parameter);
    totals[function] = std::min(bytes, kMostPrivateBytes);
  }
  return totals[&kernel];
}

}  // namespace cutocl::analysis
