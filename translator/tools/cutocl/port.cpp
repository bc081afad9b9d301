// Translates a project's sources together, and writes the port.
#include "tools/cutocl/port.h"

#include "tools/cutocl/port_build.h"
#include "tools/cutocl/port_folder.h"
#include "tools/nvcc/driver.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"

namespace cutocl::tools {

int make_port(const PortRequest &request) {
  std::vector<Source> sources;
  for (const ProjectFile &file : request.files)
    sources.push_back(file.source());
  Progress progress(sources.size());
  const CrashNotice notice(sources.front().path);
  Port port = translate_port(
      sources, {request.jobs, [&](const Source &source) { progress.finished(source.path); }});
  const bool translated = nvcc::print_diagnostics(port.diagnostics, request.options);
  if (port.units.empty())
    return kFaultyInput;
  std::vector<PortSource> built;
  for (const PortedUnit &unit : port.units)
    built.push_back({unit, built.empty(), &request.options});
  const std::string &folder = request.options.output;
  port.files.push_back({"CMakeLists.txt", port_build_file(file_name(absolute(folder)), built,
                                                          request.options, find_installation())});
  write_port(folder, port.files, port.files_read, request.overwrites);
  return translated ? kDone : kFaultyInput;
}

}  // namespace cutocl::tools
