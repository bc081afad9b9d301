// NVTX's Category++ interface. It does nothing, as under CUDA when no profiler is attached.
#pragma once

#include <string>

#include "nvToolsExt.h"

#define NVTX3_CPP_DEFINITIONS_V1_0

namespace nvtx3 {
inline namespace v1 {
namespace detail {

/// Takes whatever describes an event.
struct Ignored {
  template <class... Parts> constexpr Ignored(const Parts &...) noexcept {}
  Ignored(const Ignored &) = default;
  Ignored &operator=(const Ignored &) = default;
  ~Ignored() {}  // so that a range which is only declared draws no warning
};

}  // namespace detail

struct domain {
  struct global {};
  template <class Domain = global> static const domain &get() noexcept {
    static const domain only{};
    return only;
  }
  operator nvtxDomainHandle_t() const noexcept { return nullptr; }
};

struct rgb {
  using component_type = uint8_t;
  constexpr rgb(uint8_t red, uint8_t green, uint8_t blue) noexcept : red(red), green(green), blue(blue) {}
  const uint8_t red, green, blue;
};

struct argb : rgb {
  constexpr argb(uint8_t alpha, uint8_t red, uint8_t green, uint8_t blue) noexcept : rgb(red, green, blue), alpha(alpha) {}
  const uint8_t alpha;
};

class color {
public:
  using value_type = uint32_t;
  constexpr color(uint32_t code) noexcept : value_(code) {}
  constexpr color(argb c) noexcept : value_(uint32_t{c.alpha} << 24 | c.red << 16 | c.green << 8 | c.blue) {}
  constexpr color(rgb c) noexcept : color(argb(0xff, c.red, c.green, c.blue)) {}
  constexpr uint32_t get_value() const noexcept { return value_; }
  constexpr nvtxColorType_t get_type() const noexcept { return NVTX_COLOR_ARGB; }

private:
  uint32_t value_;
};

class category {
public:
  using id_type = uint32_t;
  constexpr explicit category(uint32_t id) noexcept : id_(id) {}
  constexpr uint32_t get_id() const noexcept { return id_; }

private:
  uint32_t id_;
};

template <class Domain = domain::global> struct named_category_in : category {
  template <class Character> named_category_in(uint32_t id, const Character *) noexcept : category(id) {}
  template <class Category> static const named_category_in &get() noexcept {
    static const named_category_in only(Category::id, Category::name);
    return only;
  }
};

template <class Domain = domain::global> struct registered_string_in : detail::Ignored {
  using Ignored::Ignored;
  template <class Message> static const registered_string_in &get() noexcept {
    static const registered_string_in only;
    return only;
  }
  nvtxStringHandle_t get_handle() const noexcept { return nullptr; }
};

struct message : detail::Ignored {
  using Ignored::Ignored;
};

struct payload : detail::Ignored {
  using Ignored::Ignored;
};

struct event_attributes : detail::Ignored {
  using Ignored::Ignored;
  const nvtxEventAttributes_t *get() const noexcept {
    static const nvtxEventAttributes_t none = {};
    return &none;
  }
};

struct range_handle {
  using value_type = nvtxRangeId_t;
  constexpr range_handle() noexcept = default;
  constexpr range_handle(decltype(nullptr)) noexcept {}
  constexpr explicit operator bool() const noexcept { return false; }
  constexpr nvtxRangeId_t get_value() const noexcept { return 0; }
};

template <class Domain = domain::global> struct scoped_range_in : detail::Ignored {
  using Ignored::Ignored;
};

template <class Domain = domain::global> struct unique_range_in : detail::Ignored {
  using Ignored::Ignored;
};

using named_category = named_category_in<>;
using registered_string = registered_string_in<>;
using scoped_range = scoped_range_in<>;
using unique_range = unique_range_in<>;

template <class Domain = domain::global, class... Parts> void mark_in(const Parts &...) noexcept {}
template <class... Parts> void mark(const Parts &...) noexcept {}
template <class Domain = domain::global, class... Parts> range_handle start_range_in(const Parts &...) noexcept { return {}; }
template <class... Parts> range_handle start_range(const Parts &...) noexcept { return {}; }
template <class Domain = domain::global> void end_range_in(range_handle) noexcept {}
inline void end_range(range_handle) noexcept {}

}  // namespace v1
}  // namespace nvtx3

#define NVTX3_FUNC_RANGE_IF_IN(Domain, condition) const ::nvtx3::scoped_range_in<Domain> nvtx3_range(condition);
#define NVTX3_FUNC_RANGE_IF(condition) NVTX3_FUNC_RANGE_IF_IN(::nvtx3::domain::global, condition)
#define NVTX3_FUNC_RANGE_IN(Domain) NVTX3_FUNC_RANGE_IF_IN(Domain, true)
#define NVTX3_FUNC_RANGE() NVTX3_FUNC_RANGE_IF(true)
