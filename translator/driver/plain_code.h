// The OpenCL C that a port's author edits: one form, without the drivers' workarounds.
#pragma once

#include "emit/print_port.h"
#include "module/description.h"
#include "passes/context.h"

namespace cutocl::driver {

/// What the making of a kernel's forms has shown of its plain one.
struct PlainFacts {
  bool needs_scheduler = false;
  std::vector<std::string> needs;  // of other devices than NVIDIA's, to run it as it stands
};
using PlainFactsBySymbol = std::map<std::string, PlainFacts>;

/// For a kernel that has been through the pipeline with all targets.
PlainFacts plain_facts_of(ir::Function &kernel);

struct PlainCode {
  emit::PortTexts texts;
  module::Description description;
};

/// Returns nothing after an error.
std::optional<PlainCode> generate_plain(ir::Module module, const std::string &name,
                                        const PlainFactsBySymbol &facts, const CodeOptions &options,
                                        Diagnostics &diagnostics);

/// Leaves in a description what an edit is unlikely to change, and the forms in which the plain
/// code runs as it stands. Each kernel needs the extensions of all, since they are built together.
void keep_plain_facts(module::Description &description, const PlainFactsBySymbol &facts,
                      const std::vector<emit::Extensions> &of_kernels);

/// Gives a finished module the last touches for a reader, and names it. No pass may follow.
emit::Outline outline_for_reader(ir::Module &module, emit::SupportLibrary &library,
                                 passes::Context &context);

}  // namespace cutocl::driver
