#include "emit/outline.h"

#include "diagnostics/diagnostics.h"
#include "emit/type_outline.h"
#include "ir/builtins.h"
#include "ir/walk.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace cutocl::emit {
namespace {

using ir::Expr;
using ir::ExprKind;

/// A function, table or chunk.
struct Node {
  struct Use {
    Node *target;
    Guard guard;
  };

  Definition definition;
  std::vector<Use> uses;
  Extensions needs;  // with those of all that it uses
  Guard wanted = Guard::never();
};

bool is_macro(const Node &node) {
  const auto *chunk = std::get_if<const Chunk *>(&node.definition);
  return chunk != nullptr && (*chunk)->is_macro;
}

/// Support code stands before the author's macros, which therefore cannot disturb it.
enum class Section : std::uint8_t { SupportMacros, Support, Tables, Functions };

Section section_of(const Node &node) {
  if (std::holds_alternative<const Chunk *>(node.definition))
    return is_macro(node) ? Section::SupportMacros : Section::Support;
  return std::holds_alternative<ir::Variable *>(node.definition) ? Section::Tables
                                                                 : Section::Functions;
}

class Outliner {
public:
  Outliner(ir::Module &module, SupportLibrary &library, Style style)
      : module_(module), library_(library), types_(module), outline_{.style = style} {}

  Outline run() {
    outline_.aliasing = allow_aliasing(module_);
    std::vector<Node *> roots;
    for (ir::Function *kernel : ir::kernels(module_)) {
      roots.push_back(&node_for(kernel));
      roots.back()->wanted = Guard::always();
      outline_.kernel_extensions.push_back(roots.back()->needs);
    }
    if (types_.asserts_layouts())
      node_for(library_.find("CUTOCL_ASSERT_LAYOUT")).wanted = Guard::always();
    for (const std::string &name : module_.macros)
      node_for(library_.find(name)).wanted = Guard::always();
    sort_extensions();
    spread_guards();
    add_section(Section::SupportMacros);
    add_section(Section::Support);
    llvm::append_range(outline_.items, types_.items(optional_guard({kFp64})));
    add_section(Section::Tables);
    add_section(Section::Functions);
    return std::move(outline_);
  }

private:
  template <class T> Node &node_for(T *entity) {
    const auto [entry, is_new] = nodes_.try_emplace(entity, Node{entity});
    Node &node = entry->second;
    if (is_new) {
      scan(node, *entity);
      order_.push_back(&node);
    }
    return node;
  }

  static void use(Node &user, Node &target, const Guard &guard) {
    if (&user == &target)
      return;
    user.uses.push_back({&target, guard});
    user.needs.insert(target.needs.begin(), target.needs.end());
  }

  void use_words(Node &user, std::string_view code, const Guard &guard) {
    for (const std::string_view word : identifiers(code))
      if (const Chunk *chunk = library_.find(std::string(word)))
        use(user, node_for(chunk), guard);
  }

  void use_type(Node &user, const ir::TypeRef &type) {
    types_.add(type);
    if (types_.needs_fp64(type))
      user.needs.insert(kFp64);
  }

  void scan(Node &node, const Chunk &chunk) {
    for (const Mention &mention : chunk.mentions) {
      use_words(node, mention.word, mention.guard);
      outline_.optional.merge(extensions_of(mention.word));
    }
    for (const Mention &mention : chunk.mentions)
      node.needs.erase(mention.word);
    node.needs.merge(extensions_of(chunk));
  }

  void scan(Node &node, const ir::Variable &table) {
    use_type(node, table.type);
    if (table.initializer)
      scan(node, *table.initializer, Guard::always());
  }

  void scan(Node &node, const ir::Function &function) {
    use_type(node, function.result);
    for (const ir::Variable *parameter : function.parameters) {
      use_type(node, parameter->type);
      if (function.is_kernel)
        types_.share(parameter->type);
      if (parameter->takes_offset && outline_.style != Style::Plain)
        use_words(node, "CUTOCL_OFFSET", Guard::always());
    }
    if (function.needs_scheduler && outline_.style != Style::Plain)
      node.needs.insert(kNvidiaPtx);
    for (const std::string &attribute : function.attributes)
      use_words(node, attribute, Guard::always());
    scan(node, function.body, Guard::always());
  }

