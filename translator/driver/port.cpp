// Translates the sources of a port side by side, links those that need it, and names their files.
#include "driver/stored_forms.h"
#include "driver/translate.h"
#include "driver/translation.h"
#include "host/embed.h"
#include "host/layout.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <atomic>
#include <filesystem>
#include <mutex>
#include <ranges>
#include <set>
#include <thread>

namespace cutocl {
namespace {

namespace fs = std::filesystem;

std::string absolute(const std::string &path) { return frontend::Files().absolute(path); }

struct Job {
  Source source;
  Result result;
  std::optional<host::Code> host;
  std::optional<driver::DeviceCode> device;
  driver::LinkRecord record;
  bool needs_others = false;
};

void translate(Job &job, bool has_company) {
  driver::Translation translation(job.source, job.result);
  if (!translation.is_parsed())
    return;
  job.device = translation.device_code(/*may_wait=*/has_company);
  job.needs_others = translation.is_waiting() || translation.imports_variables();
  if (job.device || translation.is_waiting())
    job.host = translation.host_code({.is_apart = has_company && !job.source.parse.relocatable});
  job.record = translation.link_record();
}

std::vector<Job> translate_all(const std::vector<Source> &sources, const PortOptions &options,
                               bool as_relocatable) {
  std::vector<Job> jobs(sources.size());
  std::atomic<size_t> next = 0;
  std::mutex progress;
  const auto work = [&] {
    for (size_t i = next++; i < jobs.size(); i = next++) {
      Job &job = jobs[i];
      job.source = sources[i];
      job.source.code.style = Style::Plain;
      job.source.parse.relocatable |= as_relocatable;
      job.source.code.relocatable |= as_relocatable;
      driver::run_guarded(job.source.path, job.result, [&] { translate(job, jobs.size() > 1); });
      const std::scoped_lock lock(progress);
      if (options.progress)
        options.progress(job.source);
    }
  };
  {
    std::vector<std::jthread> helpers;
    for (size_t i = 1; i < std::min<size_t>(options.jobs, jobs.size()); ++i)
      helpers.emplace_back(work);
    work();
  }
  return jobs;
}

void link_waiting(std::vector<Job> &jobs, Result &result) {
  std::vector<driver::LinkRecord> records;
  for (size_t i = 0; i < jobs.size(); ++i)
    if (jobs[i].host) {
      records.push_back(std::move(jobs[i].record));
      records.back().module = std::to_string(i);
    }
  if (records.empty())
    return;
  driver::run_guarded(jobs.front().source.path, result, [&] {
    for (auto &[index, code] :
         driver::link(std::move(records), jobs.front().source.parse.runtime_headers, result))
      jobs[std::stoul(index)].device = std::move(code);
  });
}

std::string common_folder(const std::vector<Source> &sources, const PortOptions &options) {
  std::vector<std::string> paths;
  for (const Source &source : sources)
    paths.push_back(absolute(source.path));
  // Headers may lie anywhere, and would only push the sources into subfolders.
  for (const std::string &path : options.other_files)
    if (fs::path(path).extension().string().starts_with(".c") && !path.ends_with(".cuh"))
      paths.push_back(path);
  fs::path root = paths.empty() ? "/" : fs::path(paths.front()).parent_path();
  for (const std::string &path : paths)
    while (*fs::path(path).lexically_relative(root).begin() == "..")
      root = root.parent_path();
  return root;
}

/// Puts the units into the port, each under names that nothing else has.
class Assembler {
public:
  Assembler(Port &port, const PortOptions &options) : port_(port), options_(options) {
    for (const std::string &path : options.other_files)
      taken_paths_.insert(port.place(path));
  }

  void reserve_headers(const host::Code &code) {
    for (const host::File &file : code.files | std::views::drop(1))
      if (!file.is_library)
        taken_paths_.insert(port_.place(file.absolute_path));
  }

