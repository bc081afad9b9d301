#include "tools/nvcc/command_line.h"

#include "tools/nvcc/option_table.h"
#include "tools/support/failure.h"
#include "tools/support/files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/StringSaver.h>

#include <cstring>
#include <deque>
#include <utility>

namespace cutocl::tools::nvcc {
namespace {

constexpr unsigned kMostOptionFiles = 1000;
constexpr const char *kCompilerMacros[] = {"__NVCC__", "__CUDACC_VER_MAJOR__=13",
                                           "__CUDACC_VER_MINOR__=0", "__CUDACC_VER_BUILD__=88"};

/// Cuts at the commas that are not escaped and not inside quotes or parentheses.
Command split_list(const std::string &text) {
  Command items(1);
  bool quoted = false;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    quoted ^= c == '"';
    if (!quoted)
      depth += c == '(' ? 1 : c == ')' ? -1 : 0;
    if (c == '\\' && text[i + 1] == ',')
      items.back() += text[++i];
    else if (c == ',' && !quoted && depth <= 0)
      items.emplace_back();
    else
      items.back() += c;
  }
  std::erase(items, "");
  return items;
}

/// Builds write -Xcompiler=-Wall,-Wl,-rpath,DIR and the like: what follows -Wl belongs to it.
Command split_forwarded(const std::string &text) {
  Command words;
  bool to_linker = false;
  for (const std::string &item : split_list(text)) {
    for (const std::string &word : split_words(item)) {
      if (word != "-Wl")
        words.push_back(to_linker ? "-Wl," + word : word);
      to_linker = word == "-Wl" || (to_linker && !llvm::StringRef(item).contains(' '));
    }
  }
  return words;
}

struct Match {
  const Option *option = nullptr;
  std::optional<std::string> value;
};

Match find_option(llvm::StringRef word) {
  const bool is_long = word.consume_front("--");
  if (!is_long)
    word = word.drop_front();
  const auto [name, value] = word.split('=');
  for (const Option &option : option_table())
    if (name == llvm::StringRef(is_long ? option.long_name : option.short_name))
      return {&option, name == word ? std::nullopt : std::optional(value.str())};
  // -Idir, -O3, -m64; but -march=native and -export-dynamic are the host compiler's.
  const bool is_number = llvm::all_of(word.substr(1), llvm::isDigit);
  for (const Option &option : option_table()) {
    const llvm::StringRef letter = option.short_name;
    if (!is_long && letter.size() == 1 && option.takes != Takes::Nothing &&
        word.starts_with(letter) && (is_number || !llvm::StringRef("emt").contains(letter)))
      return {&option, word.drop_front().str()};
  }
  return {};
}

class Reader {
public:
  /// Relative paths start from `folder`, unless that is empty.
  Reader(Draft &draft, const Command &arguments, std::string folder)
      : words_(arguments.begin(), arguments.end()), folder_(std::move(folder)), draft_(draft) {}

  void read() {
    while (!words_.empty()) {
      const std::string word = next();
      if (word.starts_with('@'))
        draft_.option_files.push_back(word.substr(1));
      else if (word.size() > 1 && word.front() == '-')
        read_option(word);
      else if (!word.empty())
        draft_.inputs.push_back({resolve(word)});
      expand_option_files();
    }
    if (!unknown_.empty() && !draft_.forwards_unknown)
      throw UsageError("unknown option '" + unknown_ +
                       "'; if it is for the host compiler, put -Xcompiler before it");
  }

private:
  std::string next() {
    std::string word = std::move(words_.front());
    words_.pop_front();
    return word;
  }

  [[nodiscard]] std::string resolve(const std::string &path) const {
    return folder_.empty() ? path : absolute(path, folder_);
  }

  void read_option(const std::string &word) {
    auto [option, value] = find_option(word);
    if (!option || (option->takes == Takes::Nothing && value)) {
      unknown_ = unknown_.empty() ? word : unknown_;
      draft_.host_flags.push_back(word);
      return;
    }
    if (!option->refusal.empty())
      throw UsageError("'" + word + "' is not supported: " + std::string(option->refusal));
    if (option->takes != Takes::Nothing && !value) {
      if (words_.empty())
        throw UsageError("'" + word + "' needs a value");
      value = next();
    }
    if (option->handler)
      for (const std::string &item : items(option->takes, value.value_or("")))
        apply(*option, item);
  }

  [[nodiscard]] Command items(Takes takes, const std::string &value) const {
    if (takes == Takes::List)
      return split_list(value);
    if (takes == Takes::Words)
      return split_forwarded(value);
    if (takes != Takes::Paths)
      return {value};
    Command paths = exists(resolve(value)) ? Command{value} : split_list(value);
    for (std::string &path : paths)
      if (exists(resolve(path)))
        path = resolve(path);
    return paths;
  }

  void apply(const Option &option, const std::string &value) {
    try {
      option.handler(draft_, value);
    } catch (const UsageError &error) {
      throw UsageError("'" + value + "' is no value for -" + std::string(option.short_name) + ": " +
                       error.what());
    }
  }

  void expand_option_files() {
    const Command files = std::exchange(draft_.option_files, {});
    for (const std::string &file : llvm::reverse(files)) {
      if (++files_read_ > kMostOptionFiles)
        throw UsageError("the options file '" + file + "' includes itself");
      const std::string path = resolve(file);
      const Command words = split_words(draft_.option_texts[path] = read_file(path));
      words_.insert(words_.begin(), words.begin(), words.end());
    }
  }

