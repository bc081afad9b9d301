#include "host/layout.h"

#include "host/embed.h"
#include "host/launches.h"
#include "host/patch.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <set>

namespace cutocl::host {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::string header_name(const std::string &path) {
  return path.find('"') == std::string::npos ? '"' + path + '"' : '<' + path + '>';
}

std::string joined(const fs::path &folder, const std::string &name) {
  return (folder / name).lexically_normal().string();
}

/// Which files have copies, and where. The others are included from where they are.
class Copies {
public:
  explicit Copies(const Code &code) : places(code.files.size()), code_(code) {}
  /// For a port, which holds only patches of libraries' headers.
  Copies(const Code &code, std::vector<std::string> include_folders)
      : places(code.files.size()), code_(code), include_folders_(std::move(include_folders)),
        are_libraries_patched_(true) {}

  /// Gives a place to each includer that could not otherwise reach a copy.
  void complete(const std::function<std::string(size_t)> &place) {
    for (bool has_grown = true; has_grown;) {
      has_grown = false;
      for (size_t i = places.size(); i-- > 0;)
        if (places[i].empty() && needs_copy(i)) {
          places[i] = place(i);
          has_grown = true;
        }
    }
  }

  /// Puts the copies of libraries' headers into the text of the first such copy that reads them.
  /// CUB alone would otherwise need a hundred files.
  void gather_libraries() {
    std::vector<bool> is_read(places.size());
    const auto read = [&](const auto &self, size_t index) -> void {
      for (const Include &include : code_.files[index].includes) {
        const size_t target = include.target;
        if (target <= index || is_read[target])
          continue;
        is_read[target] = true;
        if (is_library_copy(index) && is_library_copy(target)) {
          inlined_.insert(&include);
          holders_[target] = holder_of(index);
          places[target] = places[index];
        }
        self(self, target);
      }
    };
    for (const size_t forced : code_.forced)
      read(read, forced);
    read(read, 0);
  }

  /// Whether its text is a file of its own.
  [[nodiscard]] bool stands_alone(size_t index) const {
    return !places[index].empty() && holder_of(index) == index;
  }

  /// The files whose texts that one holds.
  [[nodiscard]] std::vector<std::string> originals_of(size_t index) const {
    std::vector<std::string> paths;
    for (size_t i = 0; i < places.size(); ++i)
      if (holder_of(i) == index && !llvm::is_contained(paths, code_.files[i].absolute_path))
        paths.push_back(code_.files[i].absolute_path);
    return paths;
  }

  [[nodiscard]] std::string text(size_t index) const {
    const File &file = code_.files[index];
    std::vector<frontend::Replacement> edits = file.edits;
    for (const Include &include : file.includes)
      if (is_patched(index) && holder_of(include.target) == holder_of(index))
        edits.push_back(
            {static_cast<unsigned>(file.text.rfind('#', include.begin)), include.end,
             inlined_.contains(&include) ? without_mark(text(include.target)) + "\n" : ""});
      else if (const std::optional<unsigned> suffix = lost_next(file, include))
        edits.push_back({*suffix, include.end, " " + name_from(index, include.target)});
      else if (!still_resolves(index, include))
        edits.push_back({include.begin, include.end, name_from(index, include.target)});
    return rewrite_launches(frontend::apply_replacements(file.text, std::move(edits)));
  }

  /// The whole of the unit's own source. `first_line` comes right before the user's text.
  [[nodiscard]] std::string source(std::string preamble, const std::string &first_line) const {
    if (std::ranges::any_of(code_.files, [](const File &file) {
          return file.absolute_path.ends_with("/thrust/detail/type_traits.h");
        }))
      preamble += "#include <cutocl/thrust.h>\n";
    for (const size_t forced : code_.forced)
      preamble += "#include " + name_from(0, forced) + "\n";
    std::string result = preamble + first_line + without_mark(text(0));
    if (!result.ends_with('\n'))
      result += '\n';
    return code_.registrations.empty() ? result : result + "\n" + code_.registrations;
  }

  static std::string without_mark(const std::string &text) {
    return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
  }

  std::vector<std::string> places;  // empty for a file without a copy

private:
  [[nodiscard]] bool is_library_copy(size_t index) const {
    return code_.files[index].is_library && !places[index].empty();
  }

  [[nodiscard]] bool is_patched(size_t index) const {
    return are_libraries_patched_ && is_library_copy(index);
  }

  [[nodiscard]] size_t holder_of(size_t index) const {
    const auto found = holders_.find(index);
    return found != holders_.end() ? found->second : index;
  }

  /// Where "_next" starts in an #include_next whose copy lies in no include folder to go on from.
  [[nodiscard]] std::optional<unsigned> lost_next(const File &file, const Include &include) const {
    llvm::StringRef before = llvm::StringRef(file.text).take_front(include.begin).rtrim();
    if ((!include_folders_.empty() && !file.is_builtin) || !before.consume_back("_next"))
      return std::nullopt;
    return before.size();
  }

  [[nodiscard]] bool needs_copy(size_t index) const {
    const File &file = code_.files[index];
    const auto is_lost = [&](const Include &include) {
      return (!file.is_builtin || code_.files[include.target].is_system) &&
             !still_resolves(index, include);
    };
    return (file.is_changed && !file.is_builtin) || std::ranges::any_of(file.includes, is_lost);
  }

