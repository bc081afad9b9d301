#include "emit/namer.h"

#include "emit/reserved.h"
#include "ir/builtins.h"
#include "ir/rewriting.h"
#include "ir/walk.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <map>
#include <set>
#include <unordered_set>

namespace cutocl::emit {
namespace {

using llvm::StringRef;
using NameSet = llvm::StringSet<>;

// PoCL names a cache folder after each kernel.
constexpr size_t kLongestName = 96;
constexpr size_t kMostSuffixWords = 4;

/// The nearest identifier to the wish that is no keyword, type or macro of OpenCL's.
std::string legal(StringRef wish) {
  std::string name;
  bool has_gap = false;
  for (const char c : wish.take_front(kLongestName)) {
    const bool is_valid = llvm::isAlnum(c) || c == '_';
    if (is_valid && has_gap && !name.empty() && name.back() != '_')
      name += '_';
    if (is_valid)
      name += c;
    has_gap = !is_valid;
  }
  if (name.size() < 2 || name[1] == '_' || llvm::isUpper(name[1]))
    name = StringRef(name).ltrim('_').str();
  if (name.empty() || llvm::isDigit(name.front()))
    name.insert(0, "v");
  return is_reserved_word(name) || has_reserved_prefix(name) ? name + "_" : name;
}

/// One of C's name spaces, with nested scopes in which no name hides another.
class Names {
public:
  using Test = llvm::function_ref<bool(StringRef)>;

  /// `is_blocked` tells the names that something outside this name space rules out.
  std::string claim(const std::string &base, Test is_blocked) {
    unsigned &count = counts_[base];
    claims_.push_back({.base = base, .count_before = count});
    std::string name = base;
    const std::string stem = base.ends_with('_') ? base : base + "_";
    count = std::max(count, 1U);
    while (taken_.contains(name) || is_reserved_word(name) || is_blocked(name))
      name = stem + std::to_string(++count);
    taken_.insert(name);
    claims_.back().name = name;
    return name;
  }

  [[nodiscard]] bool contains(StringRef name) const { return taken_.contains(name); }
  [[nodiscard]] size_t open_scope() const { return claims_.size(); }

  void close_scope(size_t scope) {
    for (; claims_.size() > scope; claims_.pop_back()) {
      taken_.erase(claims_.back().name);
      counts_[claims_.back().base] = claims_.back().count_before;
    }
  }

  /// Lets each of two arms of an #if claim what the other does, since no compiler sees both.
  void alternate(llvm::function_ref<void()> first, llvm::function_ref<void()> second) {
    const size_t scope = open_scope();
    first();
    const std::vector<Claim> earlier(claims_.begin() + static_cast<std::ptrdiff_t>(scope),
                                     claims_.end());
    close_scope(scope);
    second();
    for (const Claim &claim : earlier)
      if (taken_.insert(claim.name).second)
        claims_.push_back({claim.base, claim.name, counts_[claim.base]});
  }

private:
  struct Claim {
    std::string base;
    std::string name;
    unsigned count_before = 0;
  };

  NameSet taken_;
  llvm::StringMap<unsigned> counts_;  // the last suffix tried for each base
  std::vector<Claim> claims_;
};

/// A pointer to a record mostly stands for a reference, so it goes by the record's name alone.
std::string type_word(const ir::TypeRef &type) {
  if (is_record(type))
    return StringRef(type->record->name).rtrim('_').str();
  if (!is_pointer(type) && !is_array(type))
    return builtin_type_name(type);
  return type_word(type->element) + (is_pointer(type) && !is_record(type->element) ? "_ptr" : "");
}

std::string space_word(const ir::TypeRef &type) {
  return is_pointer(type) ? space_name(type->space) : "";
}

std::string const_word(const ir::TypeRef &type) {
  return is_pointer(type) && innermost_element(type->element)->is_const ? "const" : "";
}

/// How much of the words is the same in all, up to an underscore. They are in order.
size_t shared_start(StringRef first, StringRef last) {
  const size_t same = std::ranges::mismatch(first, last).in1 - first.begin();
  return first.take_front(same).rfind('_') + 1;
}

/// Extends the names of like-named functions by the first words that tell their parameters apart.
void tell_apart(const std::vector<ir::Function *> &overloads,
                size_t words_left = kMostSuffixWords) {
  size_t longest = 0;
  for (const ir::Function *function : overloads)
    longest = std::max(longest, function->parameters.size());
  for (const auto describe : {type_word, space_word, const_word})
    for (size_t i = 0; i < longest && words_left > 0; ++i) {
      std::map<std::string, std::vector<ir::Function *>> groups;
      for (ir::Function *function : overloads) {
        const auto &parameters = function->parameters;
        groups[i < parameters.size() ? describe(parameters[i]->type) : ""].push_back(function);
      }
      if (groups.size() == 1)
        continue;
      // A kernel keeps the whole word, since hosts know it by name.
      const size_t shared = overloads.front()->is_kernel
                                ? 0
                                : shared_start(groups.begin()->first, groups.rbegin()->first);
      for (const auto &[word, group] : groups) {
        for (ir::Function *function : group)
          function->name += word.empty() ? "" : "_" + word.substr(shared);
        tell_apart(group, words_left - 1);
      }
      return;
    }
}

/// Names the parameters, locals and labels of one function.
class LocalNamer {
public:
  LocalNamer(ir::Function &function, const NameSet &everywhere, const NameSet &support_words)
      : function_(function), everywhere_(everywhere), support_words_(support_words) {}

