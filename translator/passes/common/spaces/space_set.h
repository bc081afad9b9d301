// The set of places to which a pointer may lead.
#pragma once

#include "ir/type.h"

namespace cutocl::passes::spaces {

class SpaceSet {
public:
  constexpr SpaceSet() = default;
  constexpr explicit SpaceSet(ir::Space space) : bits_(1U << static_cast<unsigned>(space)) {}
  static constexpr SpaceSet null() { return SpaceSet(kNull); }
  /// Marks memory that the host can write, whose pointers are therefore device addresses.
  static constexpr SpaceSet host_visible() { return SpaceSet(kHostVisible); }
  /// Marks a pointer that must take 8 bytes, which only a generic one does on every device.
  static constexpr SpaceSet wide() { return SpaceSet(kWide); }
  static constexpr SpaceSet global() { return SpaceSet(ir::Space::Global) | host_visible(); }

  constexpr SpaceSet operator|(SpaceSet other) const { return SpaceSet(bits_ | other.bits_); }
  bool operator==(const SpaceSet &) const = default;

  [[nodiscard]] bool has(ir::Space space) const { return (*this | SpaceSet(space)) == *this; }
  [[nodiscard]] bool may_be_null() const { return (bits_ & kNull) != 0; }
  [[nodiscard]] bool is_host_visible() const { return (bits_ & kHostVisible) != 0; }
  [[nodiscard]] bool is_generic() const { return (bits_ & kWide) != 0 || list().size() > 1; }
  /// AMD's GPUs give local and private pointers 4 bytes.
  [[nodiscard]] bool may_be_narrow() const {
    return !is_generic() && (has(ir::Space::Local) || has(ir::Space::Private));
  }

  /// Global comes last, since it is what an address without a tag means.
  [[nodiscard]] std::vector<ir::Space> list() const {
    using enum ir::Space;
    std::vector<ir::Space> spaces;
    for (const ir::Space space : {Private, Local, Constant, Global})
      if (has(space))
        spaces.push_back(space);
    return spaces;
  }

  /// The space of a pointer that is not generic. One that leads nowhere counts as global.
  [[nodiscard]] ir::Space only() const {
    const std::vector<ir::Space> spaces = list();
    return spaces.empty() ? ir::Space::Global : spaces.front();
  }

private:
  static constexpr unsigned kNull = 1U << 5;
  static constexpr unsigned kHostVisible = 1U << 6;
  static constexpr unsigned kWide = 1U << 7;

  constexpr explicit SpaceSet(unsigned bits) : bits_(bits) {}

  unsigned bits_ = 0;
};

}  // namespace cutocl::passes::spaces
