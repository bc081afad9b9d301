// CUDA's calls that tie the life of a program's object to graphs and their launches.
#include <cuda_runtime_api.h>

#include <thread>

#include "api/graph_handles.h"
#include "state/runtime.h"

using namespace cutocl::runtime;

namespace {

struct UserObject {
  std::weak_ptr<void> life;
  std::shared_ptr<void> held;  // while the program has references of its own
  size_t references = 0;
};

std::map<const void *, UserObject> &user_objects() {
  static auto &instance = *new std::map<const void *, UserObject>;
  return instance;
}

/// A reference that keeps the object alive.
std::shared_ptr<void> life_of(cudaUserObject_t handle, unsigned count) {
  const auto found = user_objects().find(handle);
  require(found != user_objects().end() && count > 0 && count <= INT_MAX);
  std::shared_ptr<void> life = found->second.life.lock();
  require(life != nullptr);
  return life;
}

void release_own(cudaUserObject_t handle, unsigned count) {
  UserObject &object = user_objects().at(handle);
  require(count <= object.references);
  object.references -= count;
  if (object.references == 0)
    object.held.reset();
}

}  // namespace

cudaError_t cudaUserObjectCreate(cudaUserObject_t *object, void *data, cudaHostFn_t destroy,
                                 unsigned count, unsigned flags) {
  return api([&] {
    require(object && destroy && count > 0 && count <= INT_MAX &&
            flags == cudaUserObjectNoDestructorSync);
    std::erase_if(user_objects(), [](const auto &entry) { return entry.second.life.expired(); });
    // As in CUDA, the destructor runs on another thread, so it may take locks that a caller holds.
    const std::shared_ptr<void> life(new char, [=](const char *handle) {
      delete handle;
      std::thread(destroy, data).detach();
    });
    user_objects()[life.get()] = {life, life, count};
    *object = static_cast<cudaUserObject_t>(life.get());
  });
}

cudaError_t cudaUserObjectRetain(cudaUserObject_t object, unsigned count) {
  return api([&] {
    const std::shared_ptr<void> life = life_of(object, count);
    user_objects().at(object).held = life;
    user_objects().at(object).references += count;
  });
}

cudaError_t cudaUserObjectRelease(cudaUserObject_t object, unsigned count) {
  return releasing_api([&] {
    life_of(object, count);
    release_own(object, count);
  });
}

cudaError_t cudaGraphRetainUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count,
                                      unsigned flags) {
  return api([&] {
    const std::shared_ptr<Graph> found = find_graph(graph);
    const std::shared_ptr<void> life = life_of(object, count);
    require(flags <= cudaGraphUserObjectMove);
    if (flags == cudaGraphUserObjectMove)
      release_own(object, count);
    found->user_objects[life] += count;
  });
}

cudaError_t cudaGraphReleaseUserObject(cudaGraph_t graph, cudaUserObject_t object, unsigned count) {
  return releasing_api([&] {
    auto &retained = find_graph(graph)->user_objects;
    const auto found = retained.find(life_of(object, count));
    require(found != retained.end() && count <= found->second);
    found->second -= count;
    if (found->second == 0)
      retained.erase(found);
  });
}