  void run() {
    ir::for_each_expr(function_.body, [&](const ir::Expr &expr) { note_use(expr); });
    for (const ir::Variable *parameter : function_.parameters)
      note_wish(*parameter);
    ir::for_each_stmt(function_.body, [&](const ir::Stmt &stmt) {
      if (stmt.kind == ir::StmtKind::Declare)
        note_wish(*stmt.variable);
    });
    for (ir::Variable *parameter : function_.parameters)
      name(*parameter);
    // A variable with several declarations needs a name that suits them all.
    std::unordered_set<ir::Variable *> declared;
    ir::for_each_stmt(function_.body, [&](ir::Stmt &stmt) {
      if (stmt.kind == ir::StmtKind::Declare && !declared.insert(stmt.variable).second)
        name(*stmt.variable);
    });
    name_declarations(function_.body);
    name_labels();
  }

private:
  void note_use(const ir::Expr &expr) {
    if (expr.kind == ir::ExprKind::Call)
      used_.insert(expr.function->name);
    else if (expr.kind == ir::ExprKind::Builtin)
      used_.insert(ir::builtin_name(expr));
    else if (expr.kind == ir::ExprKind::Variable && expr.variable->storage == ir::Storage::Table)
      used_.insert(expr.variable->name);
  }

  void note_wish(const ir::Variable &variable) {
    if (variable.location.file)
      authors_.insert(variable.name);
  }

  void name(ir::Variable &variable) {
    if (!named_.insert(&variable).second)
      return;
    const auto is_blocked = [&](StringRef name) {
      return everywhere_.contains(name) || used_.contains(name) || support_words_.contains(name);
    };
    const std::string base = legal(variable.name);
    variable.name = names_.claim(is_blocked(base) ? base + "_" : base, [&](StringRef name) {
      return is_blocked(name) || (!variable.location.file && authors_.contains(name));
    });
  }

  void name_declarations(ir::Block &block) {
    for (ir::Stmt &stmt : block) {
      if (stmt.kind == ir::StmtKind::Declare) {
        name(*stmt.variable);
      } else if (stmt.kind == ir::StmtKind::Variant) {
        names_.alternate([&] { name_declarations(stmt.body); },
                         [&] { name_declarations(stmt.otherwise); });
      } else {
        const size_t scope = names_.open_scope();
        name_declarations(stmt.init);
        name_declarations(stmt.body);
        names_.close_scope(scope);
        name_declarations(stmt.otherwise);
        names_.close_scope(scope);
      }
    }
  }

  void name_labels() {
    Names labels;
    llvm::StringMap<std::string> renamed;
    ir::for_each_stmt(function_.body, [&](ir::Stmt &stmt) {
      if (stmt.kind != ir::StmtKind::Label && stmt.kind != ir::StmtKind::Goto)
        return;
      std::string &label = renamed[stmt.text];
      if (label.empty())
        label = labels.claim(legal(StringRef(stmt.text).split(ir::kLabelMark).first),
                             [&](StringRef n) { return everywhere_.contains(n); });
      stmt.text = label;
    });
  }

  ir::Function &function_;
  const NameSet &everywhere_;
  const NameSet &support_words_;
  NameSet used_;
  NameSet authors_;  // which no variable of ours may take
  Names names_;
  std::unordered_set<ir::Variable *> named_;
};

class Namer {
public:
  explicit Namer(const Outline &outline) : outline_(outline) {}

