// Which chains a program had in its last run, as an entry of the cache.
#pragma once

#include "program/chainer.h"

namespace cutocl::runtime {

struct Chain {
  ChainFamily family;
  std::vector<const Kernel *> kernels;  // by their numbers in the table
  std::vector<bool> has_case;           // for each of those
  ClKernel handle;
  size_t accepted_local_bytes = 0;  // the most with which the driver has launched it
};

class ChainList {
public:
  /// A program is known by the modules that it has now.
  ChainList(const ProgramCache &cache, Modules &modules);

  bool exists() const { return cache_.has(key()); }
  /// They have no handles, and their families have only their blocks.
  std::vector<Chain> load() const;
  void store(std::span<const Chain *const> chains) const;

private:
  ProgramCache::Key key() const { return ProgramCache::key_of(name_); }

  const ProgramCache &cache_;
  Modules &modules_;
  std::string name_ = "chains of";
};

}  // namespace cutocl::runtime
