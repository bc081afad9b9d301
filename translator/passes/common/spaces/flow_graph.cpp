#include "passes/common/spaces/flow_graph.h"

#include <numeric>
#include <set>
#include <utility>

namespace cutocl::passes::spaces {
namespace {

constexpr std::int64_t kPointerSize = 8;

std::int64_t reduce(std::int64_t offset, std::int64_t stride) {
  return stride == 0 ? offset : (offset % stride + stride) % stride;
}

Offsets join(Offsets a, Offsets b) {
  return {a.start, std::gcd(std::gcd(a.stride, b.stride), a.start - b.start)};
}

/// Whether `size` bytes at one of `offsets` can meet a pointer at offset zero.
bool meets_pointer(Offsets offsets, std::int64_t size) {
  const std::int64_t start = reduce(offsets.start, offsets.stride);
  if (offsets.stride == 0)
    return start < kPointerSize && start + size > 0;
  return start < kPointerSize || start + size > offsets.stride;
}

template <class Item> unsigned find_root(std::vector<Item> &items, unsigned id) {
  while (items[id].parent != id)
    id = items[id].parent = items[items[id].parent].parent;
  return id;
}

template <class Item> void absorb(std::vector<Item> &into, std::vector<Item> &from) {
  if (into.size() < from.size())
    into.swap(from);
  into.insert(into.end(), from.begin(), from.end());
  from = {};
}

}  // namespace

Offsets Offsets::operator+(Offsets other) const {
  return {start + other.start, std::gcd(stride, other.stride)};
}

FlowGraph::FlowGraph() {
  for (Address *pointer : {&stored_, &exposed_}) {
    *pointer = unknown();
    widen(pointer->node, SpaceSet::global() | SpaceSet::null(), Offsets{0, 1});
  }
}

Address FlowGraph::unknown() {
  const auto id = static_cast<unsigned>(nodes_.size());
  nodes_.push_back({.parent = id, .region = id});
  regions_.push_back({.parent = id});
  return {id};
}

Address FlowGraph::object(SpaceSet spaces) {
  const Address address = unknown();
  widen(address.node, spaces, Offsets{});
  return address;
}

Address FlowGraph::slot(Address address) {
  const Address pointer = unknown();
  nodes_[address.node].slots.push_back({address.shift, pointer.node});
  return pointer;
}

Address FlowGraph::object_in_frame(Address frame, unsigned position) {
  const Address pointer = slot(frame + Offsets{position});
  widen(pointer.node, SpaceSet(ir::Space::Private), Offsets{});
  return pointer;
}

void FlowGraph::flow(Address from, Address to) {
  nodes_[from.node].successors.push_back({from.shift, to.node});
  merge_regions(region_of(from.node), region_of(to.node));
}

void FlowGraph::allow(Address pointer, SpaceSet spaces) { widen(pointer.node, spaces, {}); }

void FlowGraph::unify(Address a, Address b) { merges_.emplace_back(a.node, b.node); }

void FlowGraph::reinterpret(Address address) { reinterpreted_.push_back(address); }

void FlowGraph::touch_bytes(Address address, std::uint64_t size, bool is_write, bool is_unlikely) {
  byte_accesses_.push_back({address, static_cast<std::int64_t>(size), is_write, is_unlikely});
}

unsigned FlowGraph::root(unsigned node) { return find_root(nodes_, node); }

unsigned FlowGraph::region_of(unsigned node) { return find_root(regions_, nodes_[node].region); }

void FlowGraph::enqueue(unsigned node) {
  if (!std::exchange(nodes_[node].is_queued, true))
    queue_.push_back(node);
}

void FlowGraph::widen(unsigned node, SpaceSet spaces, std::optional<Offsets> offsets) {
  Node &known = nodes_[node];
  spaces = spaces | known.spaces;
  if (known.offsets)
    offsets = join(*known.offsets, offsets.value_or(*known.offsets));
  if (spaces == known.spaces && offsets == known.offsets)
    return;
  known.spaces = spaces;
  known.offsets = offsets;
  enqueue(node);
}

void FlowGraph::merge_nodes(unsigned a, unsigned b) {
  if (a == b)
    return;
  merge_regions(region_of(a), region_of(b));
  nodes_[b].parent = a;
  absorb(nodes_[a].successors, nodes_[b].successors);
  absorb(nodes_[a].slots, nodes_[b].slots);
  widen(a, nodes_[b].spaces, nodes_[b].offsets);
  enqueue(a);
}

void FlowGraph::merge_regions(unsigned a, unsigned b) {
  if (a == b)
    return;
  if (regions_[a].slots.size() < regions_[b].slots.size())
    std::swap(a, b);
  regions_[b].parent = a;
  fold(regions_[a], regions_[b].stride);
  for (const auto &[offset, node] : std::exchange(regions_[b].slots, {}))
    add_slot(regions_[a], {offset}, node);
}

void FlowGraph::fold(Region &region, std::int64_t stride) {
  stride = std::gcd(stride, region.stride);
  if (std::exchange(region.stride, stride) == stride)
    return;
  for (const auto &[offset, node] : std::exchange(region.slots, {}))
    add_slot(region, {offset}, node);
}

void FlowGraph::add_slot(Region &region, Offsets offsets, unsigned node) {
  fold(region, offsets.stride);
  const auto [slot, is_new] = region.slots.try_emplace(reduce(offsets.start, region.stride), node);
  if (!is_new)
    merges_.emplace_back(slot->second, node);
}

void FlowGraph::visit(unsigned node) {
  const SpaceSet spaces = nodes_[node].spaces;
  const std::optional<Offsets> offsets = nodes_[node].offsets;
  for (const Link &edge : nodes_[node].successors)
    widen(root(edge.node), spaces, offsets ? std::optional(*offsets + edge.shift) : std::nullopt);
  if (!offsets)
    return;
  for (const Link &slot : nodes_[node].slots) {
    add_slot(regions_[region_of(node)], *offsets + slot.shift, slot.node);
    if (spaces.is_host_visible())
      merges_.emplace_back(stored_.node, slot.node);
  }
}

void FlowGraph::propagate() {
  while (!merges_.empty() || !queue_.empty()) {
    while (!merges_.empty()) {
      const auto [a, b] = merges_.back();
      merges_.pop_back();
      merge_nodes(root(a), root(b));
    }
    // Whole rounds, so that a node that many others merge into is not visited once for each.
    for (const unsigned node : std::exchange(queue_, {})) {
      nodes_[node].is_queued = false;
      visit(node);
    }
  }
}

/// A pointer whose bytes are seen must be tagged, and may be any other whose bytes are seen.
bool FlowGraph::expose_punned_slots() {
  std::set<unsigned> suspects;
  for (const Address &address : reinterpreted_)
    suspects.insert(region_of(address.node));
  punned_.clear();
  for (const ByteAccess &access : byte_accesses_) {
    const unsigned id = region_of(access.address.node);
    const std::optional<Offsets> base = nodes_[root(access.address.node)].offsets;
    if (!base || !suspects.contains(id))
      continue;
    const Region &region = regions_[id];
    for (const auto &[offset, node] : region.slots) {
      const Offsets distance = *base + access.address.shift + Offsets{-offset, region.stride};
      if (!meets_pointer(distance, access.size))
        continue;
      counts_unlikely_ |=
          access.is_unlikely && access.is_write && nodes_[root(node)].spaces == SpaceSet();
      if (access.is_unlikely && !counts_unlikely_)
        continue;
      assembles_pointers_ |= access.is_write;
      if ((*base + access.address.shift).stride == 0)
        punned_.push_back(access.address);
      if (root(node) != root(exposed_.node))
        merges_.emplace_back(exposed_.node, node);
    }
  }
  return !merges_.empty();
}

void FlowGraph::solve() {
  propagate();
  // What is reached through a pointer that is only ever null must still have consistent types.
  for (unsigned id = 0; id < nodes_.size(); ++id) {
    const Node &node = nodes_[root(id)];
    if (!node.offsets && !node.slots.empty()) {
      widen(root(id), {}, Offsets{});
      propagate();
    }
  }
  while (expose_punned_slots())
    propagate();
}

bool FlowGraph::make_wide(unsigned node) {
  const bool is_narrow = nodes_[root(node)].spaces.may_be_narrow();
  if (is_narrow)
    widen(root(node), SpaceSet::wide(), {});
  return is_narrow;
}

void FlowGraph::keep_layouts(const std::vector<Target> &places) {
  for (const Target &place : places) {
    const Region &region = regions_[*place.region];
    const auto slot = region.slots.find(reduce(place.offset, region.stride));
    if (slot != region.slots.end())
      make_wide(slot->second);
  }
  for (bool has_widened = true; std::exchange(has_widened, false);) {
    propagate();
    std::set<unsigned> reached;
    for (unsigned id = 0; id < nodes_.size(); ++id)
      if (nodes_[id].spaces.is_generic() && reached.insert(region_of(id)).second)
        for (const auto &[offset, slot] : regions_[region_of(id)].slots)
          has_widened |= make_wide(slot);
  }
}

Target FlowGraph::target(Address address) {
  const Node &node = nodes_[root(address.node)];
  return {node.spaces, region_of(address.node),
          node.offsets.value_or(Offsets{}).start + address.shift.start};
}

Target FlowGraph::pointee(const Target &place) {
  if (place.spaces.is_host_visible())
    return target(stored_);
  if (!place.region)
    return {};
  const Region &region = regions_[*place.region];
  const auto slot = region.slots.find(reduce(place.offset, region.stride));
  return slot == region.slots.end() ? Target{} : target({slot->second});
}

}  // namespace cutocl::passes::spaces
