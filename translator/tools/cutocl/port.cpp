// Translates a project's sources together, and writes the port.
#include "tools/cutocl/port.h"

#include "tools/cutocl/port_build.h"
#include "tools/cutocl/port_folder.h"
#include "tools/nvcc/dependencies.h"
#include "tools/nvcc/driver.h"
#include "tools/nvcc/foreign_toolkit.h"
#include "tools/nvcc/objects.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace cutocl::tools {
namespace {

/// A C or C++ source, which the port holds as it is.
struct HostSource {
  const ProjectFile *file = nullptr;
  Command files_read;  // absolute; the source first
  bool defines_main = false;
};

/// Only its own compiler knows what a source includes and defines. Nothing if that rejects it.
std::optional<HostSource> examine(const ProjectFile &file) {
  const ScratchFolder scratch;
  nvcc::Request request = file.options;
  request.goal = nvcc::Goal::Compile;
  request.inputs = {file.input};
  request.output = join(scratch.path(), "source.o");
  request.dependencies = {.with_compile = true, .system_headers = false};
  request.warnings = false;
  append(request.host_flags, {"-O0", "-fno-lto"});
  try {
    nvcc::drive(request);
  } catch (const Exhaustion &) {
    throw;
  } catch (const Failure &) {
    return std::nullopt;
  }
  HostSource source = {.file = &file, .defines_main = nvcc::defines_main(request.output)};
  for (const std::string &path : nvcc::prerequisites(read_file(join(scratch.path(), "source.d"))))
    source.files_read.push_back(absolute(path));
  return source;
}

PortSource place_in(const Port &port, const HostSource &source) {
  PortSource placed = {.options = &source.file->options};
  placed.unit.host_path = port.place(source.files_read.front());
  placed.unit.defines_main = source.defines_main;
  const Command &flags = source.file->options.parse.preprocessor;
  for (const auto &[flag, value] : llvm::zip(flags, llvm::drop_begin(flags))) {
    if (flag == "-include") {
      const bool is_copied = llvm::is_contained(source.files_read, absolute(value));
      placed.forced_includes.push_back(
          {is_copied ? port.place(absolute(value)) : value, is_copied});
    }
    if (flag != "-I" && flag != "-isystem" && flag != "-iquote")
      continue;
    const std::string folder = absolute(value);
    const bool is_copied = llvm::any_of(
        source.files_read, [&](const std::string &path) { return is_inside(path, folder); });
    if (is_copied || flag == "-isystem")
      placed.unit.include_folders.push_back(is_copied ? port.place(folder) : folder);
  }
  return placed;
}

class Porter {
public:
  explicit Porter(const PortRequest &request) : request_(request) {
    for (const ProjectFile &file : request.files) {
      if (file.is_cuda())
        cuda_sources_.push_back(&file);
      else if (std::optional<HostSource> source = examine(file))
        host_sources_.push_back(std::move(*source));
    }
  }

  /// The sources are translated together, so one crash loses all. Then each is tried alone, and
  /// those that survive are translated together again.
  int run() {
    if (const std::optional<int> status = attempt())
      return *status;
    if (cuda_sources_.size() == 1 || !drop_sources_that_crash())
      return kFaultyInput;
    return attempt().value_or(kFaultyInput);
  }

private:
  std::optional<int> attempt() {
    std::optional<int> status;
    const auto work = [&](std::size_t) {
      return std::to_string(report_failures("cutocl", [&] { return translate_and_write(); }));
    };
    for_each_isolated(1, 1, work, [&](std::size_t, const std::optional<std::string> &text) {
      if (text)
        status = std::stoi(*text);
    });
    return status;
  }

  bool drop_sources_that_crash() {
    const auto work = [&](std::size_t i) {
      const CrashNotice notice(cuda_sources_[i]->input.path);
      translate_port({cuda_sources_[i]->source()});
      return std::string();
    };
    std::vector<const ProjectFile *> sound = cuda_sources_;
    for_each_isolated(sound.size(), request_.jobs, work, [&](std::size_t i, const auto &survived) {
      if (!survived)
        std::erase(sound, cuda_sources_[i]);
    });
    const bool is_worth_retrying = !sound.empty() && sound != cuda_sources_;
    cuda_sources_ = sound;
    return is_worth_retrying;
  }

  [[nodiscard]] Port translate() const {
    std::vector<Source> sources;
    for (const ProjectFile *file : cuda_sources_)
      sources.push_back(file->source());
    Progress progress(sources.size());
    PortOptions options = {.jobs = request_.jobs};
    options.progress = [&](const Source &source) { progress.finished(source.path); };
    for (const HostSource &source : host_sources_)
      append(options.other_files, source.files_read);
    const CrashNotice notice(sources.size() == 1 ? sources.front().path : "one of the sources");
    Port port = translate_port(sources, options);
    append(port.files_read, options.other_files);
    return port;
  }

  [[nodiscard]] std::vector<PortSource> sources_of(const Port &port) const {
    std::vector<PortSource> sources;
    for (const PortedUnit &unit : port.units) {
      const auto file = llvm::find_if(cuda_sources_, [&](const ProjectFile *candidate) {
        return with_extension(port.place(absolute(candidate->input.path)), ".cl") ==
               unit.kernels_path;
      });
      sources.push_back(
          {unit, file == cuda_sources_.end() ? &request_.options : &(*file)->options});
    }
    for (const HostSource &source : host_sources_)
      sources.push_back(place_in(port, source));
    return sources;
  }

  [[nodiscard]] int translate_and_write() const {
    Port port = translate();
    const bool is_clean = nvcc::print_diagnostics(port.diagnostics, request_.options);
    if (port.units.empty())
      return kFaultyInput;
    const std::vector<PortSource> sources = sources_of(port);
    const Installation installation = find_installation();
    nvcc::Request linking = request_.options;
    for (const std::string &note : nvcc::use_our_libraries(linking, installation))
      llvm::errs() << "cutocl: warning: " << note << '\n';
    port.files.push_back(
        {"CMakeLists.txt", port_build_file(sources, port.root, linking, installation)});
    write_port(request_.options.output, port.files, port.files_read, request_.options.overwrites);
    const std::size_t missing = request_.files.size() - sources.size();
    if (missing > 0)
      llvm::errs() << "cutocl: the port lacks " << missing << " of the " << request_.files.size()
                   << " sources\n";
    return is_clean && missing == 0 ? kDone : kFaultyInput;
  }

  const PortRequest &request_;
  std::vector<const ProjectFile *> cuda_sources_;
  std::vector<HostSource> host_sources_;
};

}  // namespace

int make_port(const PortRequest &request) {
  if (exists(request.options.output) && !is_folder(request.options.output))
    throw UsageError("'" + request.options.output + "' is a file; a port needs a folder");
  return Porter(request).run();
}

}  // namespace cutocl::tools
