#include "emit/author_first.h"

#include "emit/dead_arms.h"
#include "emit/offsets.h"
#include "emit/preamble.h"
#include "emit/references.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cutocl::emit {
namespace {

const Chunk *chunk_of(const Item &item) {
  const auto *chunk = std::get_if<const Chunk *>(&item.definition);
  return chunk != nullptr ? *chunk : nullptr;
}

llvm::StringRef without_comment(const Chunk &chunk) {
  llvm::StringRef text = chunk.text;
  while (text.starts_with("//"))
    text = text.split('\n').second;
  return text;
}

/// Empty unless the chunk is one function, which no #if encloses.
std::string prototype_of(const Chunk &chunk) {
  const llvm::StringRef text = without_comment(chunk);
  if (chunk.names.size() != 1 || !text.starts_with("static ") || !text.ends_with("}\n"))
    return "";
  const llvm::StringRef head = text.split('{').first.rtrim();
  return head.ends_with(")") && !head.contains('#') ? head.str() + ";\n" : "";
}

/// What stands for an item where its definition can wait.
Item in_short(const Item &item) {
  const std::string prototype = chunk_of(item) != nullptr ? prototype_of(*chunk_of(item)) : "";
  return prototype.empty() ? as_declared(item) : Item{Lines{prototype}, item.guard};
}

/// Whether it redefines a word of OpenCL's, and so must precede every use of that.
bool acts_everywhere(const Item &item) {
  const Chunk *chunk = chunk_of(item);
  return chunk != nullptr && chunk->is_macro &&
         llvm::any_of(llvm::drop_begin(llvm::split(chunk->text, "#define ")),
                      [](llvm::StringRef rest) { return !is_support_name(rest); });
}

class Arranger {
public:
  explicit Arranger(const Printing &printing) : outline_(printing.outline), references_(printing) {
    std::vector<Item> first;
    for (const Item &item : outline_.items)
      if (owner_of(item) == Owner::Author || acts_everywhere(item))
        first.push_back(item);
    ahead_ = references_.reached_from(first, in_short);
  }

  std::vector<Item> run() {
    add_head();
    const size_t middle = items_.size();
    add_tail();
    if (items_.size() > middle)
      items_.insert(items_.begin() + static_cast<std::ptrdiff_t>(middle),
                    {Lines{"// The rest supports the code above.\n"}});
    return std::move(items_);
  }

private:
  template <class Test> void add_where(const Test &test) {
    llvm::copy_if(outline_.items, std::back_inserter(items_), test);
  }

  [[nodiscard]] bool is_defined_ahead(const Item &item) const {
    return owner_of(item) == Owner::Author ||
           (ahead_.contains(&item) && in_short(item).definition.index() == item.definition.index());
  }

  /// Also notes the wrappers that take the kernels' names.
  std::string renamings() {
    std::string macros;
    for (const Item &item : outline_.items)
      if (const ir::Function *kernel = function_of(item); kernel && can_be_wrapped(*kernel)) {
        macros += "#define " + kernel->name + " " + wrapped_name(*kernel) + "\n";
        wrappers_.push_back({OffsetWrapper{kernel}, item.guard & Guard::when(kOffsets)});
      }
    return macros.empty() ? "" : "#ifdef CUTOCL_OFFSETS\n" + macros + "#endif\n";
  }

  /// One paragraph, which a reader can pass over.
  void add_declarations() {
    std::string text;
    Guard open = Guard::always();
    const auto enter = [&](const Guard &guard) {
      if (guard != open)
        text += std::string(open.is_always() ? "" : "#endif\n") +
                (guard.is_always() ? "" : guard.directive() + "\n");
      open = guard;
    };
    for (const Item &item : outline_.items)
      if (const Chunk *chunk = chunk_of(item); chunk && ahead_.contains(&item)) {
        enter(item.guard);
        text += is_defined_ahead(item) ? without_dead_arms(without_comment(*chunk), item.guard)
                                       : prototype_of(*chunk);
      }
    enter(Guard::always());
    text += renamings();
    if (!text.empty())
      add_lines(items_, "// Declarations for the support code, which is at the end.\n" + text);
  }

  void add_head() {
    add_declarations();
    add_aliasing_types(items_, outline_);
    add_where([&](const Item &item) {
      return owner_of(item) != Owner::Support && !function_of(item) && is_defined_ahead(item);
    });
    for (const Item &item : outline_.items)
      if (function_of(item) && owner_of(item) == Owner::Library && ahead_.contains(&item))
        items_.push_back(as_declared(item));
    add_where(
        [](const Item &item) { return function_of(item) && owner_of(item) == Owner::Author; });
  }

  /// Support code was written without the macros that now precede it.
  void add_tail() {
    llvm::StringSet<> words;
    std::vector<Item> support, library;
    for (const Item &item : outline_.items)
      if (!is_defined_ahead(item))
        (owner_of(item) == Owner::Support ? support : library).push_back(item);
    for (const Item &item : support)
      for (const Mention &mention : chunk_of(item)->mentions)
        words.insert(mention.word);
    const bool has_code =
        !llvm::all_of(support, [](const Item &item) { return chunk_of(item)->is_macro; });
    std::string undefinitions = has_code ? without_aliasing(outline_) : "";
    std::vector<Item> again;
    for (const Item &item : outline_.items) {
      const bool is_macro = std::holds_alternative<ir::Constant *>(item.definition) ||
                            std::holds_alternative<Macro>(item.definition);
      if (is_macro && is_defined_ahead(item) && words.contains(names_defined_by(item).front())) {
        undefinitions += "#undef " + names_defined_by(item).front() + "\n";
        again.push_back(item);
      }
    }
    add_lines(items_, std::move(undefinitions));
    llvm::append_range(items_, support);
    add_lines(items_, has_code && !library.empty() ? with_aliasing(outline_) : "");
    llvm::append_range(items_, again);
    llvm::append_range(items_, library);
    llvm::append_range(items_, wrappers_);
  }

  static constexpr std::string_view kOffsets = "defined(CUTOCL_OFFSETS)";

  const Outline &outline_;
  const References references_;
  References::Items ahead_;  // what must be declared before the author's code
  std::vector<Item> items_, wrappers_;
};

}  // namespace

std::vector<Item> with_author_first(const Printing &printing) { return Arranger(printing).run(); }

}  // namespace cutocl::emit
