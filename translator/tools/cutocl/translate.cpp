// cutocl translate: kernels alone, or a whole port.
#include "tools/cutocl/commands.h"
#include "tools/cutocl/json.h"
#include "tools/cutocl/port.h"
#include "tools/nvcc/driver.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"
#include "tools/support/manifest.h"

namespace cutocl::tools {
namespace {

Kernels translate_one(const nvcc::Request &request, frontend::Lookups *lookups) {
  if (request.inputs.size() != 1)
    throw UsageError("--kernels-only takes one source, or '-' for standard input");
  const std::string &path = request.inputs.front().path;
  refuse_to_overwrite(request.output, {path});
  const std::string text = read_file(path);
  const Source source = {.path = path == "-" ? "<stdin>" : path,
                         .text = text,
                         .parse = request.parse,
                         .code = request.code};
  if (lookups != nullptr) {
    for (const auto &[file, text] : request.option_texts)
      (*lookups)[file] = frontend::digest_of(text);
    if (path != "-")
      (*lookups)[path] = frontend::digest_of(text);
  }
  const CrashNotice notice(source.path);
  return translate_kernels(source, lookups);
}

std::string as_json(const Kernels &kernels, const frontend::Lookups &lookups) {
  llvm::json::Object found;
  for (const auto &[path, finding] : lookups)
    found[llvm::json::fixUTF8(path)] = finding;
  llvm::json::Array files;
  for (const std::string &file : kernels.files_read)
    files.push_back(json_text(file));
  llvm::json::Object object{{"version", kJsonVersion},
                            {"diagnostics", to_json(kernels.diagnostics)},
                            {"files", std::move(files)},
                            {"lookups", std::move(found)}};
  if (!kernels.diagnostics.has_errors()) {
    object["source"] = json_text(kernels.source);
    object["description"] = parse_json(kernels.description, "the description");
  }
  return print_json(std::move(object));
}

int translate_kernels_only(Arguments &arguments) {
  const bool json = arguments.take_flag("--json");
  const bool logs_printf = arguments.take_flag("--print-log");
  const bool has_hooks = arguments.take_flag("--hooks");
  const std::optional<std::string> description = arguments.take_value("--description");
  if (has_hooks && !json && !description)
    throw UsageError("--hooks needs --description or --json, which say where the hooks stand");
  nvcc::Request request = arguments.request();
  request.code.logs_printf = logs_printf;
  request.code.standalone = !json && !description;
  request.code.is_for_other_host = true;
  request.code.style = has_hooks ? Style::Machine : Style::Readable;
  const std::string output = request.output.empty() ? "-" : request.output;
  if (description && absolute(*description) == absolute(output))
    throw UsageError(
        "the kernels and their description need a file each; --json gives both in one");
  frontend::Lookups lookups;
  const Kernels kernels = translate_one(request, json ? &lookups : nullptr);
  Command inputs = kernels.files_read;
  llvm::append_range(inputs, llvm::make_first_range(request.option_texts));
  refuse_to_overwrite(output, inputs);
  refuse_to_overwrite(description.value_or(""), inputs);
  const bool translated = json ? !kernels.diagnostics.has_errors()
                               : nvcc::print_diagnostics(kernels.diagnostics, request);
  std::vector<OutputFile> files;
  if (json || translated)
    files.push_back({output, json ? as_json(kernels, lookups) : kernels.source});
  if (description && translated)
    files.push_back({*description, kernels.description});
  write_outputs(std::move(files), request.overwrites);
  return translated ? kDone : kFaultyInput;
}

}  // namespace

int translate_command(const Command &words) {
  Arguments arguments(words);
  if (arguments.take_flag("--kernels-only"))
    return translate_kernels_only(arguments);
  for (const char *option : {"--json", "--description", "--hooks", "-"})
    if (arguments.take_flag(option))
      throw UsageError("'" + std::string(option) + "' needs --kernels-only");
  PortRequest port = {.jobs = arguments.take_jobs()};
  const std::optional<std::string> database = arguments.take_value("-p");
  port.options = arguments.request();
  if (port.options.output.empty())
    throw UsageError("name the port's folder with -o, or ask for --kernels-only");
  port.files = read_project(arguments, database);
  return make_port(port);
}

}  // namespace cutocl::tools
