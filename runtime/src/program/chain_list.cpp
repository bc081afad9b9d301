// A line is a chain: its block, and for each kernel the position of its module, its own position in
// that, and whether it has a case. The runtime's own module comes after the program's.
#include "program/chain_list.h"

#include <sstream>

namespace cutocl::runtime {

ChainList::ChainList(const ProgramCache &cache, Modules &modules)
    : cache_(cache), modules_(modules) {
  for (const Module &module : modules.all())
    name_ += concat(" ", module.description.source_checksum);
}

std::vector<Chain> ChainList::load() const {
  std::list<Module> &all = modules_.all();
  std::vector<Chain> chains;
  std::istringstream lines(cache_.load(key()));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    Chain chain;
    for (unsigned &side : chain.family.block)
      words >> side;
    bool has_case = false;
    for (size_t holder = 0, index = 0; words >> holder >> index >> has_case;) {
      const Module &module = holder < all.size()
                                 ? *std::next(all.begin(), static_cast<std::ptrdiff_t>(holder))
                                 : modules_.own();
      if (holder > all.size() || index >= module.kernels.size())
        return {};  // that run loaded more modules
      chain.kernels.push_back(&module.kernels[index]);
      chain.has_case.push_back(has_case);
    }
    if (!chain.kernels.empty())
      chains.push_back(std::move(chain));
  }
  return chains;
}

void ChainList::store(std::span<const Chain *const> chains) const {
  if (!cache_.is_enabled())
    return;
  std::list<Module> &all = modules_.all();
  std::string text;
  for (const Chain *chain : chains) {
    for (const unsigned side : chain->family.block)
      text += concat(side, " ");
    for (size_t i = 0; i < chain->kernels.size(); ++i) {
      const Kernel &kernel = *chain->kernels[i];
      const auto holder =
          std::ranges::find(all, &kernel.module, [](const Module &module) { return &module; });
      text += concat(std::distance(all.begin(), holder), " ", kernel.index,
                     chain->has_case[i] ? " 1 " : " 0 ");
    }
    text += "\n";
  }
  cache_.store(key(), text);
}

}  // namespace cutocl::runtime