  std::deque<std::string> words_;
  std::string folder_;
  Draft &draft_;
  std::string unknown_;  // the first option that is not nvcc's
  unsigned files_read_ = 0;
};

std::optional<Language> language_by_name(const std::string &path) {
  if (llvm::StringRef(file_name(path)).contains(".so."))
    return Language::Object;
  return llvm::StringSwitch<std::optional<Language>>(extension(path))
      .Case(".cu", Language::Cuda)
      .Cases(".cpp", ".cc", ".cxx", ".c++", ".C", ".ii", Language::Cxx)
      .Case(".c", Language::C)
      .Cases(".o", ".obj", ".a", ".lib", ".so", ".lo", ".cu_o", Language::Object)
      .Default(std::nullopt);
}

/// Of several, the one that a device of the capability that the runtime reports would run.
unsigned choose_architecture(std::vector<unsigned> given) {
  const unsigned reported = ParseOptions().architecture;
  if (given.empty())
    return reported;
  llvm::sort(given);
  const auto newer = llvm::upper_bound(given, reported);
  return newer == given.begin() ? *newer : *std::prev(newer);
}

/// The host compiler's options that change what source text means must reach both parses.
void share_host_flags(Draft &draft) {
  constexpr llvm::StringLiteral kWithValue[] = {"-D",       "-U",       "-I",
                                                "-isystem", "-include", "-iquote"};
  constexpr llvm::StringLiteral kDialect[] = {"-funsigned-char", "-fsigned-char", "-fshort-enums",
                                              "-fshort-wchar",   "-fpack-struct", "-fwrapv",
                                              "-ftemplate-depth"};
  const Command flags = std::exchange(draft.host_flags, {});
  for (auto flag = flags.begin(); flag != flags.end(); ++flag) {
    const llvm::StringRef text = *flag;
    const auto starts = [&](llvm::StringRef prefix) { return text.starts_with(prefix); };
    const auto *const name = llvm::find_if(kWithValue, starts);
    if (name != std::end(kWithValue) && text != *name)
      append(draft.parse.preprocessor, {name->str(), text.substr(name->size()).str()});
    else if (name != std::end(kWithValue) && flag + 1 != flags.end())
      append(draft.parse.preprocessor, {name->str(), *++flag});
    else if (llvm::any_of(kDialect, starts))
      draft.parse.preprocessor.push_back(*flag);
    else
      draft.host_flags.push_back(*flag);
    if (starts("-std=c++") || starts("-std=gnu++"))
      draft.parse.standard = text.split('=').second;
  }
}

Request settle(Draft &draft) {
  for (Input &input : draft.inputs) {
    const std::optional<Language> by_name = language_by_name(input.path);
    input.language = by_name == Language::Object
                         ? Language::Object
                         : draft.language.value_or(by_name.value_or(Language::Unknown));
  }
  share_host_flags(draft);
  for (const char *macro : kCompilerMacros)
    append(draft.parse.preprocessor, {"-D", macro});
  if (draft.parse.relocatable)
    append(draft.parse.preprocessor, {"-D", "__CUDACC_RDC__"});
  draft.parse.architecture = choose_architecture(draft.architectures);
  draft.code.relocatable = draft.parse.relocatable;
  const bool fast = draft.parse.fast_math;
  draft.code.contract = draft.contract.value_or(true);
  draft.code.flush_denormals = draft.flush_denormals.value_or(fast);
  draft.code.precise_division = draft.precise_division.value_or(!fast);
  draft.code.precise_sqrt = draft.precise_sqrt.value_or(!fast);
  return std::move(draft.request());
}

/// GCC's options that nvcc would read in another way, or refuse, go by way of -Xcompiler.
Command as_nvcc_arguments(const Command &arguments) {
  Command words;
  for (const std::string &word : arguments) {
    const llvm::StringRef text = word;
    if (text.starts_with("-isystem") && text != "-isystem")
      append(words, {"-isystem", text.substr(std::strlen("-isystem")).str()});
    else if (text.starts_with("-std=") || text.starts_with("-m") || text == "-O")
      append(words, {"-Xcompiler", word});
    else if (!text.starts_with("-W"))
      words.push_back(word);
  }
  return words;
}

std::string list_options(llvm::function_ref<bool(const Option &)> wanted) {
  constexpr std::size_t kWidth = 80;
  std::string text;
  std::string line = " ";
  for (const Option &option : llvm::make_filter_range(option_table(), wanted)) {
    std::string names = " -" + std::string(option.short_name);
    if (option.long_name != option.short_name)
      names += "|--" + std::string(option.long_name);
    if (line.size() + names.size() > kWidth)
      text += std::exchange(line, " ") + "\n";
    line += names;
  }
  return text + line + "\n";
}

}  // namespace

bool is_compiler_macro(const std::string &definition) {
  return llvm::is_contained(kCompilerMacros, definition);
}

Command split_words(const std::string &text) {
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver saver(memory);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(text, saver, words);
  return {words.begin(), words.end()};
}

Request read_command_line(const Command &arguments) {
  Draft draft;
  Reader(draft, arguments, "").read();
  return settle(draft);
}

Request read_recorded_command(const Command &arguments, bool is_nvcc, const std::string &folder,
                              const Command &more) {
  Draft draft;
  draft.forwards_unknown = true;
  Reader(draft, is_nvcc ? arguments : as_nvcc_arguments(arguments), folder).read();
  Reader(draft, more, absolute(".")).read();
  return settle(draft);
}

std::string describe_options() {
  return "Honoured as nvcc does:\n" +
         list_options([](const Option &option) { return option.handler != nullptr; }) +
         "\nAccepted, with no effect on what a program computes:\n" +
         list_options(
             [](const Option &option) { return !option.handler && option.refusal.empty(); }) +
         "\nRefused:\n" +
         list_options([](const Option &option) { return !option.refusal.empty(); });
}

}  // namespace cutocl::tools::nvcc
