#include "analysis/goto_spans.h"

#include <algorithm>
#include <map>

namespace cutocl::analysis {

using namespace ir;

namespace {

/// Finds the spans of all labels in one walk.
class SpanFinder {
public:
  std::vector<Statements> run(const Block &body) {
    visit(body);
    std::vector<Statements> spans;
    for (const auto &[label, found] : labels_) {
      const Step &first = found.path.back();
      spans.push_back(Statements(*first.block).first(found.last + 1).subspan(first.position));
    }
    return spans;
  }

private:
  struct Step {
    const Block *block;
    size_t position;
  };
  struct Found {
    std::vector<Step> path;  // to the first mention, as far as the blocks hold all others too
    size_t last = 0;
  };

  void visit(const Block &block) {
    for (size_t i = 0; i < block.size(); ++i) {
      path_.push_back({&block, i});
      if (block[i].kind == StmtKind::Goto || block[i].kind == StmtKind::Label) {
        Found &found = labels_.try_emplace(block[i].text, Found{path_}).first->second;
        const auto parting =
            std::ranges::mismatch(found.path, path_, {}, &Step::block, &Step::block);
        found.last = std::prev(parting.in2)->position;
        found.path.erase(parting.in1, found.path.end());
      }
      visit(block[i].body);
      visit(block[i].otherwise);
      path_.pop_back();
    }
  }

  std::vector<Step> path_;
  std::map<std::string, Found> labels_;
};

}  // namespace

std::vector<Statements> goto_spans(const Block &body) { return SpanFinder().run(body); }

}  // namespace cutocl::analysis
