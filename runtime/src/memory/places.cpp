#include "memory/places.h"

namespace cutocl::runtime {

std::shared_ptr<Place> Places::expect(cl_mem buffer) {
  if (!streams_.context.device.quirks.keeps_buffers_in_place)
    return nullptr;
  if (expected_.size() == expected_.capacity())
    std::erase_if(expected_, std::mem_fn(&std::weak_ptr<Place>::expired));
  auto place = std::make_shared<Place>(Place{buffer});
  expected_.push_back(place);
  return place;
}

void Places::find_expected() {
  std::vector<std::shared_ptr<Place>> places;
  std::vector<cl_mem> buffers;
  for (const std::weak_ptr<Place> &each : std::exchange(expected_, {}))
    if (const std::shared_ptr<Place> place = each.lock())
      buffers.push_back(places.emplace_back(place)->buffer);
  const std::vector<cl_ulong> addresses = surveyor_.addresses_of(buffers);
  for (size_t i = 0; i < places.size(); ++i)
    places[i]->address = addresses[i];
}

cl_ulong Places::address_of(const std::shared_ptr<Place> &place) {
  if (!place)
    return 0;
  if (!expected_.empty() && streams_.are_known_idle())
    find_expected();
  return place->address;
}

}  // namespace cutocl::runtime
