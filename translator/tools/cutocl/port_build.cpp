// Writes a port's CMakeLists.txt, as briefly as its sources allow.
#include "tools/cutocl/port_build.h"

#include "tools/nvcc/command_line.h"
#include "tools/support/files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace cutocl::tools {
namespace {

std::string escape(const std::string &text) {
  std::string escaped;
  for (const char c : text) {
    if (llvm::StringRef("\\\"$;").contains(c))
      escaped += '\\';
    escaped += c;
  }
  return escaped;
}

/// Text as one CMake argument that stays text.
std::string word(const std::string &text) {
  const auto is_plain = [](char c) {
    return llvm::isAlnum(c) || llvm::StringRef("+,-./:=_").contains(c);
  };
  return !text.empty() && llvm::all_of(text, is_plain) ? text : '"' + escape(text) + '"';
}

std::string port_path(const std::string &path, const std::string &option = "") {
  if (path.starts_with('/'))
    return word(option + path);
  const bool is_top = path.empty() || path == ".";
  return '"' + option + "${CMAKE_CURRENT_SOURCE_DIR}" + (is_top ? "" : "/" + escape(path)) + '"';
}

std::string call(const std::string &command, const Command &arguments) {
  constexpr std::size_t kWidth = 100;
  const std::string line = command + "(" + llvm::join(arguments, " ") + ")\n";
  return line.size() <= kWidth ? line : command + "(" + llvm::join(arguments, "\n  ") + ")\n";
}

/// What CMake calls a source's properties of these names.
struct Settings {
  Command include_directories;
  Command compile_definitions;
  Command compile_options;

  bool operator==(const Settings &) const = default;
};

Settings settings_of(const PortSource &source) {
  Settings settings;
  for (const std::string &folder : source.unit.include_folders)
    settings.include_directories.push_back(port_path(folder));
  for (const auto &[file, is_in_port] : source.forced_includes)
    settings.compile_options.push_back(is_in_port ? port_path(file, "--include=")
                                                  : word("--include=" + file));
  const Command &flags = source.options->parse.preprocessor;
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    if (*flag == "-D" && !nvcc::is_compiler_macro(*++flag))
      settings.compile_definitions.push_back(word(*flag));
    else if (*flag == "-U")
      settings.compile_options.push_back(word("-U" + *++flag));
    else if (flag->starts_with("-f"))
      settings.compile_options.push_back(word(*flag));
  }
  // Optimisation, warnings and position independence are CMake's to choose.
  for (const std::string &flag : source.options->host_flags)
    if (flag.starts_with("-m") || flag == "-pthread" ||
        (flag.starts_with("-f") && !llvm::StringRef(flag).starts_with_insensitive("-fpi")))
      settings.compile_options.push_back(word(flag));
  return settings;
}

std::string describe_settings(const std::vector<PortSource> &sources) {
  const auto all = llvm::to_vector(llvm::map_range(sources, settings_of));
  const auto describe = [&](Command Settings::*list, const char *command, const char *property) {
    const Command &first = all.front().*list;
    if (llvm::all_of(all, [&](const Settings &settings) { return settings.*list == first; }))
      return first.empty() ? "" : call(command, first);
    std::string text;
    for (const auto &[source, settings] : llvm::zip(sources, all))
      if (!(settings.*list).empty())
        text +=
            call("set_property", {"SOURCE " + word(source.unit.host_path) + " PROPERTY " + property,
                                  llvm::join(settings.*list, " ")});
    return text;
  };
  return describe(&Settings::include_directories, "include_directories", "INCLUDE_DIRECTORIES") +
         describe(&Settings::compile_definitions, "add_compile_definitions",
                  "COMPILE_DEFINITIONS") +
         describe(&Settings::compile_options, "add_compile_options", "COMPILE_OPTIONS");
}

std::string describe_patches(const std::vector<PortSource> &sources) {
  std::set<std::string> patches;
  for (const PortSource &source : sources)
    for (const std::string &patch : source.unit.patches)
      patches.insert(word(patch));
  return patches.empty() ? "" : call("cutocl_patch_headers", {patches.begin(), patches.end()});
}

