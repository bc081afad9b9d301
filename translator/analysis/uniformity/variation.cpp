#include "analysis/uniformity/variation.h"

#include <llvm/ADT/Hashing.h>

namespace cutocl::analysis {
namespace {

constexpr std::uint64_t kWordSize = 4;
constexpr std::uint64_t kLargestObject = 64 * kWordSize;

Words words_of(const Place &place) {
  if (place.size == 0 || place.size >= kLargestObject)
    return kAllWords;
  const std::uint64_t first = place.offset / kWordSize;
  const std::uint64_t last = (place.offset + place.size - 1) / kWordSize;
  return kAllWords >> (63 - last) & kAllWords << first;
}

bool is_whole_words(const Place &place) {
  return place.is_exact && place.offset % kWordSize == 0 && place.size % kWordSize == 0;
}

}  // namespace

Place Place::whole(const ir::Variable &variable, const ir::TypeRef &type) {
  const std::uint64_t size = ir::size_of(type);
  return {.variable = &variable,
          .size = (size + kWordSize - 1) / kWordSize * kWordSize,
          .is_exact = size <= kLargestObject};
}

void Place::narrow(std::uint64_t part_offset, const ir::TypeRef &type) {
  const std::uint64_t part_size = ir::size_of(type);
  is_exact = is_exact && part_offset < size && part_size <= size - part_offset;
  if (is_exact) {
    offset += part_offset;
    size = part_size;
  }
}

Words Variation::read(const Place &place) const {
  if (place.varies || place.variable == nullptr)
    return place.varies ? kAllWords : 0;
  const Words found = lookup(place.variable) & words_of(place);
  if (is_whole_words(place))
    return found >> place.offset / kWordSize;
  return found != 0 ? kAllWords : 0;
}

void Variation::write(const Place &place, Words varying) {
  if (place.variable == nullptr)
    return;
  const Words words = words_of(place);
  Words state = lookup(place.variable);
  if (is_whole_words(place) && !place.varies)
    state = (state & ~words) | (varying << place.offset / kWordSize & words);
  else if (varying != 0 || place.varies)
    state |= words;
  set(place.variable, state);
}

bool Variation::merge(const Variation &other) {
  bool grew = false;
  for (size_t i = 0; i < kParts; ++i) {
    if (other.parts_[i] == nullptr || other.parts_[i] == parts_[i])
      continue;
    for (const auto &[variable, words] : *other.parts_[i])
      if (const Words state = lookup(variable); (words & ~state) != 0) {
        set(variable, state | words);
        grew = true;
      }
    if (parts_[i] == nullptr || *parts_[i] == *other.parts_[i])
      parts_[i] = other.parts_[i];
  }
  return grew;
}

size_t Variation::part_of(const ir::Variable *variable) {
  return llvm::hash_value(variable) % kParts;
}

Words Variation::lookup(const ir::Variable *variable) const {
  const std::shared_ptr<Part> &part = parts_[part_of(variable)];
  return part != nullptr ? part->lookup(variable) : 0;
}

void Variation::set(const ir::Variable *variable, Words words) {
  if (lookup(variable) == words)
    return;
  std::shared_ptr<Part> &part = parts_[part_of(variable)];
  if (part.use_count() != 1)
    part = std::make_shared<Part>(part != nullptr ? *part : Part());
  if (words == 0)
    part->erase(variable);
  else
    (*part)[variable] = words;
}

}  // namespace cutocl::analysis
