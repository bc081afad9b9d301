#include "driver/translation.h"

#include "diagnostics/crash.h"
#include "frontend/entities.h"
#include "host/sides.h"

#include <clang/AST/Decl.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace cutocl::driver {
namespace {

bool lacks_only_other_units(const Diagnostics &diagnostics) {
  return diagnostics.has_errors() && llvm::all_of(diagnostics.all(), [](const Diagnostic &each) {
           return each.severity != Severity::Error || each.name == "undefined-symbol";
         });
}

/// Clang knows a file on disk under all its names, as `#pragma once` needs.
void prefer_unchanged_files(frontend::Files &files) {
  std::erase_if(files.texts, [](const auto &file) {
    const auto on_disk = llvm::MemoryBuffer::getFile(file.first);
    return on_disk && (*on_disk)->getBuffer() == file.second;
  });
}

}  // namespace

Translation::Translation(Source source, Result &result, frontend::Files files)
    : source_(std::move(source)), result_(result), files_(std::move(files)) {
  if (source_.text)
    files_.texts[files_.absolute(source_.path)] = *source_.text;
  unit_ = frontend::parse(source_.path, source_.parse, frontend::Side::Device, files_,
                          result_.diagnostics);
  if (!unit_)
    return;
  note_files(*unit_);
  if (!unit_->entities().host_calls.empty() && !host::sides_may_differ(*unit_)) {
    host::check_host_calls(*unit_, result_.diagnostics);
    unit_.reset();
  }
}

void Translation::note_files(const frontend::ParsedUnit &unit) {
  for (frontend::FileRead &file : unit.files_read()) {
    auto &list = file.is_system ? result_.system_files_read : result_.files_read;
    if (!llvm::is_contained(list, file.path))
      list.push_back(std::move(file.path));
  }
}

std::optional<DeviceCode> Translation::device_code(bool may_wait, const lower::Link &link) {
  const lower::Link pending{.is_pending = true};
  Diagnostics own;
  CodeOptions options = source_.code;
  const bool is_for_port = options.style == Style::Plain;
  if (is_for_port)
    options.style = Style::Machine;
  const auto lower = [&](Diagnostics &diagnostics) {
    return lower::lower_unit(*unit_, may_wait && source_.parse.relocatable ? pending : link,
                             diagnostics, options.style);
  };
  ir::Module module = lower(own);
  is_waiting_ = may_wait && lacks_only_other_units(own);
  if (is_waiting_)
    return std::nullopt;
  options.approximate_division = source_.parse.fast_math && !options.precise_division;
  std::optional<DeviceCode> code;
  if (!own.has_errors())
    code = generate(std::move(module), llvm::sys::path::filename(source_.path).str(), options, own);
  if (code && is_for_port) {
    options.style = Style::Plain;
    Diagnostics again;
    code->plain =
        generate_plain(lower(again), code->description.name, code->plain_facts, options, again);
    if (!code->plain) {
      own = std::move(again);
      code.reset();
    }
  }
  for (const Diagnostic &diagnostic : own.all())
    result_.diagnostics.report(diagnostic);
  return code;
}

bool Translation::imports_variables() const {
  return llvm::any_of(unit_->variables(), [](const clang::VarDecl *variable) {
    return frontend::has_mark(*variable, "was_extern");
  });
}

std::optional<host::Code> Translation::host_code(const host::RewriteOptions &options) {
  std::unique_ptr<frontend::ParsedUnit> host;
  if (host::sides_may_differ(*unit_)) {
    host = frontend::parse(source_.path, source_.parse, frontend::Side::Host, files_,
                           result_.diagnostics);
    if (!host)
      return std::nullopt;
    note_files(*host);
    host::check_host_calls(*host, result_.diagnostics);
    host::check_sides_agree(*unit_, *host, result_.diagnostics);
  }
  host::Code code =
      host::rewrite(host ? *host : *unit_, *unit_, files_, options, result_.diagnostics);
  if (result_.diagnostics.has_errors())
    return std::nullopt;
  return code;
}

LinkRecord Translation::link_record() const {
  LinkRecord record{.is_waiting = is_waiting_, .source = source_, .files = files_};
  record.source.text.reset();
  record.files.working_folder = files_.absolute(".");
  for (const frontend::FileRead &file : unit_->files_read())
    if (!file.is_system)
      record.files.texts[files_.absolute(file.path)] = file.text;
  return record;
}

std::map<std::string, DeviceCode> link(std::vector<LinkRecord> records,
                                       const std::string &runtime_headers, Result &result) {
  std::map<std::string, DeviceCode> modules;
  if (llvm::none_of(records, [](const LinkRecord &record) { return record.is_waiting; }))
    return modules;
  std::map<std::string, Translation> translations;
  lower::Link all;
  for (LinkRecord &record : records) {
    record.source.parse.runtime_headers = runtime_headers;
    prefer_unchanged_files(record.files);
    const auto [entry, is_new] =
        translations.try_emplace(record.module, record.source, result, std::move(record.files));
    if (!entry->second.is_parsed())
      return modules;
    if (is_new)
      all.units.push_back(&entry->second.unit());
  }
  for (const LinkRecord &record : records)
    if (record.is_waiting && !modules.contains(record.module))
      if (auto code = translations.at(record.module).device_code(/*may_wait=*/false, all))
        modules.emplace(record.module, std::move(*code));
  return modules;
}

void run_guarded(const std::string &path, Result &result, llvm::function_ref<void()> work) {
  const auto report = [&](const Location &location, const std::string &what) {
    result.diagnostics.error("internal-error", location,
                             "cutocl failed on " +
                                 (location.file ? "this line" : "'" + path + "'") + ": " + what,
                             "the fault is cutocl's own; please report it, with the source");
  };
  run_on_large_stack([&] {
    try {
      work();
    } catch (const InternalError &error) {
      report(error.location, error.what());
    } catch (const std::exception &error) {
      report({}, error.what());
    }
  });
}

}  // namespace cutocl::driver
