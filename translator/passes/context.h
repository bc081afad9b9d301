// What every pass is given besides the module: the options, and a way to report.
#pragma once

#include "diagnostics/diagnostics.h"
#include "ir/ir.h"
#include "options.h"

namespace cutocl::passes {

class Context {
public:
  Context(const ir::Module &module, const CodeOptions &options, Diagnostics &diagnostics)
      : options(options), diagnostics(diagnostics), module_(module) {}

  /// Both report at `location` in `function`, with the calls that lead there from a kernel.
  void error(const ir::Function &function, std::string name, Location location, std::string message,
             std::string advice = {}) const;
  void warning(const ir::Function &function, std::string name, Location location,
               std::string message, std::string advice = {}) const;

  const CodeOptions &options;
  Diagnostics &diagnostics;

private:
  void report(const ir::Function &function, Diagnostic diagnostic, std::string advice) const;

  const ir::Module &module_;
};

}  // namespace cutocl::passes
