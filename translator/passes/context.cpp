#include "passes/context.h"

#include "ir/walk.h"

#include <deque>
#include <unordered_map>

namespace cutocl::passes {
namespace {

struct CallSite {
  const ir::Function *caller = nullptr;
  Location location;
};

/// For each function, the last call on a shortest path from a kernel.
std::unordered_map<const ir::Function *, CallSite> nearest_callers(const ir::Module &module) {
  std::unordered_map<const ir::Function *, CallSite> sites;
  std::deque<const ir::Function *> queue;
  for (const ir::Function *kernel : ir::kernels(module)) {
    sites.try_emplace(kernel);
    queue.push_back(kernel);
  }
  for (; !queue.empty(); queue.pop_front()) {
    const ir::Function *caller = queue.front();
    ir::for_each_expr(caller->body, [&](const ir::Expr &expr) {
      if (expr.kind == ir::ExprKind::Call &&
          sites.try_emplace(expr.function, CallSite{caller, expr.location}).second)
        queue.push_back(expr.function);
    });
  }
  return sites;
}

std::vector<Note> path_from_kernel(const ir::Module &module, const ir::Function &function) {
  auto sites = nearest_callers(module);
  std::vector<Note> notes;
  for (CallSite site = sites[&function]; site.caller != nullptr; site = sites[site.caller]) {
    const ir::Function &caller = *site.caller;
    const std::string &name = caller.source_name.empty() ? caller.name : caller.source_name;
    const char *verb = caller.is_kernel ? "reached from kernel '" : "called from '";
    notes.push_back({site.location, verb + name + "'"});
  }
  return notes;
}

}  // namespace

void Context::error(const ir::Function &function, std::string name, Location location,
                    std::string message, std::string advice) const {
  report(function, {Severity::Error, std::move(name), std::move(location), std::move(message)},
         std::move(advice));
}

void Context::warning(const ir::Function &function, std::string name, Location location,
                      std::string message, std::string advice) const {
  report(function, {Severity::Warning, std::move(name), std::move(location), std::move(message)},
         std::move(advice));
}

void Context::report(const ir::Function &function, Diagnostic diagnostic,
                     std::string advice) const {
  if (!diagnostic.location.file)
    diagnostic.location = function.location;
  diagnostic.notes = path_from_kernel(module_, function);
  if (!advice.empty())
    diagnostic.notes.push_back({{}, std::move(advice)});
  diagnostics.report(std::move(diagnostic));
}

}  // namespace cutocl::passes
