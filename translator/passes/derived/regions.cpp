// A far jump out of a region is noted, and taken when all threads have run. A near one, which only
// some threads may take, sets a flag with which they skip to its label.
#include "passes/derived/regions.h"

#include "ir/build.h"
#include "passes/derived/flatten.h"
#include "passes/derived/rounds.h"

#include <llvm/ADT/STLExtras.h>

#include <map>

namespace cutocl::passes::derived {

using namespace ir;

namespace {

/// An anchor stands between regions, so near jumps need a label of their own just before it.
std::string near_label(const std::string &name) { return name + ".near"; }

class Partitioner {
public:
  Partitioner(Module &module, const Jumps &jumps, const Common &common)
      : module_(module), jumps_(jumps), common_(common),
        exit_(new_local(module, "exit", scalar_type(TypeKind::Int))),
        ready_(new_local(module, "ready", scalar_type(TypeKind::UInt))) {
    result_.declarations = list(declare(exit_, integer(0)), declare(ready_, zero(ready_.type)));
  }

  std::optional<Partition> run(Block flat) {
    for (const Stmt &stmt : flat)
      add_addressed(stmt, addressed_);
    for (size_t at = 0; at < flat.size(); ++at) {
      if (jumps_.is_anchor(at) && (flat[at].kind != StmtKind::Label || jumps_.may_be_repeated(at) ||
                                   (at + 1 < flat.size() && jumps_.may_be_repeated(at + 1))))
        return std::nullopt;
      if (!exits_.empty() && !jumps_.may_be_repeated(at))
        close();
      add(at, std::move(flat[at]));
    }
    close();
    return std::move(result_);
  }

private:
  void add(size_t at, Stmt stmt) {
    if (jumps_.is_anchor(at)) {
      add_to_region(at, label(near_label(stmt.text)));
      add_between(std::move(stmt));
    } else if (meeting_of(stmt) != nullptr || is_common_jump(at, stmt)) {
      add_between(std::move(stmt));
    } else if (const Variable *variable = common_.set_by(stmt)) {
      // Where it can, the statement goes before the region, which then need not end.
      if (mentioned_.contains(variable))
        close();
      between().push_back(std::move(stmt));
    } else if (stmt.kind != StmtKind::Comment && !add_rounds(at, stmt)) {
      add_to_region(at, std::move(stmt));
    }
  }

  /// A thread that skips the loop is not ready, so none skips while there are rounds.
  bool add_rounds(size_t at, const Stmt &loop) {
    std::optional<Rounds> rounds;
    if (!jumps_.may_be_repeated(at))
      rounds = in_rounds(module_, loop, common_, addressed_, ready_, "round." + std::to_string(at));
    if (!rounds)
      return false;
    for (Stmt &stmt : rounds->lead)
      add_to_region(at, std::move(stmt));
    close();
    append(between(), std::move(rounds->before));
    result_.pieces.push_back({std::move(rounds->round), true});
    append(between(), std::move(rounds->after));
    add_to_region(at, std::move(rounds->rest));
    return true;
  }

  [[nodiscard]] bool is_common_jump(size_t at, const Stmt &stmt) const {
    const bool is_guarded = stmt.kind == StmtKind::If && stmt.body.size() == 1 &&
                            stmt.otherwise.empty() && common_.includes(*stmt.expr);
    const Stmt &jump = is_guarded ? stmt.body[0] : stmt;
    return jump.kind == StmtKind::Goto && jumps_.is_far(at, jump.text) &&
           !jumps_.may_be_skipped(at);
  }

  Block &between() {
    if (result_.pieces.empty() || result_.pieces.back().is_region)
      result_.pieces.emplace_back();
    return result_.pieces.back().statements;
  }

  void add_between(Stmt stmt) {
    close();
    between().push_back(std::move(stmt));
  }

  void add_to_region(size_t at, Stmt stmt) {
    analysis::add_mentions(stmt, mentioned_);
    Block single = list(std::move(stmt));
    replace_gotos(single, [&](const std::string &name) -> Block {
      if (!jumps_.is_far(at, name))
        return list(jump_to(jumps_.is_anchor(jumps_.position_of(name)) ? near_label(name) : name));
      exits_.push_back(name);
      return list(evaluate(assign(use(exit_), integer(std::ssize(exits_)))), jump_to(end()));
    });
    append(region_, std::move(single));
  }

  [[nodiscard]] std::string end() const { return "next_thread." + std::to_string(regions_); }

  void close() {
    mentioned_.clear();
    if (region_.empty())
      return;
    Block region = with_skipping(std::exchange(region_, {}));
    ++regions_;
    if (llvm::any_of(region, [](const Stmt &stmt) { return stmt.kind != StmtKind::Label; }))
      result_.pieces.push_back({std::move(region), true});
    for (const auto &[number, name] : llvm::enumerate(exits_))
      between().push_back(
          branch(binary(Op::Equal, use(exit_), integer(static_cast<std::int64_t>(number) + 1)),
                 list(evaluate(assign(use(exit_), integer(0))), jump_to(name))));
    exits_.clear();
  }

  /// Lets the threads that skip pass through the region, and ends the jumps that leave it.
  Block with_skipping(Block statements) {
    Block region;
    for (const auto &[name, flag] : std::exchange(skipping_, {}))
      region.push_back(
          branch(use(*flag), list(evaluate(assign(use(*flag), boolean(false))), jump_to(name))));
    append(region, std::move(statements));
    region.push_back(label(end()));
    llvm::StringSet<> labels;
    for_each_stmt(region, [&](const Stmt &stmt) {
      if (stmt.kind == StmtKind::Label)
        labels.insert(stmt.text);
    });
    replace_gotos(region, [&](const std::string &name) -> Block {
      if (labels.contains(name))
        return {};
      Variable *&flag = skipping_[name];
      if (flag == nullptr) {
        flag = &new_flag(module_, "skips");
        result_.pieces.front().statements.push_back(declare(*flag, boolean(false)));
      }
      return list(evaluate(assign(use(*flag), boolean(true))), jump_to(end()));
    });
    return region;
  }

  Module &module_;
  const Jumps &jumps_;
  const Common &common_;
  Variable &exit_;  // counts from 1 in `exits_`
  Variable &ready_;
  VariableSet addressed_;
  Partition result_ = {.pieces = {{.is_region = true}}};  // the first region clears the flags
  unsigned regions_ = 0;
  // These three are of the region in hand.
  Block region_;
  VariableSet mentioned_;
  std::vector<std::string> exits_;
  std::map<std::string, Variable *> skipping_;  // the flag for each label that is still to come
};

}  // namespace

std::optional<Partition> partition(Module &module, Block flat, const Jumps &jumps,
                                   const Common &common) {
  return Partitioner(module, jumps, common).run(std::move(flat));
}

}  // namespace cutocl::passes::derived
