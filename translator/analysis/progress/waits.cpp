#include "analysis/progress/waits.h"

#include "analysis/polling.h"
#include "analysis/progress/block_locks.h"
#include "analysis/progress/motion.h"
#include "analysis/progress/polls.h"

#include <llvm/ADT/STLExtras.h>

namespace cutocl::analysis {

using namespace ir;

namespace {

bool is_compare_and_swap(Node node) { return operation_of(*node) == Operation::CompareExchange; }

/// A loop that ends by its polls, and the proofs that it needs no other thread to get on.
class PollingLoop {
public:
  PollingLoop(const Dependence &flow, const Scope &loop, const Nodes &deciding,
              const std::vector<Poll> &polls)
      : flow_(flow), loop_(loop), deciding_(deciding), polls_(polls),
        motion_(flow, loop, deciding) {}

  /// The polls for which no proof is found.
  [[nodiscard]] std::vector<Poll> awaited() const {
    if (has_poll(PollKind::Hidden))
      return polls_;
    if (retries_swap() || works_through_data())
      return {};
    std::vector<Poll> awaited = polls_;
    std::erase_if(awaited, [&](const Poll &poll) {
      return takes_work(poll) || motion_.goes_ahead(poll.at) || motion_.follows_links(poll.at) ||
             probes(poll) || iterates(poll) || is_own_doing(poll) || relays_work(poll);
    });
    return awaited;
  }

  [[nodiscard]] bool takes_lock(const std::vector<Poll> &awaited) const {
    return takes_global_lock(awaited, loop_, motion_, flow_);
  }

private:
  [[nodiscard]] bool has_poll(PollKind kind) const {
    return llvm::is_contained(llvm::map_range(polls_, std::mem_fn(&Poll::kind)), kind);
  }

  [[nodiscard]] bool is_poll(Node node, PollKind kind) const {
    return llvm::any_of(polls_, [&](const Poll &p) { return p.at == node && p.kind == kind; });
  }

  [[nodiscard]] bool has_node(NodeTest test) const {
    return !flow_.code.nodes_in(loop_, test).empty();
  }

  [[nodiscard]] bool writes_to(Node poll) const {
    return llvm::any_of(flow_.writes, [&](Node write) {
      return write != poll && loop_.holds(*write.scope) &&
             flow_.may_overlap(target_of(write), poll);
    });
  }

  /// It goes on only if another thread's swap has come first, or until it sees what it has stored.
  [[nodiscard]] bool retries_swap() const {
    const auto swaps = [&](Node node) { return is_poll(node, PollKind::Swap); };
    const auto stores_its_goal = [&](Node node) {
      return swaps(node) && llvm::all_of(flow_.sources_of(node[2], loop_), [&](Node goal) {
               return goal->kind == ExprKind::Variable &&
                      llvm::any_of(deciding_, [&](Node test) { return compares(test, goal); });
             });
    };
    return has_poll(PollKind::Swap) &&
           (!may_go_round(flow_, loop_, {.succeeds = swaps}) ||
            (!has_poll(PollKind::Lock) && in_every_round(flow_, loop_, stores_its_goal)));
  }

  [[nodiscard]] bool compares(Node test, Node value) const {
    return is_comparison(*test) &&
           (is_same_value(test[0], value, flow_) || is_same_value(test[1], value, flow_));
  }

  /// A counter that ends it also picks its data, or it searches and raises the flag itself.
  [[nodiscard]] bool works_through_data() const {
    const auto passes_time = [](Node node) {
      return node->builtin == Builtin::Sleep || traits_of(*node).family == Family::Clock;
    };
    const auto picks = [&](Node node) {
      if (node->kind == ExprKind::Index || node->kind == ExprKind::Deref)
        return motion_.goes_ahead(node);
      const Scope *body = flow_.code.callee(node);
      return body != nullptr && !is_void(node->type) &&
             llvm::any_of(node->operands,
                          [&](const Expr &e) { return motion_.grows({&e, node.scope}); }) &&
             flow_.code.nodes_in(*body, [](Node inner) { return reads_afresh(*inner); }).empty();
    };
    const auto is_raised_here = [&](const Poll &poll) {
      return poll.kind == PollKind::Read && writes_to(poll.at) && !motion_.moves(poll.at);
    };
    return !has_node(passes_time) && motion_.is_bounded() &&
           (has_node(picks) || llvm::all_of(polls_, is_raised_here));
  }

