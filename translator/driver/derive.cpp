// Makes all forms anew from a port's edited OpenCL C.
#include "driver/describe.h"
#include "driver/stored_forms.h"
#include "driver/translate.h"
#include "driver/translation.h"
#include "emit/preamble.h"
#include "emit/print_items.h"
#include "ir/walk.h"
#include "passes/finish/kernel_arguments.h"
#include "read/read.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/MemoryBuffer.h>

#include <filesystem>

namespace cutocl {
namespace {

namespace fs = std::filesystem;

/// An outline of the support code that the texts name.
emit::Outline support_for(const std::vector<SourceFile> &files, emit::SupportLibrary &library) {
  ir::Module module;
  for (const SourceFile &file : files)
    for (const std::string_view word : emit::identifiers(file.text))
      if (library.find(std::string(word)) != nullptr && !llvm::is_contained(module.macros, word))
        module.macros.emplace_back(word);
  return emit::make_outline(module, library, Style::Plain);
}

std::string print_support(const emit::Outline &outline) {
  std::vector<emit::Item> items;
  emit::add_extensions(items, outline);
  llvm::append_range(items, outline.items);
  emit::add_aliasing_types(items, outline);
  return emit::print_items(items, {outline});
}

class Deriver {
public:
  Deriver(const std::string &path, Derivation &result)
      : path_(frontend::Files().absolute(path)), result_(result),
        library_(emit::device_library_files()) {}

  void run(std::string module, const std::string &runtime_headers) {
    const auto forms = llvm::MemoryBuffer::getFile(beside(driver::kFormsSuffix));
    stored_forms_ = forms ? (*forms)->getBuffer() : "";
    if (module.empty())
      module = driver::module_of_forms(stored_forms_);
    if (module.empty())
      return fail("'" + beside(driver::kFormsSuffix) + "' is missing or damaged",
                  "give the name that CUTOCL_MODULE has in the port's C++ with --module");
    if (!read_description() || !check_support())
      return;
    std::optional<read::Port> port =
        read::read_port({.path = path_,
                         .runtime_headers = runtime_headers,
                         .support_suffix = driver::kSupportSuffix,
                         .library_suffix = driver::kLibrarySuffix,
                         .description = stored_,
                         .support_for =
                             [&](const std::vector<SourceFile> &files) {
                               sources_ = files;
                               support_ = support_for(files, library_);
                               return print_support(support_);
                             }},
                        result_.diagnostics);
    for (const SourceFile &file : sources_)
      result_.files_read.push_back(file.path);
    if (port)
      derive(std::move(*port), module);
  }

private:
  [[nodiscard]] std::string beside(const char *suffix) const {
    return fs::path(path_).replace_extension().string() + suffix;
  }
  [[nodiscard]] std::string from_port(const std::string &path) const {
    return fs::path(path).lexically_relative(fs::path(path_).parent_path());
  }
  void fail(const std::string &message, const std::string &advice) {
    result_.diagnostics.error("damaged-port", {}, message, advice);
  }

  bool read_description() {
    const std::string path = beside(driver::kDescriptionSuffix);
    const std::string advice = "restore it, or translate the CUDA source again";
    const auto text = llvm::MemoryBuffer::getFile(path);
    if (!text) {
      fail("cannot read '" + path + "': " + text.getError().message(), advice);
      return false;
    }
    try {
      stored_ = module::from_json((*text)->getBuffer(), "");
    } catch (const module::FormatError &error) {
      fail("'" + path + "': " + error.what(), advice);
      return false;
    }
    if (!stored_.source_checksum.empty())
      fail("'" + path_ + "' is not from a port of version 3, and already holds its forms",
           "build it with cutocl_embed, or translate the CUDA source again");
    result_.files_read.push_back(path);
    return stored_.source_checksum.empty();
  }

  /// The forms take their support code from us, and would pass over an edit in silence.
  bool check_support() {
    const std::string path = beside(driver::kSupportSuffix);
    const auto text = llvm::MemoryBuffer::getFile(path);
    if (!text)
      return true;
    result_.files_read.push_back(path);
    if (!driver::was_changed({from_port(path), (*text)->getBuffer().str()}, stored_forms_))
      return true;
    fail("'" + path + "' has been edited, and no form would show that",
         "give the changed function a name of your own in the .cl file, and restore or delete this "
         "file");
    return false;
  }

  [[nodiscard]] bool has_option(std::string_view option) const {
    return llvm::is_contained(stored_.build_options, option);
  }

  /// Says what the host passes for each parameter that an edit may have changed.
  void complete_interface(ir::Function &kernel) const {
    ir::KernelInterface &interface = kernel.interface;
    interface.crosses_buffers = has_option(driver::kCrossesBuffers);
    for (const auto &[argument, variable] : llvm::zip_equal(interface.arguments, kernel.parameters))
      if (argument.kind <= module::ArgumentKind::Pointer &&
          interface.parameters[argument.parameter].type.empty())
        interface.parameters[argument.parameter] = passes::describe_parameter(*variable);
    passes::mark_aligned_arguments(kernel);
  }

  void derive(read::Port port, const std::string &module) {
    for (ir::Function *kernel : ir::kernels(port.module))
      complete_interface(*kernel);
    const emit::Outline written = emit::make_outline(port.module, library_, Style::Plain);
    const std::optional<driver::DeviceCode> code =
        driver::generate_again(std::move(port.module), stored_.name,
                               {.contract = port.contracts,
                                .flush_denormals = has_option(driver::kFlushesDenormals),
                                .precise_division = has_option(driver::kRoundsDivision),
                                .precise_sqrt = has_option(driver::kRoundsDivision),
                                .relocatable = true,
                                .verify = true},
                               result_.diagnostics);
    if (!code)
      return;
    module::Description plain = code->description;
    plain.variables = stored_.variables;
    for (const auto &[kernel, arguments] : llvm::zip_equal(plain.kernels, port.arguments))
      kernel.arguments = arguments;
    driver::keep_plain_facts(plain, code->plain_facts, written.kernel_extensions);
    result_.files = {{beside(driver::kDescriptionSuffix), driver::description_file(plain)}};
    support_.aliasing.scalars = written.aliasing.scalars;
    if (const std::string support = print_support(support_); !support.empty())
      result_.files.push_back({beside(driver::kSupportSuffix), driver::support_file(support)});

    std::vector<GeneratedFile> origins;
    for (const SourceFile &file : sources_)
      origins.push_back({from_port(file.path), file.text});
    for (const GeneratedFile &file : result_.files)
      origins.push_back({from_port(file.path), file.text});
    result_.forms = driver::forms_file(module, *code, origins);
    result_.files.push_back({beside(driver::kFormsSuffix), result_.forms});
  }

  const std::string path_;
  Derivation &result_;
  emit::SupportLibrary library_;
  std::string stored_forms_;
  module::Description stored_;
  std::vector<SourceFile> sources_;  // all but the support code
  emit::Outline support_;
};

}  // namespace

Derivation derive_forms(const std::string &kernels_path, const std::string &module,
                        const std::string &runtime_headers) {
  Derivation result;
  driver::run_guarded(kernels_path, result,
                      [&] { Deriver(kernels_path, result).run(module, runtime_headers); });
  return result;
}

}  // namespace cutocl
