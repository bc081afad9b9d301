// Every option of nvcc 13.0, and those of older versions that builds still pass. Each is honoured,
// refused with a reason, or has no bearing on what a program computes.
#include "tools/nvcc/option_table.h"

#include "tools/support/failure.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::tools::nvcc {
namespace {

using Text = const std::string &;

void expect_one_of(Text value, std::initializer_list<llvm::StringRef> choices) {
  if (!llvm::is_contained(choices, value))
    throw UsageError("expected one of " + llvm::join(choices, ", "));
}

bool truth(Text value) {
  expect_one_of(value, {"true", "false", "1", "0"});
  return value == "true" || value == "1";
}

template <Goal kGoal> void aim(Draft &draft, Text) { draft.goal = std::max(draft.goal, kGoal); }
template <auto kField, bool kTo = true> void set(Draft &draft, Text) { draft.*kField = kTo; }
template <auto kField> void store(Draft &draft, Text value) { draft.*kField = value; }
template <auto kField> void decide(Draft &draft, Text value) { draft.*kField = truth(value); }
template <auto kField> void add(Draft &draft, Text value) { (draft.*kField).push_back(value); }

template <bool kWithCompile, bool kSystemHeaders> void list_dependencies(Draft &draft, Text) {
  draft.dependencies.system_headers = kSystemHeaders;
  draft.dependencies.with_compile = kWithCompile;
  if (!kWithCompile)
    aim<Goal::Dependencies>(draft, {});
}

template <bool kRelocatable> void compile_device(Draft &draft, Text) {
  aim<Goal::Compile>(draft, {});
  draft.parse.relocatable = kRelocatable;
}

void preprocess(Draft &draft, const char *flag, Text value) {
  append(draft.parse.preprocessor, {flag, value});
}

void choose_language(Draft &draft, Text value) {
  expect_one_of(value, {"c", "c++", "cu"});
  draft.language = value == "cu" ? Language::Cuda : value == "c" ? Language::C : Language::Cxx;
}

void choose_standard(Draft &draft, Text value) {
  expect_one_of(value, {"c++03", "c++11", "c++14", "c++17", "c++20"});
  // Our headers need C++11, which keeps the meaning of C++03 programs.
  draft.parse.standard = value == "c++03" ? "c++11" : value;
  draft.has_standard = true;
}

/// sm_90, compute_100a and so on, old or new.
void add_architecture(Draft &draft, Text value) {
  if (value == "native" || value == "all" || value == "all-major")
    return;
  llvm::StringRef rest = llvm::StringRef(value).trim('"');
  unsigned number = 0;
  const bool named =
      rest.consume_front("sm_") || rest.consume_front("compute_") || rest.consume_front("lto_");
  if (!named || rest.consumeInteger(10, number) || number < 10 || number > 999 ||
      !(rest.empty() || rest == "a" || rest == "f"))
    throw UsageError("expected sm_NN, compute_NN, native, all or all-major");
  draft.architectures.push_back(number * 10);
}

/// arch=compute_80,code=sm_80: only the first part sets __CUDA_ARCH__.
void add_code_specification(Draft &draft, Text value) {
  const std::size_t start = value.find("arch=");
  if (start == std::string::npos)
    throw UsageError("expected arch=compute_NN,code=...");
  add_architecture(draft, llvm::StringRef(value).substr(start + 5).split(',').first.str());
}

void allow_extended_lambdas(Draft &draft, Text) {
  preprocess(draft, "-D", "__CUDACC_EXTENDED_LAMBDA__");
}

void choose_default_stream(Draft &draft, Text value) {
  expect_one_of(value, {"legacy", "null", "per-thread"});
  if (value == "per-thread")
    preprocess(draft, "-D", "CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
}

void choose_runtime(Draft &draft, Text value) {
  expect_one_of(value, {"none", "shared", "static"});
  draft.links_runtime = value != "none";
}

void optimize(Draft &draft, Text level) {
  if (level.empty() || !llvm::all_of(level, llvm::isDigit))
    expect_one_of(level, {"0", "1", "2", "3", "s", "g", "z", "fast"});
  draft.host_flags.push_back("-O" + level);
}

void make_warnings_errors(Draft &draft, Text kind) {
  if (kind == "all-warnings")
    draft.warnings_are_errors = true;
  else if (kind == "reorder" || kind == "deprecated-declarations")
    draft.host_flags.push_back("-Werror=" + kind);
}

/// Of the PTX assembler's options, only this one changes results.
void assembler_option(Draft &draft, Text option) {
  llvm::StringRef rest = llvm::StringRef(option).ltrim('-');
  if (rest.consume_front("fmad="))
    draft.contract = truth(rest.str());
  else if (rest == "fmad")
    throw UsageError("pass -fmad=true or -fmad=false to the compiler itself");
}

void keep(Draft &draft, Text) { draft.keep_folder = draft.keep_folder.value_or("."); }

constexpr std::string_view kNoMachineCode =
    "cutocl makes OpenCL C, not NVIDIA's code; 'cutocl translate --kernels-only' prints it";
constexpr std::string_view kNoPartialLink = "gather the objects with -lib instead";
constexpr std::string_view kNoLinkerScripts = "cutocl's objects need no linker script";

using enum Takes;

constexpr Option kOptions[] = {
    // What to make.
    {"link", "link", Nothing, aim<Goal::Link>},
    {"run", "run", Nothing, aim<Goal::Run>},
    {"compile", "c", Nothing, aim<Goal::Compile>},
    {"device-c", "dc", Nothing, compile_device<true>},
    {"device-w", "dw", Nothing, compile_device<false>},
    {"device-link", "dlink", Nothing, aim<Goal::DeviceLink>},
    {"lib", "lib", Nothing, aim<Goal::Archive>},
    {"shared", "shared", Nothing, set<&Draft::shared>},
    {"cubin", "cubin", Nothing, aim<Goal::Cubin>},
    {"fatbin", "fatbin", Nothing, aim<Goal::Fatbin>},
    {"ptx", "ptx", Nothing, aim<Goal::Ptx>},
    {"cuda", "cuda", Nothing, aim<Goal::HostSource>},
    {"preprocess", "E", Nothing, aim<Goal::Preprocess>},
    {"help", "h", Nothing, aim<Goal::Help>},
    {"version", "V", Nothing, aim<Goal::Version>},
    {"list-gpu-arch", "arch-ls", Nothing, aim<Goal::ListArchitectures>},
    {"list-gpu-code", "code-ls", Nothing, aim<Goal::ListCodes>},
    {"output-file", "o", Value, store<&Draft::output>},
    {"output-directory", "odir", Value, store<&Draft::output_folder>},
    {"options-file", "optf", Paths, add<&Draft::option_files>},

    // Dependency files.
    {"generate-dependencies", "M", Nothing, list_dependencies<false, true>},
    {"generate-nonsystem-dependencies", "MM", Nothing, list_dependencies<false, false>},
    {"generate-dependencies-with-compile", "MD", Nothing, list_dependencies<true, true>},
    {"generate-nonsystem-dependencies-with-compile", "MMD", Nothing,
     list_dependencies<true, false>},
    {"generate-dependency-targets", "MP", Nothing,
     [](Draft &d, Text) { d.dependencies.phony_targets = true; }},
    {"dependency-output", "MF", Value, [](Draft &d, Text v) { d.dependencies.file = v; }},
    {"dependency-target-name", "MT", Value, [](Draft &d, Text v) { d.dependencies.target = v; }},

    // The language.
    {"x", "x", Value, choose_language},
    {"std", "std", Value, choose_standard},
    {"define-macro", "D", List, [](Draft &d, Text v) { preprocess(d, "-D", v); }},
    {"undefine-macro", "U", List, [](Draft &d, Text v) { preprocess(d, "-U", v); }},
    {"include-path", "I", Paths, [](Draft &d, Text v) { preprocess(d, "-I", v); }},
    {"system-include", "isystem", Paths, [](Draft &d, Text v) { preprocess(d, "-isystem", v); }},
    {"pre-include", "include", Paths, [](Draft &d, Text v) { preprocess(d, "-include", v); }},
    {"ftemplate-depth", "ftemplate-depth", Value,
     [](Draft &d, Text v) { d.host_flags.push_back("-ftemplate-depth=" + v); }},
    {"extended-lambda", "extended-lambda", Nothing, allow_extended_lambdas},
    {"expt-extended-lambda", "expt-extended-lambda", Nothing, allow_extended_lambdas},
    {"expt-relaxed-constexpr", "expt-relaxed-constexpr", Nothing,
     [](Draft &d, Text) { preprocess(d, "-D", "__CUDACC_RELAXED_CONSTEXPR__"); }},
    {"default-stream", "default-stream", Value, choose_default_stream},
    {"machine", "m", Value, [](Draft &, Text v) { expect_one_of(v, {"64"}); }},

    // Device code.
    {"gpu-architecture", "arch", Value, add_architecture},
    {"generate-code", "gencode", Value, add_code_specification},
    {"relocatable-device-code", "rdc", Value,
     [](Draft &d, Text v) { d.parse.relocatable = truth(v); }},
    {"no-device-link", "nodlink", Nothing, set<&Draft::links_device_code, false>},
    {"use_fast_math", "use_fast_math", Nothing, [](Draft &d, Text) { d.parse.fast_math = true; }},
    {"device-debug", "G", Nothing, [](Draft &d, Text) { preprocess(d, "-D", "__CUDACC_DEBUG__"); }},
    {"fmad", "fmad", Value, decide<&Draft::contract>},
    {"ftz", "ftz", Value, decide<&Draft::flush_denormals>},
    {"prec-div", "prec-div", Value, decide<&Draft::precise_division>},
    {"prec-sqrt", "prec-sqrt", Value, decide<&Draft::precise_sqrt>},
    {"ptxas-options", "Xptxas", Words, assembler_option},

    // The host's tools.
    {"compiler-bindir", "ccbin", Value, store<&Draft::host_compiler>},
    {"compiler-options", "Xcompiler", Words, add<&Draft::host_flags>},
    {"optimize", "O", Value, optimize},
    {"debug", "g", Nothing, [](Draft &d, Text) { d.host_flags.emplace_back("-g"); }},
    {"no-exceptions", "noeh", Nothing,
     [](Draft &d, Text) { d.host_flags.emplace_back("-fno-exceptions"); }},
    {"profile", "pg", Nothing, [](Draft &d, Text) { d.host_flags.emplace_back("-pg"); }},
    {"linker-options", "Xlinker", Words,
     [](Draft &d, Text v) { append(d.linker_flags, {"-Xlinker", v}); }},
    {"library", "l", List, add<&Draft::libraries>},
    {"library-path", "L", Paths, add<&Draft::library_folders>},
    {"cudart", "cudart", Value, choose_runtime},
    {"archiver-binary", "arbin", Value, store<&Draft::archiver>},
    {"archive-options", "Xarchive", Words, add<&Draft::archiver_flags>},
    {"run-args", "run-args", List, add<&Draft::run_arguments>},
    {"forward-unknown-to-host-compiler", "forward-unknown-to-host-compiler", Nothing,
     set<&Draft::forwards_unknown>},
    {"forward-unknown-to-host-linker", "forward-unknown-to-host-linker", Nothing,
     set<&Draft::forwards_unknown>},
    {"forward-unknown-opts", "forward-unknown-opts", Nothing, set<&Draft::forwards_unknown>},

    // Messages and intermediate files.
    {"disable-warnings", "w", Nothing, set<&Draft::warnings, false>},
    {"Werror", "Werror", List, make_warnings_errors},
    {"Wreorder", "Wreorder", Nothing,
     [](Draft &d, Text) { d.host_flags.emplace_back("-Wreorder"); }},
    {"Wno-deprecated-declarations", "Wno-deprecated-declarations", Nothing,
     [](Draft &d, Text) { d.host_flags.emplace_back("-Wno-deprecated-declarations"); }},
    {"verbose", "v", Nothing, set<&Draft::verbose>},
    {"dryrun", "dryrun", Nothing, set<&Draft::dry_run>},
    {"keep", "keep", Nothing, keep},
    {"save-temps", "save-temps", Nothing, keep},
    {"keep-dir", "keep-dir", Value, store<&Draft::keep_folder>},
    {"force", "force", Nothing, set<&Draft::overwrites>},  // cutocl's own

    // No effect: they tune or describe NVIDIA's tools, or only restrict what is accepted.
    {"allow-unsupported-compiler", "allow-unsupported-compiler"},
    {"brief-diagnostics", "brief-diag", Value},
    {"cicc-options", "Xcicc", Value},
    {"compress-mode", "compress-mode", Value},
    {"cudadevrt", "cudadevrt", Value},
    {"cudafe-options", "Xcudafe", Value},
    {"dependency-drive-prefix", "ddp", Value},
    {"device-entity-has-hidden-visibility", "device-entity-has-hidden-visibility", Value},
    {"device-stack-protector", "device-stack-protector", Value},
    {"diag-error", "diag-error", List},
    {"diag-suppress", "diag-suppress", List},
    {"diag-warn", "diag-warn", List},
    {"display-error-number", "err-no"},
    {"dlink-time-opt", "dlto"},
    {"dont-use-profile", "noprof"},
    {"dopt", "dopt", Value},
    {"drive-prefix", "dp", Value},
    {"entries", "e", List},
    {"extensible-whole-program", "ewp"},
    {"extra-device-vectorization", "extra-device-vectorization"},
    {"fatbin-options", "Xfatbin", Value},
    {"force-cl-env-setup", "force-cl-env-setup"},
    {"frandom-seed", "frandom-seed", Value},
    {"ftemplate-backtrace-limit", "ftemplate-backtrace-limit", Value},
    {"gen-opt-lto", "gen-opt-lto"},
    {"generate-line-info", "lineinfo"},
    {"gpu-code", "code", List},
    {"input-drive-prefix", "idp", Value},
    {"jobserver", "jobserver"},
    {"jump-table-density", "jtd", Value},
    {"keep-device-functions", "keep-device-functions"},
    {"libdevice-directory", "ldir", Value},
    {"lto", "lto"},
    {"m64", "m64"},
    {"maxrregcount", "maxrregcount", Value},
    {"no-compress", "no-compress"},
    {"no-display-error-number", "no-err-no"},
    {"no-host-device-initializer-list", "nohdinitlist"},
    {"no-host-device-move-forward", "nohdmoveforward"},
    {"nvlink-options", "Xnvlink", Value},
    {"objdir-as-tempdir", "objtemp"},
    {"Ofast-compile", "Ofc", Value},
    {"opencc-options", "Xopencc", Value},
    {"optimization-info", "opt-info", List},
    {"resource-usage", "res-usage"},
    {"restrict", "restrict"},
    {"source-in-ptx", "src-in-ptx"},
    {"split-compile", "split-compile", Value},
    {"split-compile-extended", "split-compile-extended", Value},
    {"static-global-template-stub", "static-global-template-stub", Value},
    {"threads", "t", Value},
    {"use-local-env", "use-local-env"},
    {"Wdefault-stream-launch", "Wdefault-stream-launch"},
    {"Wext-lambda-captures-this", "Wext-lambda-captures-this"},
    {"Wmissing-launch-bounds", "Wmissing-launch-bounds"},
    {"Wno-deprecated-gpu-targets", "Wno-deprecated-gpu-targets"},

    // Refused.
    {"optix-ir", "optix-ir", Nothing, nullptr, kNoMachineCode},
    {"ltoir", "ltoir", Nothing, nullptr, kNoMachineCode},
    {"relocatable-ptx", "reloc-ptx", Nothing, nullptr, kNoMachineCode},
    {"compile-as-tools-patch", "astoolspatch", Nothing, nullptr, kNoMachineCode},
    {"host-linker-script", "hls", Value, nullptr, kNoLinkerScripts},
    {"augment-host-linker-script", "aug-hls", Nothing, nullptr, kNoLinkerScripts},
    {"relocatable-link", "r", Nothing, nullptr, kNoPartialLink},
    {"host-relocatable-link", "host-relocatable-link", Nothing, nullptr, kNoPartialLink},
    {"qpp-config", "qpp-config", Value, nullptr, "cutocl does not cross-compile"},
    {"device-emulation", "deviceemu", Nothing, nullptr,
     "choose an OpenCL device for the CPU with CUTOCL_DEVICE"},
    {"sanitize", "sanitize", Value, nullptr, "'cutocl check' finds bad accesses and races"},
    {"fdevice-syntax-only", "fdevice-syntax-only", Nothing, nullptr,
     "'cutocl report' checks sources without building them"},
    {"clean-targets", "clean", Nothing, nullptr, "remove the files with rm"},
    {"time", "time", Value, nullptr, "cutocl does not time its phases"},
    {"fdevice-time-trace", "fdevice-time-trace", Value, nullptr, "cutocl does not time its phases"},
    {"target-directory", "target-dir", Value, nullptr, "cutocl does not cross-compile"},
    {"no-align-double", "no-align-double", Nothing, nullptr,
     "it is for 32-bit programs, which cutocl does not make"},
};

}  // namespace

std::span<const Option> option_table() { return kOptions; }

}  // namespace cutocl::tools::nvcc
