// The direction vectors of Sobol's sequences, from Joe and Kuo's starting values, which Boost has.
#pragma once

#include <bit>
#include <cstddef>
#include <memory>
#include <random>

#if __has_include(<boost/random/detail/sobol_table.hpp>)
#include <boost/random/detail/sobol_table.hpp>
#endif

namespace cutocl::random {

#ifdef BOOST_RANDOM_SOBOL_MAX_DIMENSION
using SobolTable = boost::random::detail::qrng_tables::sobol;
#else
/// The first dimension needs no table.
struct SobolTable {
  static constexpr unsigned max_dimension = 1;
  static unsigned polynomial(std::size_t);
  static unsigned minit(std::size_t, std::size_t);
};
#endif

template <class Word> struct Directions {
  static constexpr int kBits = 8 * sizeof(Word);

  static Directions &get() {
    static const auto directions = std::make_unique<Directions>();
    return *directions;
  }

  static Directions &scrambled() {
    static const auto directions = [] {
      auto made = std::make_unique<Directions>();
      made->scramble();
      return made;
    }();
    return *directions;
  }

  Directions() {
    for (int bit = 0; bit < kBits; ++bit)
      vectors[0][bit] = Word{1} << (kBits - 1 - bit);
    if constexpr (SobolTable::max_dimension > 1)
      for (unsigned dimension = 1; dimension < SobolTable::max_dimension; ++dimension)
        extend(dimension - 1, vectors[dimension]);
  }

  /// Continues the starting values by the recurrence of their primitive polynomial.
  static void extend(unsigned row, Word *vector) {
    const unsigned polynomial = SobolTable::polynomial(row);
    const int degree = static_cast<int>(std::bit_width(polynomial)) - 1;
    for (int bit = 0; bit < degree; ++bit)
      vector[bit] = Word{SobolTable::minit(row, bit)} << (kBits - 1 - bit);
    for (int bit = degree; bit < kBits; ++bit) {
      vector[bit] = vector[bit - degree] >> degree;
      for (int back = 1; back <= degree; ++back)
        if (polynomial >> (degree - back) & 1)
          vector[bit] ^= vector[bit - back];
    }
  }

  /// Lets each bit of a coordinate flip a random choice of the lower ones, and adds a random shift.
  /// That keeps the points' even spread (Matousek's linear scrambling).
  void scramble() {
    std::mt19937_64 random;  // NOLINT(cert-msc51-cpp): every run must get the same points
    for (unsigned dimension = 0; dimension < SobolTable::max_dimension; ++dimension) {
      shifts[dimension] = static_cast<Word>(random());
      for (int bit = 1; bit < kBits; ++bit) {
        const Word flips = static_cast<Word>(random()) >> (kBits - bit);
        for (Word &vector : vectors[dimension])
          vector ^= flips * (vector >> bit & 1);
      }
    }
  }

  Word vectors[SobolTable::max_dimension][kBits];
  Word shifts[SobolTable::max_dimension] = {};
};

}  // namespace cutocl::random