  void scan(Node &node, const ir::Block &block, const Guard &guard) {
    for (const ir::Stmt &stmt : block) {
      if (stmt.kind == ir::StmtKind::Variant) {
        use_words(node, stmt.text, guard);
        scan(node, stmt.body, guard & Guard::when(stmt.text));
        scan(node, stmt.otherwise, guard & Guard::unless(stmt.text));
        continue;
      }
      if (stmt.unroll)
        use_words(node, stmt.text, guard);
      if (stmt.kind == ir::StmtKind::Asm && guard.is_always())
        node.needs.insert(kNvidiaPtx);
      if (stmt.variable != nullptr)
        use_type(node, stmt.variable->type);
      scan(node, stmt.init, guard);
      ir::for_each_root(stmt, [&](const Expr &root) { scan(node, root, guard); });
      scan(node, stmt.body, guard);
      scan(node, stmt.otherwise, guard);
    }
  }

  void scan(Node &node, const Expr &root, const Guard &guard) {
    ir::for_each_expr(root, [&](const Expr &expr) {
      use_type(node, expr.type);
      if (expr.measured)
        use_type(node, expr.measured);
      if (expr.kind == ExprKind::Call) {
        use(node, node_for(expr.function), guard);
      } else if (expr.kind == ExprKind::Variable && expr.variable->storage == ir::Storage::Table) {
        use(node, node_for(expr.variable), guard);
      } else if (expr.kind == ExprKind::Constant) {
        types_.add(*expr.constant);
        scan(node, expr.constant->value, guard);
      } else if (expr.kind == ExprKind::Verbatim) {
        use_words(node, expr.text, guard);
      } else if (expr.kind == ExprKind::Builtin) {
        scan_builtin(node, expr, guard);
      }
    });
  }

  void scan_builtin(Node &node, const Expr &builtin, const Guard &guard) {
    const std::string name = ir::builtin_name(builtin);
    if (ir::traits_of(builtin).family == ir::Family::Placeholder ||
        (ir::is_support_function(builtin.builtin) && library_.find(name) == nullptr))
      throw InternalError(builtin.location, "the support library does not define " + name);
    use_words(node, name, guard);
    node.needs.merge(extensions_of(builtin.builtin));
  }

  void sort_extensions() {
    for (const Extensions &needs : outline_.kernel_extensions)
      outline_.optional.insert(needs.begin(), needs.end());
    // Without NVIDIA's compiler the file must still build, so that the runtime can name the cause.
    outline_.optional.erase(kNvidiaPtx);
    for (const std::string &name : Extensions(outline_.optional))
      if (llvm::all_of(outline_.kernel_extensions,
                       [&](const Extensions &needs) { return needs.contains(name); }))
        outline_.required.insert(outline_.optional.extract(name));
  }

  [[nodiscard]] Guard optional_guard(Extensions needs) const {
    std::erase_if(needs, [&](const std::string &name) { return outline_.required.contains(name); });
    return outline_.style == Style::Plain ? Guard::always() : guard_for(needs);
  }

  /// Compiles each function just where a caller is compiled, so that none is left unused.
  void spread_guards() {
    for (Node *node : llvm::reverse(order_)) {
      node->wanted = node->wanted & optional_guard(node->needs);
      for (const Node::Use &use : node->uses)
        use.target->wanted |= node->wanted & use.guard;
    }
  }

  void add_section(Section section) {
    for (const Node *node : order_)
      if (section_of(*node) == section && !node->wanted.is_never())
        outline_.items.push_back(
            {node->definition, is_macro(*node) ? Guard::always() : node->wanted});
  }

  ir::Module &module_;
  SupportLibrary &library_;
  TypeOutline types_;
  std::unordered_map<const void *, Node> nodes_;
  std::vector<Node *> order_;  // each node after those that it uses
  Outline outline_;
};

}  // namespace

Outline make_outline(ir::Module &module, SupportLibrary &library, Style style) {
  return Outliner(module, library, style).run();
}

}  // namespace cutocl::emit