  void add(const Source &source, const host::Code &code, const driver::DeviceCode &device) {
    const std::string stem = free_stem(source);
    PortedUnit unit{.name = free_name(stem),
                    .host_path = stem + ".cpp",
                    .kernels_path = stem + ".cl",
                    .include_folders = include_folders(source, code),
                    .defines_main = code.defines_main};
    for (GeneratedFile &file : driver::device_files(stem, unit.name, device))
      files_[file.path] = std::move(file.text);
    const std::string preamble = host::preamble(unit.name, source.parse) +
                                 host::announce_children(unit.name, device.description);
    host::lay_out_for_port(code, preamble, unit, port_.root, files_);
    port_.units.push_back(unit);
  }

  void finish() {
    for (const std::string &path : options_.other_files) {
      if (const auto text = llvm::MemoryBuffer::getFile(path))
        files_.emplace(port_.place(path), (*text)->getBuffer());
      else
        port_.diagnostics.error("", {}, "cannot read '" + path + "': " + text.getError().message());
    }
    for (auto &[path, text] : files_)
      port_.files.push_back({path, std::move(text)});
  }

private:
  std::string free_stem(const Source &source) {
    std::string stem = fs::path(port_.place(absolute(source.path))).replace_extension();
    const auto is_taken = [&](const char *suffix) {
      return taken_paths_.contains(stem + suffix) || files_.contains(stem + suffix);
    };
    while (is_taken(".cpp") || llvm::any_of(driver::kDeviceSuffixes, is_taken))
      stem += "_cu";
    return stem;
  }

  std::string free_name(std::string stem) {
    std::ranges::replace_if(stem, [](char c) { return !llvm::isAlnum(c); }, '_');
    if (llvm::isDigit(stem.front()))
      stem.insert(0, "unit_");
    std::string name = stem;
    for (int number = 2; !taken_names_.insert(name).second; ++number)
      name = stem + "_" + std::to_string(number);
    return name;
  }

  /// A folder moves into the port with the user's headers that it holds.
  [[nodiscard]] std::vector<std::string> include_folders(const Source &source,
                                                         const host::Code &code) const {
    std::vector<std::string> folders;
    const std::vector<std::string> &words = source.parse.preprocessor;
    for (size_t i = 0; i < words.size(); ++i) {
      const bool is_pair = (words[i] == "-I" || words[i] == "-isystem" || words[i] == "-iquote") &&
                           i + 1 < words.size();
      if (!is_pair && !words[i].starts_with("-I"))
        continue;
      const std::string folder = absolute(is_pair ? words[++i] : words[i].substr(2));
      const auto lies_in_folder = [&](bool is_library) {
        return llvm::any_of(code.files, [&](const host::File &file) {
          return file.is_library == is_library && !file.is_builtin &&
                 file.absolute_path.starts_with(folder + "/");
        });
      };
      if (lies_in_folder(/*is_library=*/false))
        folders.push_back(port_.place(folder));
      if (lies_in_folder(/*is_library=*/true))
        folders.push_back(folder);
    }
    return folders;
  }

  Port &port_;
  const PortOptions &options_;
  host::PortFiles files_;
  std::set<std::string> taken_paths_;
  std::set<std::string> taken_names_;
};

void merge(const Result &part, Result &whole) {
  for (const Diagnostic &diagnostic : part.diagnostics.all())
    whole.diagnostics.report(diagnostic);
  llvm::append_range(whole.files_read, part.files_read);
  llvm::append_range(whole.system_files_read, part.system_files_read);
}

}  // namespace

std::string Port::place(const std::string &path) const { return host::place_in_port(root, path); }

Port translate_port(const std::vector<Source> &sources, const PortOptions &options) {
  // Sources that stand alone may have device variables of one name, so they are not linked unasked.
  std::vector<Job> jobs = translate_all(sources, options, /*as_relocatable=*/false);
  if (sources.size() > 1 && llvm::any_of(jobs, [](const Job &job) {
        return job.needs_others && !job.source.parse.relocatable;
      }))
    jobs = translate_all(sources, {.jobs = options.jobs}, /*as_relocatable=*/true);

  Port port;
  port.root = common_folder(sources, options);
  Assembler assembler(port, options);
  for (const Job &job : jobs) {
    merge(job.result, port);
    if (job.host)
      assembler.reserve_headers(*job.host);
  }
  link_waiting(jobs, port);
  for (const Job &job : jobs)
    if (job.host && job.device)
      assembler.add(job.source, *job.host, *job.device);
  assembler.finish();
  return port;
}

}  // namespace cutocl
