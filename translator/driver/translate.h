// The translator as its programs see it: CUDA source in, texts out. Nothing here writes a file,
// throws or shows Clang, and calls on several threads are independent.
#pragma once

#include "driver/source.h"
#include "frontend/lookups.h"
#include "host/output.h"

#include <functional>
#include <string>
#include <vector>

namespace cutocl {

struct Kernels : Result {
  std::string source;       // OpenCL C
  std::string description;  // JSON
};

Kernels translate_kernels(const Source &source, frontend::Lookups *lookups = nullptr);

/// What the host compiler needs to make the object file of one source.
struct Compilation : Result {
  /// The C++ to compile, with the device code inside, then the rewritten headers that it includes.
  std::vector<GeneratedFile> files;
  /// To follow the runtime's include folder and `ParseOptions::preprocessor`. The latter's -include
  /// options must be left out, since the C++ includes those files itself.
  std::vector<std::string> compiler_arguments;
  /// With relocatable code, bytes to keep in the object file for `link_device_code`.
  std::string link_record;
  /// The OpenCL C and its description, unless they must wait for the link.
  std::string device_source, description;
};

Compilation translate_for_compiler(const Source &source);

struct DeviceLink : Result {
  /// C++ that includes nothing, with weak definitions of the modules that had to wait for other
  /// units. Empty if none did.
  std::string source;
};

/// Each element holds one or more link records, end to end; zero bytes may lie between them.
DeviceLink link_device_code(const std::vector<std::string> &records,
                            const std::string &runtime_headers);

struct Port : Result {
  /// Those of `units`, and copies of the user's headers, rewritten where they must be.
  std::vector<GeneratedFile> files;
  /// One for each source that translated: here an error leaves the other sources' results valid.
  std::vector<PortedUnit> units;
  /// The folder that holds all sources; the port mirrors it.
  std::string root;

  /// Where the port keeps the file or folder with this absolute path.
  [[nodiscard]] std::string place(const std::string &path) const;
};

struct PortOptions {
  unsigned jobs = 1;
  /// Told of each finished source, one call at a time.
  std::function<void(const Source &)> progress;
  /// The absolute paths of the project's C and C++ sources and of their headers. They are copied,
  /// unless a CUDA source includes them too.
  std::vector<std::string> other_files;
};

/// What the build of a port needs of an edited `.cl` file.
struct Derivation : Result {
  std::string forms;  // C++; empty if the file uses what no form can be derived from
  /// The files beside it, as they would be had it been translated so. Their paths are absolute.
  std::vector<GeneratedFile> files;
};

/// `module` is the name in the port's CUTOCL_MODULE, or empty for that of the stored forms.
Derivation derive_forms(const std::string &kernels_path, const std::string &module,
                        const std::string &runtime_headers);

/// Sources that use each other's device functions or variables are linked, as under -rdc=true.
Port translate_port(const std::vector<Source> &sources, const PortOptions &options = {});

}  // namespace cutocl