  /// The poll is of a sum that only goes one way, or whose result picks each round's work.
  [[nodiscard]] bool takes_work(const Poll &poll) const {
    if (poll.kind == PollKind::Lock)
      return false;
    const auto picks_by = [&](Node sum) {
      return in_every_round(flow_, loop_, [&](Node node) {
        return (node->kind == ExprKind::Index || node->kind == ExprKind::Deref) &&
               llvm::any_of(flow_.slice_of_address(node, loop_), [&](Node part) {
                 return reads_afresh(*part) && flow_.is_same_place(part, sum);
               });
      });
    };
    if (poll.kind == PollKind::Count) {
      const Nodes undoing = undoing_of(poll.at);
      return undoing.empty() ||
             (picks_by(poll.at) && llvm::none_of(undoing, [&](Node write) {
                return loop_.holds(*write.scope) && flow_.is_same_place(target_of(write), poll.at);
              }));
    }
    // The same sum, made by a loop of its own around a swap.
    return in_every_round(flow_, loop_,
                          [&](Node node) {
                            return is_poll(node, PollKind::Swap) &&
                                   flow_.is_same_place(node, poll.at);
                          }) &&
           picks_by(poll.at);
  }

  /// Code that is older than shuffles hands such a sum round through volatile shared memory.
  [[nodiscard]] bool relays_work(const Poll &poll) const {
    const auto is_work = [&](Node source) {
      return traits_of(*source).family == Family::Atomic && direction_of(source, flow_) != 0 &&
             takes_work({PollKind::Count, source});
    };
    const auto stores_work = [&](Node write) {
      return write->kind == ExprKind::Assign && loop_.holds(*write.scope) &&
             llvm::all_of(flow_.sources_of(write[1]), is_work);
    };
    return is_lvalue(*poll.at) && space_of(*poll.at) == Space::Local && writes_to(poll.at) &&
           llvm::all_of(rivals_of(poll.at, loop_, flow_), stores_work);
  }

  [[nodiscard]] Nodes undoing_of(Node sum) const {
    Nodes rivals = rivals_of(sum, loop_, flow_);
    std::erase_if(
        rivals, [&](Node rival) { return direction_of(rival, flow_) == direction_of(sum, flow_); });
    return rivals;
  }

  /// It tries one place after another, and none that it has left can become what it looks for.
  [[nodiscard]] bool probes(const Poll &poll) const {
    const auto finds_it_taken = [&](Node node) { return claims_vacant_place(node); };
    if (!Motion(flow_, loop_, deciding_, flow_.code.nodes_in(loop_, finds_it_taken)).moves(poll.at))
      return false;
    const auto claim = llvm::find_if(polls_, [&](const Poll &each) {
      return is_compare_and_swap(each.at) && flow_.may_overlap(each.at, poll.at);
    });
    return llvm::all_of(rivals_of(poll.at, loop_, flow_), [&](Node rival) {
      if (claim != polls_.end())
        return rival == claim->at || leaves_taken(rival, claim->at);
      return is_poll(rival, PollKind::Lock) || is_poll(rival, PollKind::Read) ||
             (is_compare_and_swap(rival) && ends_on_finding(rival[1]));
    });
  }

  /// Whether it is a swap that is tried only where the place has just looked vacant.
  [[nodiscard]] bool claims_vacant_place(Node node) const {
    if (!is_compare_and_swap(node))
      return false;
    for (const Scope *scope = node.scope; scope != &loop_; scope = scope->outer)
      if (const Node test = {scope->outer->condition(), scope->outer};
          scope->stmt != nullptr && scope->outer->is(StmtKind::If) && !scope->is_otherwise &&
          test->op == Op::Equal && compares(test, node[1]))
        return true;
    return false;
  }

  /// Whether the write cannot give a place the value that the claim expects.
  [[nodiscard]] bool leaves_taken(Node write, Node claim) const {
    const Node vacant = claim[1];
    if (is_real(target_of(write)->type))
      return true;
    switch (operation_of(*write)) {
    case Operation::CompareExchange:
      return is_same_value(write[1], vacant, flow_) || is_other_constant(write[2], vacant, flow_);
    case Operation::Exchange:
      return is_other_constant(write[1], vacant, flow_);
    default:
      // A table of keys may have counts beside them. One of flags may be raised by a sum.
      return !is_constant_value(claim[2], flow_) &&
             (direction_of(write, flow_) > 0 || operation_of(*write) == Operation::Or);
    }
  }

