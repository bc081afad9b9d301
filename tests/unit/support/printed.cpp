#include "support/printed.h"

#include "emit/namer.h"
#include "emit/print_module.h"
#include "frontend/parse.h"
#include "lower/lower.h"
#include "passes/common/spaces/infer_address_spaces.h"
#include "passes/common/spaces/place_variables.h"
#include "passes/finish/hoist_variables.h"
#include "passes/verify.h"

#include <sstream>

namespace cutocl::test {

ir::Module lowered(const std::string &source, Diagnostics &diagnostics) {
  frontend::Files files;
  files.texts["/test.cu"] = source;
  const ParseOptions options{.runtime_headers = CUTOCL_SOURCE_DIR "/runtime/include"};
  const auto unit =
      frontend::parse("/test.cu", options, frontend::Side::Device, files, diagnostics);
  ir::Module module = unit ? lower::lower_unit(*unit, {}, diagnostics) : ir::Module();
  if (diagnostics.has_errors())
    throw std::runtime_error(render(diagnostics.all().front()));
  return module;
}

Printed::Printed(const std::string &source, const Passes &chosen) {
  ir::Module module = lowered(source, diagnostics);
  const CodeOptions options{.standalone = true};
  passes::Context context(module, options, diagnostics);
  const auto run = [&](const std::vector<Pass> &list, passes::Stage stage) {
    for (const Pass pass : list) {
      pass(module, context);
      passes::verify(module, stage, "the pass under test");
    }
  };
  run(chosen.early, passes::Stage::Lowered);
  run({passes::place_variables, passes::infer_address_spaces}, passes::Stage::Lowered);
  run(chosen.late, passes::Stage::SpacesKnown);
  run({passes::hoist_variables}, passes::Stage::Hoisted);

  emit::SupportLibrary library(emit::device_library_files());
  const emit::Outline outline = emit::make_outline(module, library);
  emit::assign_names(outline);
  text = emit::print_module(outline, module.comments, options);
}

std::string Printed::body(const std::string &function) const {
  const size_t head = std::min(text.find(" " + function + "("), text.find("*" + function + "("));
  if (head == std::string::npos)
    throw std::runtime_error("no function is called " + function + " in\n" + text);
  const size_t start = text.find('{', head) + 1;
  std::istringstream words(text.substr(start, text.find("\n}", start) - start));
  std::string joined;
  for (std::string word; words >> word;)
    joined += (joined.empty() ? "" : " ") + word;
  return joined;
}

testing::AssertionResult Printed::has(const std::string &part) const {
  return testing::AssertionResult(text.find(part) != std::string::npos) << "in\n" << text;
}

}  // namespace cutocl::test
