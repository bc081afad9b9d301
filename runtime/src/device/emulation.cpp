// Keeps what must exist once: the note on software doubles, and each device's locks.
#include "device/emulation.h"

#include <atomic>
#include <map>
#include <mutex>

namespace cutocl::runtime {

void say_doubles_are_slow(const Device &device) {
  static std::atomic_flag has_said;
  if (has_said.test_and_set())
    return;
  const std::string_view setting = device.quirks.switch_for_doubles;
  say(concat("'", device.name, "' has no doubles, so they are computed in software, which is slow",
             setting.empty() ? "" : concat("; with ", setting, " its driver may offer its own")));
}

std::shared_ptr<const ClBuffer> lock_table(const Device &device, cl_context context) {
  constexpr size_t kLocks = 4096;
  if (device.has_extension("cl_khr_int64_base_atomics"))
    return std::make_shared<ClBuffer>();
  static std::mutex mutex;
  static auto &tables = *new std::map<std::pair<cl_context, cl_device_id>, std::weak_ptr<ClBuffer>>;
  const std::lock_guard hold(mutex);
  std::erase_if(tables, [](const auto &entry) { return entry.second.expired(); });
  std::shared_ptr<ClBuffer> table = tables[{context, device.id}].lock();
  if (!table) {
    std::vector<cl_uint> open(kLocks);
    table = std::make_shared<ClBuffer>(
        CUTOCL_MAKE(clCreateBuffer, context, cl_mem_flags{CL_MEM_COPY_HOST_PTR},
                    kLocks * sizeof(cl_uint), static_cast<void *>(open.data())));
    tables[{context, device.id}] = table;
  }
  return table;
}

}  // namespace cutocl::runtime
