// cutocl report: what in a code base does not translate, ranked by cause, and what is emulated.
#include "tools/cutocl/commands.h"
#include "tools/cutocl/emulations.h"
#include "tools/cutocl/json.h"
#include "tools/cutocl/project.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"
#include "tools/support/manifest.h"

#include <map>
#include <set>

namespace cutocl::tools {
namespace {

struct Place {
  std::string file;
  std::int64_t line = 0;
  std::string message;

  auto operator<=>(const Place &) const = default;
};

struct Cause {
  bool is_error = true;
  std::string name;
  std::set<std::string> sources;
  std::set<Place> places;  // one in a header counts once, however many sources include it
};

struct Report {
  std::size_t sources = 0;
  std::set<std::string> failed;
  std::vector<Cause> causes;

  void add(const std::string &source, bool is_error, const std::string &name, Place place) {
    auto cause = llvm::find_if(causes, [&](const Cause &known) {
      return known.name == name && known.is_error == is_error;
    });
    if (cause == causes.end())
      cause = causes.insert(cause, {is_error, name});
    cause->sources.insert(source);
    cause->places.insert(std::move(place));
    if (is_error)
      failed.insert(source);
  }
};

/// Clang's errors have no names. A missing header is the one kind that an -I option cures.
std::string cause_of_clang_error(llvm::StringRef message) {
  if (message.ends_with("file not found"))
    return "missing-header";
  if (message.contains("undeclared identifier") || message.starts_with("unknown type name") ||
      message.starts_with("no member named") || message.starts_with("no template named"))
    return "undeclared-name";
  return "invalid-source";
}

/// The header that an error misses, which its message names first.
std::optional<std::string> missing_header(const Diagnostic &error) {
  if (error.name != "missing-library" && cause_of_clang_error(error.message) != "missing-header")
    return std::nullopt;
  return llvm::StringRef(error.message).drop_front().split('\'').first.str();
}

/// A missing header ends a parse. So each is replaced by an empty one in turn, until the parse ends
/// for another reason or not at all. The result has the errors of all tries.
Compilation translate_past_missing_headers(Source source) {
  const ScratchFolder scratch;
  std::set<std::string> replaced;
  Diagnostics found;
  for (;;) {
    Compilation compilation = translate_for_compiler(source);
    std::optional<std::string> header;
    for (const Diagnostic &error : compilation.diagnostics.all()) {
      header = missing_header(error);
      if (header && !header->starts_with('/') && replaced.insert(*header).second) {
        found.report(error);
        break;
      }
      header.reset();
    }
    if (!header) {
      for (Diagnostic error : compilation.diagnostics.all()) {
        if (!replaced.empty() && error.severity == Severity::Error && error.name.empty() &&
            !missing_header(error))
          error.name = "after-missing-header";
        found.report(error);
      }
      compilation.diagnostics = found;
      return compilation;
    }
    std::string folder = join(scratch.path(), std::to_string(replaced.size()));
    for (std::size_t ups = llvm::StringRef(*header).count(".."); ups > 0; --ups)
      folder = join(folder, "down");
    make_folder(folder);
    write_files({{join(folder, *header), "", /*makes_folder=*/true}});
    append(source.parse.preprocessor, {"-I", folder});
  }
}

void add_diagnostics(Report &report, const std::string &source, const llvm::json::Array &all) {
  for (const llvm::json::Value &value : all) {
    const llvm::json::Object &diagnostic = *value.getAsObject();
    const auto text = [&](const char *key) { return diagnostic.getString(key)->str(); };
    const bool is_error = text("severity") == "error";
    if (!is_error && text("name").empty())
      continue;
    report.add(source, is_error,
               text("name").empty() ? cause_of_clang_error(text("message")) : text("name"),
               {text("file").empty() ? source : text("file"), *diagnostic.getInteger("line"),
                text("message")});
  }
}

Report survey(const std::vector<ProjectFile> &files, unsigned jobs, Emulations &emulations) {
  Report report = {.sources = files.size()};
  Progress progress(files.size());
  const auto work = [&](std::size_t i) {
    Source source = files[i].source();
    // Whether a definition in another file is found is a question for the link.
    source.parse.relocatable = source.code.relocatable = true;
    const CrashNotice notice(source.path);
    const Compilation compilation = translate_past_missing_headers(source);
    emulations.keep(i, compilation);
    return print_json(to_json(compilation.diagnostics));
  };
  for_each_isolated(files.size(), jobs, work, [&](std::size_t i, const auto &diagnostics) {
    const std::string &path = files[i].input.path;
    progress.finished(path);
    if (diagnostics)
      add_diagnostics(report, path, *parse_json(*diagnostics, path).getAsArray());
    else
      report.add(path, true, "internal-error", {path, 0, "the translator crashed"});
  });
  std::map<std::size_t, std::string> translated;
  for (const auto &[number, file] : llvm::enumerate(files))
    if (!report.failed.contains(file.input.path))
      translated[number] = file.input.path;
  emulations.ask(translated);
  const auto weight = [](const Cause &cause) {
    return std::tuple(cause.is_error, cause.sources.size(), cause.places.size());
  };
  llvm::sort(report.causes, [&](const Cause &a, const Cause &b) {
    return weight(a) == weight(b) ? a.name < b.name : weight(a) > weight(b);
  });
  return report;
}

std::string as_text(const Report &report) {
  std::string text = std::to_string(report.sources - report.failed.size()) + " of " +
                     counted(report.sources, "source") + " can be translated.\n";
  for (const Cause &cause : report.causes) {
    text += "\n" + cause.name + (cause.is_error ? ": " : " (warning): ") +
            counted(cause.sources.size(), "source") + ", " + counted(cause.places.size(), "place") +
            "\n";
    std::vector<std::string> lines;
    for (const Place &place : cause.places)
      lines.push_back(place.file + (place.line ? ":" + std::to_string(place.line) : "") + ": " +
                      place.message);
    text += first_few(lines);
  }
  return text;
}

llvm::json::Array json_list(const std::set<std::string> &paths) {
  return llvm::json::Array(llvm::map_range(paths, json_text));
}

std::string as_json(const Report &report, const Emulations &emulations) {
  llvm::json::Array causes;
  for (const Cause &cause : report.causes) {
    llvm::json::Array places;
    for (const Place &place : cause.places)
      places.push_back(llvm::json::Object{
          {"file", json_text(place.file)}, {"line", place.line}, {"message", place.message}});
    causes.push_back(llvm::json::Object{{"name", cause.name},
                                        {"severity", cause.is_error ? "error" : "warning"},
                                        {"sources", json_list(cause.sources)},
                                        {"places", std::move(places)}});
  }
  return print_json(llvm::json::Object{{"version", kJsonVersion},
                                       {"sources", report.sources},
                                       {"failed", json_list(report.failed)},
                                       {"causes", std::move(causes)},
                                       {"device", emulations.as_json()}});
}

}  // namespace

int report_command(const Command &words) {
  Arguments arguments(words);
  const bool json = arguments.take_flag("--json");
  const unsigned jobs = arguments.take_jobs();
  const std::optional<std::string> database = arguments.take_value("-p");
  const std::string output = arguments.take_value("-o").value_or("-");
  std::vector<ProjectFile> files = read_project(arguments, database);
  for (const ProjectFile &file : files)
    refuse_to_overwrite(output, {file.input.path, database.value_or("")});
  std::erase_if(files, std::not_fn(&ProjectFile::is_cuda));
  Emulations emulations;
  const Report report = survey(files, jobs, emulations);
  write_outputs(
      {{output, json ? as_json(report, emulations) : as_text(report) + emulations.as_text()}},
      arguments.request().overwrites);
  return report.failed.empty() ? kDone : kFaultyInput;
}

}  // namespace cutocl::tools
