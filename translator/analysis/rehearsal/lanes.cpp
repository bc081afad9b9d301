#include "analysis/rehearsal/lanes.h"

namespace cutocl::analysis {

using namespace ir;

namespace {

constexpr Number kLargestKnown = Number{1} << 40;

bool is_scalar(const TypeRef &type) { return is_arithmetic(type) || is_pointer(type); }

Number opposite_of(Number truth) { return is_known(truth) ? Number{truth == 0} : ~truth; }

Number is_negative(Number number) { return is_known(number) ? number >> 63 : unknown(number, 1); }

Number is_zero(Number number) {
  return is_known(number) ? Number{number == 0} : unknown(std::min(number, -number), 2);
}

Number apply_to_known(Op op, std::int64_t a, std::int64_t b) {
  switch (op) {
  case Op::Divide:
    return b != 0 ? a / b : 0;
  case Op::Remainder:
    return b != 0 ? a % b : 0;
  case Op::ShiftRight:
    return a >> (b & 63);
  case Op::BitAnd:
    return a & b;
  case Op::BitOr:
    return a | b;
  default:
    return a ^ b;
  }
}

Number apply_to(Op op, Number a, Number b) {
  switch (op) {
  case Op::Add:
    return a + b;
  case Op::Subtract:
    return a - b;
  case Op::Multiply:
    return a * b;
  case Op::ShiftLeft:
    return b < kWarpSize ? a << b : a * unknown(b);
  case Op::Less:
    return is_negative(a - b);
  case Op::Greater:
    return is_negative(b - a);
  case Op::GreaterEqual:
    return opposite_of(is_negative(a - b));
  case Op::LessEqual:
    return opposite_of(is_negative(b - a));
  case Op::Equal:
    return is_zero(a - b);
  case Op::NotEqual:
    return opposite_of(is_zero(a - b));
  default:
    if (is_known(a) && is_known(b))
      return apply_to_known(op, static_cast<std::int64_t>(a), static_cast<std::int64_t>(b));
    return unknown(unknown(a, b), static_cast<Number>(op));
  }
}

}  // namespace

bool is_known(Number number) { return number + kLargestKnown < 2 * kLargestKnown; }

Number unknown(Number a, Number b) {
  // SplitMix64's finaliser. Unlike llvm::hash_combine it gives the same result in every run.
  Number x = (a + 1) * 0x9e3779b97f4a7c15 + std::rotl(b * 0xd1b54a32d192ed03, 29);
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

Values Values::all(Number number) {
  Values values;
  values.lanes.fill(number);
  return values;
}

bool Values::agree(Lanes among) const {
  bool same = true;
  for_each_lane(among, [&](unsigned lane) { same = same && lanes[lane] == first(among); });
  return same;
}

Values Contents::load(Number offset, const TypeRef &type) const {
  const Number own_seed = unknown(seed, offset);
  if (!is_scalar(type)) {
    auto part = std::make_shared<Contents>(Contents{{}, own_seed, rest_agrees});
    const Number end = offset + size_of(type);
    for (auto it = scalars.lower_bound(offset); it != scalars.end() && it->first < end; ++it)
      part->scalars.emplace(it->first - offset, it->second);
    return {.contents = std::move(part)};
  }
  if (const auto stored = scalars.find(offset); stored != scalars.end())
    return stored->second;
  return Values::from([&](unsigned lane) { return unknown(own_seed, rest_agrees ? 0 : lane); });
}

void Contents::store(Number offset, const TypeRef &type, const Values &values, Lanes lanes) {
  const auto blend = [&](Number at, const Values &source) {
    Values &cell = scalars.try_emplace(at, source).first->second;
    cell.object = source.object;
    for_each_lane(lanes, [&](unsigned lane) { cell.lanes[lane] = source.lanes[lane]; });
  };
  if (is_scalar(type))
    return blend(offset, values);
  std::erase_if(scalars, [&](const auto &cell) { return cell.first - offset < size_of(type); });
  rest_agrees = values.contents && values.contents->rest_agrees;
  if (values.contents)
    for (const auto &[at, part] : values.contents->scalars)
      blend(offset + at, part);
}

Values apply(Op op, const Values &a, const Values &b, const TypeRef &type) {
  Values result =
      Values::from([&](unsigned lane) { return apply_to(op, a.lanes[lane], b.lanes[lane]); });
  if (op == Op::Add || (op == Op::Subtract && b.object == nullptr))
    result.object = a.object != nullptr ? a.object : b.object;
  return convert(std::move(result), type);
}

Values convert(Values values, const TypeRef &type) {
  if (!is_integer(type) || size_of(type) == sizeof(Number))
    return values;
  const unsigned unused = 64 - 8 * size_of(type);
  const bool has_sign = is_signed(type);
  for (Number &number : values.lanes) {
    if (!is_known(number))
      continue;
    if (is_bool(type))
      number = number != 0;
    else if (has_sign)
      number = static_cast<std::int64_t>(number << unused) >> unused;
    else
      number = number << unused >> unused;
  }
  return values;
}

Values negation(Values truth) {
  for (Number &number : truth.lanes)
    number = opposite_of(number);
  return truth;
}

Values mix(const Values &a, const Values &b) {
  return Values::from([&](unsigned lane) { return unknown(a.lanes[lane], b.lanes[lane]); });
}

}  // namespace cutocl::analysis
