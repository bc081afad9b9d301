// The steps of a build, and which of them each goal needs.
#include "tools/nvcc/driver.h"

#include "module/image.h"
#include "tools/nvcc/dependencies.h"
#include "tools/nvcc/foreign_toolkit.h"
#include "tools/nvcc/host_compiler.h"
#include "tools/nvcc/objects.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"
#include "tools/support/guard.h"
#include "tools/support/manifest.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/raw_ostream.h>

namespace cutocl::tools::nvcc {
namespace {

/// So that no file's name reads as an option.
std::string operand(const std::string &path) { return path.starts_with('-') ? "./" + path : path; }

class Driver {
public:
  explicit Driver(Request request) : request_(std::move(request)) {
    use_our_headers(request_, installation_);
    library_notes_ = use_our_libraries(request_, installation_);
  }

  int run() {
    if (request_.verbose || request_.dry_run)
      print_settings();
    // As under nvcc, the answer comes although the input need not exist.
    if (const std::optional<Command> question = host_.question()) {
      call(*question);
      return kDone;
    }
    check_inputs();
    switch (request_.goal) {
    case Goal::Link:
      link(output("a.out"));
      return kDone;
    case Goal::Run:
      return link_and_run();
    case Goal::DeviceLink:
      compile_device_link(link_device_code_of(compile_all()), output("a_dlink.o"));
      return kDone;
    case Goal::Archive:
      archive(output("a.a"));
      return kDone;
    default:
      process_each();
      return kDone;
    }
  }

private:
  /// CMake learns the toolkit's layout from these lines, and from the link command.
  void print_settings() const {
    llvm::errs() << "#$ TOP=" << installation_.toolkit
                 << "\n#$ PATH=" << llvm::sys::Process::GetEnv("PATH").value_or("")
                 << "\n#$ INCLUDES=" << shell_quote("-I" + installation_.headers)
                 << "\n#$ LIBRARIES=" << shell_quote(host_.runtime_libraries()) << '\n';
  }

  void check_inputs() {
    if (request_.inputs.empty())
      throw UsageError("no input files");
    for (Input &input : request_.inputs) {
      if (input.language == Language::Unknown)
        throw UsageError("cannot tell what kind of file '" + input.path +
                         "' is; name its language with -x cu, -x c++ or -x c");
      if (input.path == "-")
        input.path = save_standard_input();
      if (!exists(input.path) && !request_.dry_run)
        throw Failure("cannot read '" + input.path + "': No such file or directory");
      sources_.push_back(input.path);
    }
    llvm::append_range(sources_, llvm::make_first_range(request_.option_texts));
    protect(request_.output);
  }

  /// Refuses an output that would destroy an input, or someone's work.
  void protect(const std::string &output) const {
    refuse_to_overwrite(output, sources_);
    if (!request_.overwrites)
      refuse_to_lose_edits(output);
  }

  /// A source is read more than once, so it must be a file.
  std::string save_standard_input() {
    std::string path = join(new_folder(), "stdin");
    write_file(path, request_.dry_run ? "" : read_file("-"));
    append(request_.parse.preprocessor, {"-iquote", "."});
    return path;
  }

  [[nodiscard]] std::string output(const std::string &default_name) const {
    const std::string path =
        request_.output.empty() ? join(request_.output_folder, default_name) : request_.output;
    protect(path);
    return path;
  }

  /// A new folder among the intermediate files.
  std::string new_folder() {
    std::string folder = join(scratch_.path(), std::to_string(folders_++));
    make_folder(folder);
    return folder;
  }

  [[nodiscard]] bool announce(const Command &command) const {
    if (request_.verbose || request_.dry_run)
      llvm::errs() << "#$ " << shell_quote(command) << '\n';
    return !request_.dry_run;
  }

  void call(const Command &command) const {
    if (announce(command) && execute(command) != 0)
      throw Failure();
  }

  void check(const Result &result) const {
    if (!print_diagnostics(result.diagnostics, request_))
      throw Failure();
  }

  Compilation translate(const std::string &path) {
    const std::string architecture = "compute_" + std::to_string(request_.parse.architecture / 10);
    if (!announce({"translate", "-arch", architecture, path}))
      return {{}, {{stem(path) + ".cpp", ""}}};
    const CrashNotice notice(path);
    Compilation result = translate_for_compiler(host_.source(path));
    check(result);
    append(sources_, result.files_read);
    protect(request_.output);
    return result;
  }