  [[nodiscard]] bool still_resolves(size_t includer, const Include &include) const {
    const std::string &place = places[include.target];
    const auto beside = [&](const std::string &file) {
      return include.is_quoted ? joined(fs::path(file).parent_path(), include.name) : "";
    };
    const bool was_beside =
        beside(code_.files[includer].absolute_path) == code_.files[include.target].absolute_path;
    if (place.empty())
      return places[includer].empty() || !was_beside;
    if (is_patched(includer) || is_patched(include.target))
      return false;
    if (places[includer].empty() ? was_beside : beside(places[includer]) == place)
      return !places[includer].empty();
    return std::ranges::any_of(include_folders_, [&](const std::string &folder) {
      return joined(folder, include.name) == place;
    });
  }

  [[nodiscard]] std::string name_from(size_t includer, size_t target) const {
    if (places[target].empty())
      return header_name(code_.files[target].absolute_path);
    // The build makes a patched header in a folder of its own, and searches that and the port.
    if (is_patched(includer) || is_patched(target))
      return header_name(places[target]);
    return header_name(
        fs::path(places[target]).lexically_relative(fs::path(places[includer]).parent_path()));
  }

  const Code &code_;
  std::vector<std::string> include_folders_;
  bool are_libraries_patched_ = false;
  std::map<size_t, size_t> holders_;  // for each gathered copy, the one whose file has its text
  std::set<const Include *> inlined_;
};

constexpr std::string_view kSystemHeader = "#pragma GCC system_header\n";

std::string line_directive(const File &file) {
  return std::string(file.is_system ? kSystemHeader : "") + "#line 1 " + string_literal(file.path) +
         "\n";
}

}  // namespace

std::string preamble(const std::string &module, const ParseOptions &options) {
  std::string text;
  if (options.architecture != ParseOptions().architecture)
    text = "#ifndef __CUDA_ARCH_LIST__\n#define __CUDA_ARCH_LIST__ " +
           std::to_string(options.architecture) + "\n#endif\n";
  return text + "#include <cutocl/prelude.h>\nCUTOCL_MODULE(3, " + module + ");\n";
}

std::vector<GeneratedFile> lay_out_for_compiler(const Code &code, const std::string &preamble) {
  Copies copies(code);
  copies.places[0] = "cutocl_unit.cpp";
  copies.complete([](size_t index) { return "cutocl_header_" + std::to_string(index) + ".h"; });
  std::vector<GeneratedFile> files{
      {copies.places[0],
       copies.source(code.definitions + preamble, line_directive(code.files[0]))}};
  for (size_t i = 1; i < code.files.size(); ++i)
    if (!copies.places[i].empty())
      files.push_back(
          {copies.places[i], line_directive(code.files[i]) + Copies::without_mark(copies.text(i))});
  return files;
}

std::string place_in_port(const std::string &root, const std::string &path) {
  const fs::path relative = fs::path(path).lexically_normal().lexically_relative(root);
  fs::path inside;
  for (const fs::path &part : relative)
    if (part != ".." && !part.empty())
      inside /= part;
  return *relative.begin() == ".." ? (inside.empty() ? "external" : "external" / inside) : inside;
}

void lay_out_for_port(const Code &code, const std::string &preamble, PortedUnit &unit,
                      const std::string &root, PortFiles &files) {
  const auto natural_place = [&](size_t i) {
    const File &file = code.files[i];
    return file.is_library ? joined("patched", fs::path(file.absolute_path).filename())
                           : place_in_port(root, file.absolute_path);
  };
  Copies copies(code, unit.include_folders);
  copies.places[0] = unit.host_path;
  for (size_t i = 1; i < code.files.size(); ++i)
    if (!code.files[i].is_library)
      copies.places[i] = natural_place(i);

  // A second copy changes the text of its includers, which may then need their own.
  std::vector<unsigned> moves(code.files.size());
  PortFiles added;
  for (bool has_moved = true; has_moved;) {
    has_moved = false;
    copies.complete(natural_place);
    copies.gather_libraries();
    unit.patches.clear();
    added = {{unit.host_path, copies.source(code.definitions + preamble, "\n")}};
    for (size_t i = 1; i < code.files.size(); ++i) {
      if (!copies.stands_alone(i))
        continue;
      std::string text = copies.text(i);
      std::string path = copies.places[i];
      if (code.files[i].is_library) {
        text = make_patch(std::string(kSystemHeader) + Copies::without_mark(text),
                          copies.originals_of(i));
        unit.patches.push_back(path += ".cmake");
      }
      const auto earlier = files.find(path);
      if ((earlier == files.end() || earlier->second == text) &&
          added.emplace(path, text).first->second == text)
        continue;
      fs::path place = natural_place(i);
      const std::string number = ++moves[i] > 1 ? "." + std::to_string(moves[i]) : "";
      copies.places[i] = place.replace_extension(unit.name + number + place.extension().string());
      has_moved = true;
    }
  }
  files.merge(added);
}

}  // namespace cutocl::host