Command libraries_of(const std::vector<PortSource> &sources, const nvcc::Request &linking,
                     const Installation &installation) {
  Command libraries = {"cutocl::runtime"};
  for (const std::string &folder : linking.library_folders)
    libraries.push_back(word("-L" + absolute(folder)));
  for (const std::string &library : linking.libraries) {
    // By its plain name, the linker would take NVIDIA's library where that is installed.
    const bool is_ours = exists(join(installation.aliases, "lib" + library + ".so"));
    if (library != "cudart")
      libraries.push_back(word(is_ours ? "cutocl::" + library : library));
  }
  if (llvm::any_of(sources, [](const PortSource &source) {
        return llvm::is_contained(source.options->host_flags, "-fopenmp");
      }))
    libraries.emplace_back("-fopenmp");
  return libraries;
}

class TargetNames {
public:
  /// A name that CMake accepts, and that no earlier target has.
  std::string take(std::string wanted) {
    std::ranges::replace_if(
        wanted, [](char c) { return !llvm::isAlnum(c) && c != '-' && c != '+'; }, '_');
    std::string name = wanted;
    for (int number = 2; !taken_.insert(name).second; ++number)
      name = wanted + "_" + std::to_string(number);
    return name;
  }

private:
  std::set<std::string> taken_ = {"", "all", "clean", "help", "install", "package", "test"};
};

std::string describe_target(const std::string &command, const std::string &name,
                            const std::vector<PortSource> &sources, const Command &libraries) {
  Command files;
  std::string kernels;
  for (const PortSource &source : sources) {
    const PortedUnit &unit = source.unit;
    files.push_back(word(unit.host_path));
    if (!unit.kernels_path.empty())
      kernels += call("cutocl_add_kernels", {name, unit.name, word(unit.kernels_path)});
  }
  files.insert(files.begin(), name);
  Command links = {name, "PUBLIC"};
  append(links, libraries);
  return "\n" + call(command, files) + kernels + call("target_link_libraries", links);
}

bool is_program(const PortSource &source) { return source.unit.defines_main; }

std::string describe_targets(const std::string &project, std::vector<PortSource> sources,
                             Command libraries) {
  TargetNames names;
  std::vector<PortSource> programs;
  llvm::copy_if(sources, std::back_inserter(programs), is_program);
  if (programs.size() == 1)
    return describe_target("add_executable", names.take(stem(programs.front().unit.host_path)),
                           sources, libraries);
  std::erase_if(sources, is_program);
  std::string text;
  if (!sources.empty()) {
    const std::string library = names.take(programs.empty() ? project : "common");
    text = describe_target("add_library", library, sources, libraries);
    libraries = {library};
  }
  for (const PortSource &program : programs)
    text += describe_target("add_executable", names.take(stem(program.unit.host_path)), {program},
                            libraries);
  return text;
}

std::string project_name(const std::vector<PortSource> &sources, std::string folder) {
  if (sources.size() == 1)
    return stem(sources.front().unit.host_path);
  while (llvm::is_contained({"src", "source", "sources", "csrc", "lib", "cuda"}, file_name(folder)))
    folder = parent(folder);
  return file_name(folder);
}

}  // namespace

std::string port_build_file(const std::vector<PortSource> &sources, const std::string &root,
                            const nvcc::Request &linking, const Installation &installation) {
  const std::string project = project_name(sources, root);
  std::string standard;
  bool has_c = false;
  for (const PortSource &source : sources) {
    standard =
        std::max(standard, llvm::StringRef(source.options->parse.standard).take_back(2).str());
    has_c |= extension(source.unit.host_path) == ".c";
  }
  return "# The .cl files are the kernels' source: edit one and build again.\n"
         "cmake_minimum_required(VERSION 3.20)\n" +
         call("project", {TargetNames().take(project), "LANGUAGES", has_c ? "C CXX" : "CXX"}) +
         "\n" + call("find_package", {"cutocl REQUIRED PATHS", word(installation.prefix)}) +
         "\nif(NOT CMAKE_BUILD_TYPE)\n  set(CMAKE_CXX_FLAGS \"-O2 "
         "${CMAKE_CXX_FLAGS}\")\nendif()\n" +
         call("set", {"CMAKE_CXX_STANDARD", standard}) +
         "add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fpermissive>)  # as nvcc is\n" +
         describe_settings(sources) + describe_patches(sources) +
         describe_targets(project, sources, libraries_of(sources, linking, installation));
}

}  // namespace cutocl::tools
