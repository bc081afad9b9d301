// Solves where pointers lead, knowing nothing of the IR.
//
// A node stands for a pointer value: the spaces that it may be in, the region of memory that it
// leads to, and its offsets there. Spaces and offsets flow along directed edges. Regions are
// unified, which keeps the work near linear. A region knows the pointers that it holds by their
// byte offsets, so casts and unions need no rules of their own.
#pragma once

#include "passes/common/spaces/space_set.h"

#include <deque>
#include <map>
#include <optional>

namespace cutocl::passes::spaces {

/// `start` plus any multiple of `stride`.
struct Offsets {
  std::int64_t start = 0;
  std::int64_t stride = 0;

  bool operator==(const Offsets &) const = default;
  Offsets operator+(Offsets other) const;
};

/// The value of a node, moved by `shift`.
struct Address {
  unsigned node = 0;
  Offsets shift;

  Address operator+(Offsets more) const { return {node, shift + more}; }
};

/// A solved address. The default leads to global memory of which nothing is known.
struct Target {
  SpaceSet spaces;
  std::optional<unsigned> region;
  std::int64_t offset = 0;

  Target operator+(std::uint64_t bytes) const {
    return {spaces, region, offset + static_cast<std::int64_t>(bytes)};
  }
};

class FlowGraph {
public:
  FlowGraph();

  /// A pointer to the start of a new object.
  Address object(SpaceSet spaces);
  /// A pointer that has only the values that flow into it.
  Address unknown();
  /// The pointer that is kept at `address`.
  Address slot(Address address);
  /// A pointer to a private object that is no part of the region which holds it, but is found as
  /// if a slot at `position` led to it. So the pointers in a frame's variables stay apart.
  Address object_in_frame(Address frame, unsigned position);
  /// The one pointer that stands for all those kept in host-visible memory.
  [[nodiscard]] Address stored() const { return stored_; }
  /// The one pointer that stands for all those that pass through integers or bytes.
  [[nodiscard]] Address exposed() const { return exposed_; }

  void flow(Address from, Address to);
  void allow(Address pointer, SpaceSet spaces);
  void unify(Address a, Address b);
  /// The object at `address` is seen through several types, so its pointers may be seen as bytes.
  void reinterpret(Address address);
  /// `size` bytes that are not typed as pointers are read or written. Unlikely accesses count
  /// only if nothing else gives some pointer a value.
  void touch_bytes(Address address, std::uint64_t size, bool is_write, bool is_unlikely = false);

  void solve();
  /// After `solve`, makes generic the pointers that may be narrow where CUDA's layout matters: at
  /// these places, and in the regions that a generic pointer reaches by CUDA's offsets.
  void keep_layouts(const std::vector<Target> &places);

  Target target(Address address);
  /// Where the pointer that is kept at `place` leads.
  Target pointee(const Target &place);
  /// Whether some pointer gets its value from bytes.
  [[nodiscard]] bool assembles_pointers() const { return assembles_pointers_; }
  /// The places of those accesses to bytes that certainly meet a pointer.
  [[nodiscard]] const std::vector<Address> &punned() const { return punned_; }

private:
  struct Link {
    Offsets shift;
    unsigned node = 0;
  };
  struct Node {
    unsigned parent = 0;
    unsigned region = 0;
    SpaceSet spaces;
    std::optional<Offsets> offsets;
    std::vector<Link> successors;
    std::vector<Link> slots;
    bool is_queued = false;
  };
  struct Region {
    unsigned parent = 0;
    std::int64_t stride = 0;  // offsets that differ by a multiple of it share a slot
    std::map<std::int64_t, unsigned> slots;
  };
  struct ByteAccess {
    Address address;
    std::int64_t size = 0;
    bool is_write = false;
    bool is_unlikely = false;
  };

  unsigned root(unsigned node);
  unsigned region_of(unsigned node);
  void enqueue(unsigned node);
  void widen(unsigned node, SpaceSet spaces, std::optional<Offsets> offsets);
  void merge_nodes(unsigned a, unsigned b);
  void merge_regions(unsigned a, unsigned b);
  void add_slot(Region &region, Offsets offsets, unsigned node);
  void fold(Region &region, std::int64_t stride);
  void visit(unsigned node);
  void propagate();
  bool expose_punned_slots();
  bool make_wide(unsigned node);

  std::vector<Node> nodes_;
  std::vector<Region> regions_;  // each node starts with the region of its own number
  std::deque<unsigned> queue_;
  std::vector<std::pair<unsigned, unsigned>> merges_;
  std::vector<Address> reinterpreted_;
  std::vector<ByteAccess> byte_accesses_;
  std::vector<Address> punned_;
  Address stored_;
  Address exposed_;
  bool assembles_pointers_ = false;
  bool counts_unlikely_ = false;
};

}  // namespace cutocl::passes::spaces
