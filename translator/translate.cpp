#include "translate.h"

#include "emit/generate.h"
#include "frontend/parse.h"
#include "lower/lower.h"

#include <llvm/Support/Path.h>

namespace cutocl {

Kernels translate_kernels(const Source &source) {
  Kernels result;
  frontend::Files files;
  if (source.text)
    files.texts[files.absolute(source.path)] = *source.text;
  try {
    const auto unit = frontend::parse(source.path, source.parse, frontend::Side::Device, files,
                                      result.diagnostics);
    if (!unit)
      return result;
    ir::Module module = lower::lower_unit(*unit, {}, result.diagnostics);
    if (result.diagnostics.has_errors())
      return result;
    if (auto code = emit::generate(std::move(module), llvm::sys::path::filename(source.path).str(),
                                   source.code, result.diagnostics)) {
      result.source = std::move(code->source);
      result.description = module::to_json(code->description);
    }
  } catch (const InternalError &error) {
    result.diagnostics.error("internal", error.location, error.what());
  }
  return result;
}

}  // namespace cutocl