  /// Writes a translation out. Returns the arguments that compile it.
  Command stage(Compilation compilation, const std::string &source) {
    const std::string folder = request_.keep_folder
                                   ? join(*request_.keep_folder, file_name(source) + ".cutocl")
                                   : new_folder();
    Command arguments = compilation.compiler_arguments;
    if (!request_.keep_folder)  // so that one source always gives one object
      arguments.push_back("-fdebug-prefix-map=" + folder + "=cutocl");
    if (!compilation.link_record.empty()) {
      const std::string record = absolute(join(folder, "link-record"));
      compilation.files.front().text += embed_link_record(record);
      compilation.files.push_back({"link-record", compilation.link_record});
      arguments.emplace_back("-fno-lto");  // which would put off the assembly of the record
    }
    std::vector<OutputFile> files;
    for (const GeneratedFile &file : compilation.files) {
      files.push_back({join(folder, file.path), file.text, /*makes_folder=*/true});
      protect(files.back().path);
    }
    write_files(files);
    arguments.push_back(operand(join(folder, compilation.files.front().path)));
    return arguments;
  }

  /// Where -MD writes the rule for `target`.
  [[nodiscard]] std::string rule_file_for(const std::string &target) const {
    const std::string &named = request_.dependencies.file;
    const std::string file = named.empty() ? with_extension(target, ".d") : named;
    protect(file);
    return file;
  }

  /// Compiles or preprocesses one source, as `action` says.
  void compile(const Input &input, const Command &action, const std::string &object) {
    const DependencyOptions &dependencies = request_.dependencies;
    const std::string rule_file = dependencies.with_compile ? rule_file_for(object) : "";
    Command command = host_.compile(input.language);
    append(command, action);
    if (input.language != Language::Cuda) {
      if (dependencies.with_compile)
        append(command, dependency_flags(object, rule_file, dependencies));
      command.push_back(operand(input.path));
      call(command);
      return;
    }
    const Compilation compilation = translate(input.path);
    append(command, stage(compilation, input.path));
    call(command);
    if (dependencies.with_compile && !request_.dry_run)
      write_file(rule_file_for(object), dependency_rule(object, compilation, dependencies));
  }

  /// Builds ask for this with fewer options than they compile with, such as -dc. So whether the
  /// source translates is left to its compilation.
  Compilation read_includes(const std::string &path) {
    if (!announce({"read", path}))
      return {};
    Source source = host_.source(path);
    source.parse.relocatable = source.code.relocatable = true;
    const CrashNotice notice(path);
    Compilation result = translate_for_compiler(source);
    if (result.files_read.empty())
      check(result);
    append(sources_, result.files_read);
    return result;
  }

  std::string rule_for(const Input &input, const std::string &object) {
    if (input.language == Language::Cuda)
      return dependency_rule(object, read_includes(input.path), request_.dependencies);
    const std::string file = join(new_folder(), "rule.d");
    Command command = host_.compile(input.language);
    append(command, dependency_flags(object, file, request_.dependencies));
    command.push_back(operand(input.path));
    call(command);
    return request_.dry_run ? "" : read_file(file);
  }

  /// As under nvcc, a CUDA source comes out as the device sees it, and untranslated. PyCUDA makes
  /// the key of its cache from this, so it must be cheap and must not depend on the file's folder.
  void preprocess_source(Input input, const std::string &object) {
    Command action = {"-E", "-o", request_.output.empty() ? "-" : request_.output};
    if (input.language == Language::Cuda) {
      input.language = Language::Cxx;
      append(action, {"-D__CUDA_ARCH__=" + std::to_string(request_.parse.architecture), "-include",
                      join(installation_.headers, "cutocl/prelude.h")});
    }
    compile(input, action, object);
  }

  /// Writes the device code alone, for the driver API to load.
  void make_module(const Input &input, const std::string &extension) {
    if (input.language != Language::Cuda)
      throw UsageError("'" + input.path + "' has no device code; if it is CUDA, say so with -x cu");
    const std::string file = output(stem(input.path) + extension);
    if (!announce({"translate", "-o", file, input.path}))
      return;
    Source source = {.path = input.path, .parse = request_.parse, .code = request_.code};
    source.code.relocatable = false;  // loaded modules share no variables
    const CrashNotice notice(input.path);
    const Kernels kernels = translate_kernels(source);
    check(kernels);
    append(sources_, kernels.files_read);
    protect(file);
    std::vector<OutputFile> files = {
        {file, module::write_image({kernels.source, kernels.description})}};
    if (request_.dependencies.with_compile)
      files.push_back({rule_file_for(file), dependency_rule(file, kernels, request_.dependencies)});
    write_files(files);
  }

