// Owns the objects that CUDA's opaque handles stand for, so that a stale handle is an error.
#pragma once

#include <memory>
#include <unordered_map>

#include "base/error.h"

namespace cutocl::runtime {

template <class Object, class CudaHandle, cudaError_t kInvalid = cudaErrorInvalidResourceHandle>
class HandleTable {
public:
  CudaHandle add(Object object) {
    auto owned = std::make_unique<Object>(std::move(object));
    const void *key = owned.get();
    return reinterpret_cast<CudaHandle>(
        objects_.emplace(key, std::move(owned)).first->second.get());
  }

  Object *find(const void *handle) const {
    const auto found = objects_.find(handle);
    return found == objects_.end() ? nullptr : found->second.get();
  }

  Object &at(const void *handle) const {
    Object *object = find(handle);
    require(object != nullptr, kInvalid);
    return *object;
  }

  void erase(const void *handle) { require(objects_.erase(handle) == 1, kInvalid); }

  auto begin() const { return objects_.begin(); }
  auto end() const { return objects_.end(); }

private:
  std::unordered_map<const void *, std::unique_ptr<Object>> objects_;
};

}  // namespace cutocl::runtime
