#include "driver/stored_forms.h"

#include "host/embed.h"
#include "module/packing.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SHA256.h>
#include <nlohmann/json.hpp>

namespace cutocl::driver {
namespace {

/// Less OpenCL C is not worth hiding from `strings`, or from the runtime's early start.
constexpr size_t kMostUnpackedBytes = size_t{1} << 19;

constexpr llvm::StringRef kFormsMark = "// cutocl forms 3 ";

std::string origin_line(const GeneratedFile &file) {
  return "// " + llvm::toHex(llvm::SHA256::hash(llvm::arrayRefFromStringRef(file.text)), true) +
         " " + file.path + "\n";
}

/// The parts that are not empty, with blank lines between them.
std::string paragraphs(std::vector<std::string> parts) {
  std::erase(parts, "");
  return llvm::join(parts, "\n");
}

/// A name that an #include can hold, and that every driver's compiler reads alike.
std::string header_stem(const std::string &stem) {
  std::string name = llvm::sys::path::filename(stem).str();
  std::ranges::replace_if(
      name, [](char c) { return llvm::StringRef("\"\\\n;[]").contains(c); }, '_');
  return name;
}

}  // namespace

std::string define_texts(const std::string &module, DeviceCode code) {
  std::vector<std::string> &derived = code.description.sources;
  size_t bytes = code.source.size();
  for (const std::string &text : derived)
    bytes += text.size();
  if (bytes > kMostUnpackedBytes) {
    std::vector<std::string> all = std::exchange(derived, std::vector<std::string>(derived.size()));
    all.insert(all.begin(), std::move(code.source));
    code.source = module::pack(all);
  }
  return host::define_module(module, code.source, module::to_json(code.description));
}

std::string forms_file(const std::string &module, const DeviceCode &code,
                       const std::vector<GeneratedFile> &origins) {
  std::string text = kFormsMark.str() + module + "\n";
  for (const GeneratedFile &file : origins)
    text += origin_line(file);
  return text + define_texts(module, code);
}

std::string module_of_forms(std::string_view forms) {
  llvm::StringRef line = llvm::StringRef(forms).split('\n').first.rtrim();
  return line.consume_front(kFormsMark) ? line.str() : "";
}

bool was_changed(const GeneratedFile &file, std::string_view forms) {
  // A checkout may have changed the ends of all lines.
  const auto plain = [](std::string text) {
    std::erase(text, '\r');
    return text;
  };
  const std::string list = plain(std::string(forms.substr(0, forms.find("\nextern") + 1)));
  return list.find(" " + file.path + "\n") != std::string::npos &&
         list.find(origin_line(file)) == std::string::npos &&
         list.find(origin_line({file.path, plain(file.text)})) == std::string::npos;
}

std::string description_file(const module::Description &description) {
  return nlohmann::ordered_json::parse(module::to_json(description)).dump(2) + "\n";
}

std::string support_file(const std::string &code) {
  return paragraphs(
      {"// cutocl's support code. 'cutocl derive' writes it anew, so do not edit it.\n", code});
}

std::vector<GeneratedFile> device_files(const std::string &stem, const std::string &module,
                                        const DeviceCode &code) {
  const PlainCode &plain = code.plain.value();
  const std::string own = llvm::sys::path::filename(stem).str();
  std::vector<GeneratedFile> files = {
      {own + ".cl"}, {own + kDescriptionSuffix, description_file(plain.description)}};
  const auto include = [&](const char *suffix, const std::string &text) -> std::string {
    files.push_back({header_stem(stem) + suffix, text});
    return "#include \"" + files.back().path + "\"\n";
  };
  const emit::PortTexts &texts = plain.texts;
  std::string support =
      texts.support.empty() ? "" : include(kSupportSuffix, support_file(texts.support));
  std::string library =
      texts.library.empty()
          ? ""
          : include(kLibrarySuffix,
                    paragraphs({"// What the kernels use of CUDA's headers and of libraries.\n",
                                texts.library}));
  if (texts.for_library.empty())
    support += std::exchange(library, "");
  files.front().text = paragraphs({texts.opening, support, texts.for_library, library, texts.rest});
  files.push_back({own + kFormsSuffix, forms_file(module, code, files)});
  for (GeneratedFile &file : files)
    file.path.insert(0, stem, 0, stem.size() - own.size());
  return files;
}

}  // namespace cutocl::driver
