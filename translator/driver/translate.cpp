#include "driver/translate.h"

#include "driver/stored_forms.h"
#include "driver/translation.h"
#include "host/embed.h"
#include "host/layout.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>

namespace cutocl {
namespace {

/// The same source with other options is another module, and may be in the same program.
std::string module_name(const driver::LinkRecord &record) {
  return "unit_" +
         llvm::utohexstr(llvm::xxh3_64bits(driver::serialize(record)), /*LowerCase=*/true);
}

std::string define_module(const std::string &name, const driver::DeviceCode &code) {
  return driver::define_texts(name, code) + host::announce_children(name, code.description);
}

void compile(const Source &source, Compilation &result) {
  driver::Translation translation(source, result);
  if (!translation.is_parsed())
    return;
  const bool is_relocatable = source.parse.relocatable;
  const std::optional<driver::DeviceCode> device = translation.device_code(is_relocatable);
  if (!device && !translation.is_waiting())
    return;
  const std::optional<host::Code> code =
      translation.host_code({.keeps_lines = true, .is_apart = !is_relocatable});
  if (!code)
    return;

  driver::LinkRecord record = translation.link_record();
  record.module = module_name(record);
  if (is_relocatable)
    result.link_record = driver::serialize(record);
  if (device) {
    result.device_source = device->source;
    result.description = module::to_json(device->description);
  }
  result.files =
      host::lay_out_for_compiler(*code, (device ? define_module(record.module, *device) : "") +
                                            host::preamble(record.module, source.parse));
  // A copy has lost its neighbours, for __has_include or for a branch that only the host takes.
  for (const host::File &file : code->files)
    if (&file == &code->files.front() ||
        (!file.is_system && llvm::StringRef(file.text).contains("__has_include")))
      result.compiler_arguments.insert(
          result.compiler_arguments.end(),
          {"-idirafter", llvm::sys::path::parent_path(file.absolute_path).str()});
  // nvcc lets a member change the meaning of a name, as in `typedef Scan<T> Scan;`.
  result.compiler_arguments.emplace_back("-fpermissive");
  if (code->has_template_kernels)
    result.compiler_arguments.emplace_back("-frtti");
}

}  // namespace

Kernels translate_kernels(const Source &source, frontend::Lookups *lookups) {
  Kernels result;
  driver::run_guarded(source.path, result, [&] {
    driver::Translation translation(source, result, {.lookups = lookups});
    if (!translation.is_parsed())
      return;
    if (std::optional<driver::DeviceCode> code = translation.device_code(/*may_wait=*/false)) {
      result.source = std::move(code->source);
      result.description = module::to_json(code->description);
    }
  });
  return result;
}

Compilation translate_for_compiler(const Source &source) {
  Compilation result;
  driver::run_guarded(source.path, result, [&] { compile(source, result); });
  return result;
}

DeviceLink link_device_code(const std::vector<std::string> &records,
                            const std::string &runtime_headers) {
  DeviceLink result;
  std::vector<driver::LinkRecord> units;
  for (const std::string &bytes : records)
    llvm::append_range(units, driver::deserialize(bytes, result.diagnostics));
  if (units.empty() || result.diagnostics.has_errors())
    return result;
  const std::string first = units.front().source.path;
  driver::run_guarded(first, result, [&] {
    for (const auto &[name, code] : driver::link(std::move(units), runtime_headers, result))
      result.source += define_module(name, code);
  });
  return result;
}

}  // namespace cutocl
