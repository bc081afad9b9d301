// cutocl derive: the forms of a port's edited OpenCL C.
#include "driver/translate.h"
#include "tools/cutocl/arguments.h"
#include "tools/cutocl/commands.h"
#include "tools/nvcc/driver.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"
#include "tools/support/installation.h"
#include "tools/support/manifest.h"

#include <llvm/ADT/StringExtras.h>

namespace cutocl::tools {

int derive_command(const Command &words) {
  constexpr int kUnderivable = 3;
  Arguments arguments(words);
  const std::optional<std::string> output = arguments.take_value("-o");
  const std::string module = arguments.take_value("--module").value_or("");
  if (arguments.rest().size() != 1 || extension(arguments.rest().front()) != ".cl")
    throw UsageError("derive takes one .cl file of a port");
  if (!llvm::all_of(module, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    throw UsageError("the module's name '" + module + "' is no identifier");
  const std::string &path = arguments.rest().front();
  read_file(path);  // says why it cannot be read

  const CrashNotice notice(path);
  const Derivation derived = derive_forms(path, module, find_installation().headers);
  if (!nvcc::print_diagnostics(derived.diagnostics, {}))
    return kFaultyInput;
  if (derived.forms.empty())
    return kUnderivable;
  if (output) {
    refuse_to_overwrite(*output, derived.files_read);
    write_outputs({{*output, derived.forms}}, /*overwrites=*/false);
    return kDone;
  }
  std::vector<OutputFile> files;
  for (const GeneratedFile &file : derived.files)
    files.push_back({file.path, file.text});
  write_files(files);
  return kDone;
}

}  // namespace cutocl::tools