  /// Those who come first keep their wishes: hosts know kernels by name, and fields are many.
  void run(bool are_kernels_named) {
    for (const char *word : {"get_local_id", "get_group_id", "get_local_size", "get_num_groups",
                             "get_global_id", "get_global_size"})
      support_words_.insert(word);
    for_each<const Chunk *>([&](const Chunk *chunk) { note_support(*chunk); });
    for_each<ir::Function *>([&](ir::Function *function) { note_lanes(*function); });
    if (are_kernels_named)
      for_each<ir::Function *>([&](const ir::Function *function) {
        if (function->is_kernel)
          globals_.claim(function->name, [](StringRef /*name*/) { return false; });
      });
    else
      name_functions(true);
    name_records();
    for_each<ir::Alias *>([&](ir::Alias *alias) { name(*alias); });
    for_each<ir::Constant *>([&](ir::Constant *constant) { name(*constant); });
    for_each<Enumeration>([&](const Enumeration &enumeration) {
      for (ir::Constant *enumerator : enumeration.enumerators)
        name(*enumerator);
    });
    for_each<ir::Variable *>([&](ir::Variable *table) { table->name = claim(table->name); });
    name_functions(false);
    for_each<ir::Function *>(
        [&](ir::Function *function) { LocalNamer(*function, everywhere_, support_words_).run(); });
  }

private:
  template <class Kind, class Visit> void for_each(const Visit &visit) const {
    for (const Item &item : outline_.items)
      if (const auto *definition = std::get_if<Kind>(&item.definition))
        visit(*definition);
  }

  void note_support(const Chunk &chunk) {
    everywhere_.insert(chunk.names.begin(), chunk.names.end());
    if (chunk.text.find("#define") == std::string::npos)
      return;
    // A macro calls these from within the author's functions.
    for (const Mention &mention : chunk.mentions)
      if (is_builtin_function(mention.word))
        support_words_.insert(mention.word);
  }

  void note_lanes(const ir::Function &function) {
    ir::for_each_expr(function.body, [&](const ir::Expr &expr) {
      if (expr.kind == ir::ExprKind::Component)
        fields_.insert(lane_name(expr.index));
    });
  }

  std::string claim(StringRef wish, bool is_macro = false) {
    const auto is_blocked = [&](StringRef name) {
      return everywhere_.contains(name) || (is_macro && fields_.contains(name));
    };
    const std::string base = legal(wish);
    // A clash with OpenCL earns an underscore, and one with the author's own names a number.
    const bool is_foreign =
        is_builtin_function(base) || (is_blocked(base) && !globals_.contains(base));
    return globals_.claim(is_foreign ? base + "_" : base, is_blocked);
  }

  void name_records() {
    llvm::StringMap<std::set<std::string>> surnames;
    for_each<RecordDefinition>([&](const RecordDefinition &definition) {
      surnames[definition.record->name].insert(definition.record->surname);
    });
    for_each<RecordDefinition>([&](const RecordDefinition &definition) {
      ir::Record &record = *definition.record;
      const std::string surname = std::exchange(record.surname, {});
      if (surnames[record.name].size() > 1 && !surname.empty())
        record.name += "_" + surname;
      name(record);
    });
  }

  void name(ir::Record &record) {
    record.name = claim(record.name);
    everywhere_.insert(record.name);
    Names names;
    for (ir::Field &field : record.fields) {
      field.name = names.claim(legal(field.name), [&](StringRef name) {
        return is_support_name(name) && everywhere_.contains(name);
      });
      fields_.insert(field.name);
    }
  }

  void name(ir::Alias &alias) {
    const bool repeats_record = is_record(alias.type) && alias.type->record->name == alias.name;
    if (repeats_record || is_reserved_word(alias.name) || globals_.contains(legal(alias.name))) {
      alias.name.clear();
      return;
    }
    alias.name = claim(alias.name);
    everywhere_.insert(alias.name);
  }

  void name(ir::Constant &constant) {
    constant.name = claim(constant.name, !constant.is_enumerator);
    everywhere_.insert(constant.name);
  }

  void name_functions(bool kernels) {
    llvm::MapVector<std::string, std::vector<ir::Function *>, llvm::StringMap<unsigned>> groups;
    for_each<ir::Function *>([&](ir::Function *function) {
      if (function->is_kernel == kernels)
        groups[function->name].push_back(function);
    });
    // A name without rivals goes first, lest an overload's suffix spell it.
    for (const auto &[wish, overloads] : groups)
      if (overloads.size() == 1)
        overloads.front()->name = claim(wish);
    for (const auto &[wish, overloads] : groups)
      if (overloads.size() > 1) {
        tell_apart(overloads);
        for (ir::Function *function : overloads)
          function->name = claim(function->name);
      }
  }

  const Outline &outline_;
  Names globals_;
  NameSet everywhere_;     // types, constants and support code, which no local may hide
  NameSet fields_;         // which no macro may replace
  NameSet support_words_;  // built-ins that any function may come to call
};

}  // namespace

void assign_names(const Outline &outline, bool are_kernels_named) {
  Namer(outline).run(are_kernels_named);
}

std::string lane_name(unsigned lane) {
  constexpr StringRef kLetters = "xyzw";
  return lane < kLetters.size() ? std::string{kLetters[lane]}
                                : std::string{'s', llvm::hexdigit(lane)};
}

}  // namespace cutocl::emit