  /// As a look-up does at a vacant place.
  [[nodiscard]] bool ends_on_finding(Node value) const {
    const auto truth = [&](Node test) {
      const bool is_equality = test->op == Op::Equal || test->op == Op::NotEqual;
      return is_equality && compares(test, value) ? std::optional(test->op == Op::Equal)
                                                  : std::nullopt;
    };
    return !may_go_round(flow_, loop_, {.truth = truth});
  }

  /// All threads of the block run between two of its barriers, and they write the memory there.
  [[nodiscard]] bool iterates(const Poll &poll) const {
    return space_of_access(*poll.at) == Space::Local && writes_to(poll.at) &&
           in_every_round(flow_, loop_, [](Node node) { return node->effect == Effect::Barrier; });
  }

  /// Each round itself stores to the polled place, or adds to it.
  [[nodiscard]] bool is_own_doing(const Poll &poll) const {
    return poll.kind == PollKind::Read && in_every_round(flow_, loop_, [&](Node node) {
             const bool stores = modifies_operand(*node) && is_access(*node[0]);
             const bool adds = traits_of(*node).family == Family::Atomic &&
                               direction_of(node, flow_) != 0 &&
                               takes_work({PollKind::Count, node});
             return (stores || adds) && flow_.is_same_place(target_of(node), poll.at);
           });
  }

  const Dependence &flow_;
  const Scope &loop_;
  const Nodes &deciding_;
  const std::vector<Poll> &polls_;
  const Motion motion_;
};

bool leads_back(const Scope &jump, const Unfolding &code) {
  return llvm::any_of(code.within(*jump.body), [&](const Scope &label) {
    return label.is(StmtKind::Label) && label.body == jump.body && label.first < jump.first &&
           label.stmt->text == jump.stmt->text;
  });
}

/// All that bears on whether the scope repeats. Nothing, if it never does.
Nodes deciding_in(const Scope &scope, const Dependence &flow) {
  if (scope.is(StmtKind::Goto) && leads_back(scope, flow.code))
    return flow.slice_of_decision({&scope}, *scope.body);
  if (!scope.is_loop() || (scope.condition() != nullptr && constant_value(*scope.condition()) == 0))
    return {};
  std::vector<const Scope *> exits = {&scope};
  llvm::copy_if(scope.body->jumps, std::back_inserter(exits),
                [&](const Scope *jump) { return scope.holds(*jump); });
  return flow.slice_of_decision(exits, scope);
}

/// Most kernels need not be unfolded.
bool may_poll(Function &kernel) {
  return llvm::any_of(call_order({&kernel}), [](const Function *function) {
    return !records_fault(*function) && any_expr(function->body, [](const Expr &expr) {
      return reads_afresh(expr) || forgets_loads(expr);
    });
  });
}

template <class Visit> void for_each_polling_loop(Function &kernel, const Visit &visit) {
  if (!may_poll(kernel))
    return;
  const Dependence flow(kernel);
  for (const Scope &scope : flow.code.within(flow.code.kernel())) {
    const Nodes deciding = deciding_in(scope, flow);
    if (deciding.empty())
      continue;
    const std::vector<Poll> polls =
        polls_among(deciding, scope.is_loop() ? scope : *scope.body, flow);
    if (!polls.empty())
      visit(flow, scope, deciding, polls);
  }
}

}  // namespace

llvm::DenseSet<const Stmt *> polling_loops(Function &kernel) {
  llvm::DenseSet<const Stmt *> loops;
  for_each_polling_loop(kernel, [&](const Dependence &, const Scope &loop, const Nodes &,
                                    const std::vector<Poll> &) { loops.insert(loop.stmt); });
  return loops;
}

std::vector<Wait> find_waits(Function &kernel) {
  std::vector<Wait> waits;
  for_each_polling_loop(kernel, [&](const Dependence &flow, const Scope &loop,
                                    const Nodes &deciding, const std::vector<Poll> &polls) {
    const PollingLoop polling(flow, loop, deciding, polls);
    const std::vector<Poll> awaited = loop.is_loop() ? polling.awaited() : polls;
    const bool takes_lock = loop.is_loop() && polling.takes_lock(awaited);
    const auto is_shared = [](const Poll &poll) {
      return poll.kind != PollKind::Hidden && space_of_access(*poll.at) == Space::Local;
    };
    if (!awaited.empty() && !(takes_lock && has_one_thread(loop, flow)))
      waits.push_back({loop.function, loop.stmt, llvm::any_of(awaited, is_shared),
                       !takes_lock && !llvm::all_of(awaited, is_shared)});
  });
  return waits;
}

}  // namespace cutocl::analysis
