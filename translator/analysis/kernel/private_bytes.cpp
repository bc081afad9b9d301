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

std::uint64_t frames_bytes(const ir::Variable &variable) {
  const ir::Record *element = innermost_element(variable.type)->record;
  return element != nullptr && element->is_frame ? array_bytes(variable) : 0;
}

using Measure = std::uint64_t (*)(const ir::Variable &);

std::uint64_t bytes_in(const ir::Block &block, Measure measure, const BytesByFunction &callees) {
  std::uint64_t bytes = 0;
  for (const ir::Stmt &stmt : block) {
    if (stmt.kind == ir::StmtKind::Declare)
      bytes += measure(*stmt.variable);
    ir::for_each_root(stmt, [&](const ir::Expr &root) {
      ir::for_each_expr(root,
                        [&](const ir::Expr &expr) { bytes += callees.lookup(expr.function); });
    });
    const std::uint64_t first = bytes_in(stmt.body, measure, callees);
    const std::uint64_t second = bytes_in(stmt.otherwise, measure, callees);
    bytes += bytes_in(stmt.init, measure, callees) +
             (stmt.kind == ir::StmtKind::Variant ? std::max(first, second) : first + second);
  }
  return bytes;
}

std::uint64_t bytes_in(ir::Function &kernel, Measure measure) {
  BytesByFunction totals;
  for (const ir::Function *function : ir::call_order({&kernel})) {
    std::uint64_t bytes = bytes_in(function->body, measure, totals);
    for (const ir::Variable *parameter : function->parameters)
      bytes += measure(*parameter);
    totals[function] = std::min(bytes, kMostPrivateBytes);
  }
  return totals[&kernel];
}

}  // namespace

std::uint64_t private_array_bytes(ir::Function &kernel) { return bytes_in(kernel, array_bytes); }

std::uint64_t stack_bytes(ir::Function &kernel) { return bytes_in(kernel, frames_bytes); }

}  // namespace cutocl::analysis