  /// The goals that make one result of each source.
  void process_each() {
    std::erase_if(request_.inputs,
                  [](const Input &input) { return input.language == Language::Object; });
    if (request_.inputs.size() > 1 && !request_.output.empty())
      throw UsageError("-o names one file, but there are several sources and no link");
    std::string rules;
    for (const Input &input : request_.inputs) {
      const std::string object = stem(input.path) + ".o";
      if (request_.goal == Goal::Compile)
        compile(input, {"-c", "-o", output(object)}, output(object));
      else if (request_.goal == Goal::Cubin)
        make_module(input, ".cubin");
      else if (request_.goal == Goal::Fatbin)
        make_module(input, ".fatbin");
      else if (request_.goal == Goal::Ptx)
        make_module(input, ".ptx");
      else if (request_.goal == Goal::HostSource)
        compile(input, {"-E", "-o", output(file_name(input.path) + ".cpp.ii")}, object);
      else if (request_.goal == Goal::Preprocess)
        preprocess_source(input, object);
      else
        rules += rule_for(input, join(request_.output_folder, object));
    }
    if (request_.goal == Goal::Dependencies && !request_.dry_run) {
      const std::string &file =
          request_.dependencies.file.empty() ? request_.output : request_.dependencies.file;
      protect(file);
      write_file(file.empty() ? "-" : file, rules);
    }
  }

  Command compile_all() {
    Command objects;
    for (const Input &input : request_.inputs) {
      if (input.language == Language::Object) {
        objects.push_back(operand(input.path));
        continue;
      }
      objects.push_back(join(new_folder(), stem(input.path) + ".o"));
      compile(input, {"-c", "-o", objects.back()}, objects.back());
    }
    return objects;
  }

  /// C++ for the device code that spans objects; empty if there is none.
  [[nodiscard]] std::string link_device_code_of(Command files) const {
    if (request_.dry_run)
      return {};
    append(files, host_.archives());
    std::vector<std::string> records;
    for (const std::string &file : files)
      for (std::string &record : read_link_records(file))
        if (!llvm::is_contained(records, record))  // an archive may be named twice
          records.push_back(std::move(record));
    if (records.empty())
      return {};
    const CrashNotice notice("the device link of " + llvm::join(files, ", "));
    const DeviceLink linked = link_device_code(records, installation_.headers);
    check(linked);
    return linked.source;
  }

  void compile_device_link(const std::string &source, const std::string &object) {
    const std::string file = join(new_folder(), "device_link.cpp");
    write_file(file, source);
    Command command = host_.compile(Language::Cuda);
    append(command, {"-fPIC", "-w", "-c", file, "-o", object});
    call(command);
  }

  void link(const std::string &program) {
    Command objects = compile_all();
    const std::string device_code = request_.links_device_code ? link_device_code_of(objects) : "";
    if (!device_code.empty()) {
      objects.push_back(join(new_folder(), "device_link.o"));
      compile_device_link(device_code, objects.back());
    }
    try {
      call(host_.link(objects, program));
    } catch (const Failure &) {
      for (const std::string &note : library_notes_)
        llvm::errs() << "note: " << note << '\n';
      throw;
    }
  }

  int link_and_run() {
    const std::string program = request_.keeps_program
                                    ? absolute(output("a.out"))
                                    : join(new_folder(), stem(request_.inputs.front().path));
    link(program);
    Command command = request_.run_under;
    command.push_back(program);
    append(command, request_.run_arguments);
    return announce(command) ? execute(command, request_.run_redirections) : kDone;
  }

  void archive(const std::string &library) {
    // Made afresh, because ar would keep an old archive's other members.
    const std::string fresh = join(new_folder(), "library.a");
    Command command = {request_.archiver, "qcs"};
    append(command, request_.archiver_flags);
    command.push_back(fresh);
    append(command, compile_all());
    call(command);
    if (!request_.dry_run)
      write_file(library, read_file(fresh));
  }

  Request request_;
  Installation installation_ = find_installation();
  HostCompiler host_{request_, installation_};
  ScratchFolder scratch_;
  unsigned folders_ = 0;
  Command sources_;  // what must not be overwritten
  std::vector<std::string> library_notes_;
};

}  // namespace

int drive(Request request) { return Driver(std::move(request)).run(); }

bool print_diagnostics(const Diagnostics &diagnostics, const Request &request) {
  bool failed = false;
  for (Diagnostic diagnostic : diagnostics.all()) {
    if (diagnostic.severity == Severity::Warning && !request.warnings)
      continue;
    if (request.warnings_are_errors)
      diagnostic.severity = Severity::Error;
    failed |= diagnostic.severity == Severity::Error;
    llvm::errs() << render(diagnostic);
  }
  return !failed;
}

}  // namespace cutocl::tools::nvcc
