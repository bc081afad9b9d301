// cuRAND's host interface. Numbers are made on the host, and copied to the device in stream order.
#include "directions.h"
#include "sequence.h"
#include "support/queue.h"

#include <cutocl/device/error_functions.h>

#include <algorithm>
#include <new>
#include <variant>

using cutocl::random::Directions;
using cutocl::random::Sequence;
using cutocl::random::SobolTable;
using namespace cutocl::libraries;

using AnySequence = std::variant<Sequence<curandStateXORWOW>, Sequence<curandStatePhilox4_32_10>,
                                 Sequence<curandStateMRG32k3a>, Sequence<curandStateMtgp32>>;

struct curandGenerator_st {
  curandRngType_t type = CURAND_RNG_PSEUDO_DEFAULT;
  bool is_on_host = false;
  cudaStream_t stream = nullptr;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  unsigned dimensions = 1;
  bool is_seeded = false;  // not until the first use after a change of seed or offset
  std::shared_ptr<AnySequence> sequence;  // graphs share it
};

namespace {

// Even, so that no pair is split.
constexpr std::size_t kChunk = std::size_t{1} << 20;

constexpr bool kPairs = true;

curandStatus_t not_provided(const char *what) {
  say(concat("cuRAND's ", what, " is not provided; the default ordering is"));
  return CURAND_STATUS_TYPE_ERROR;
}

bool is_twister(curandRngType_t type) {
  return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937;
}

bool has_64_bits(curandGenerator_t generator) {
  return generator && generator->type >= CURAND_RNG_QUASI_SOBOL64;
}

bool is_poisson_mean(double mean) { return mean > 0 && mean <= 400000; }

bool is_quasirandom(curandGenerator_t generator) {
  return generator && generator->type >= CURAND_RNG_QUASI_DEFAULT;
}

curandStatus_t create(curandGenerator_t *generator, curandRngType_t type, bool is_on_host) {
  if (generator == nullptr)
    return CURAND_STATUS_INITIALIZATION_FAILED;
  if (type != CURAND_RNG_PSEUDO_DEFAULT && type != CURAND_RNG_PSEUDO_XORWOW &&
      type != CURAND_RNG_PSEUDO_PHILOX4_32_10 && type != CURAND_RNG_PSEUDO_MRG32K3A &&
      !is_twister(type) &&
      (type < CURAND_RNG_QUASI_DEFAULT || type > CURAND_RNG_QUASI_SCRAMBLED_SOBOL64))
    return CURAND_STATUS_TYPE_ERROR;
  *generator = new (std::nothrow) curandGenerator_st;
  if (*generator == nullptr)
    return CURAND_STATUS_ALLOCATION_FAILED;
  (*generator)->type = type;
  (*generator)->is_on_host = is_on_host;
  return CURAND_STATUS_SUCCESS;
}

AnySequence seeded_sequence(const curandGenerator_st &generator) {
  if (generator.type == CURAND_RNG_PSEUDO_PHILOX4_32_10)
    return Sequence<curandStatePhilox4_32_10>(generator.seed, generator.offset);
  if (generator.type == CURAND_RNG_PSEUDO_MRG32K3A)
    return Sequence<curandStateMRG32k3a>(generator.seed, generator.offset);
  if (is_twister(generator.type))
    return Sequence<curandStateMtgp32>(generator.seed, 0);
  return Sequence<curandStateXORWOW>(generator.seed, generator.offset);
}

void start(curandGenerator_st &generator) {
  if (!generator.sequence)
    generator.sequence = std::make_shared<AnySequence>(seeded_sequence(generator));
  else if (!generator.is_seeded)
    *generator.sequence = seeded_sequence(generator);
  generator.is_seeded = true;
}

bool is_captured(const curandGenerator_st &generator) {
  cudaStreamCaptureStatus status = cudaStreamCaptureStatusNone;
  return !generator.is_on_host && cudaStreamIsCapturing(generator.stream, &status) == cudaSuccess &&
         status != cudaStreamCaptureStatusNone;
}

/// A call's results. They come from draw(state), which gives two at once if `kInPairs`.
template <class T, bool kInPairs, class Draw> struct Request {
  void fill(auto &sequence, std::span<T> part) const {
    if constexpr (kInPairs)
      sequence.fill_pairs(part, draw);
    else
      sequence.fill(part, draw);
  }

  /// Calls send(to, part) for each part of the output.
  void fill_in_parts(auto &sequence, auto send) const {
    std::vector<T> staging(std::min(count, kChunk));
    for (std::size_t done = 0; done < count; done += kChunk) {
      const std::span part(staging.data(), std::min(count - done, kChunk));
      fill(sequence, part);
      send(output + done, part);
    }
  }

  /// As in cuRAND, each launch of the graph starts at the lane that is next now, and takes the
  /// states as it finds them. So it gives new numbers.
  template <class Kind> void capture(const curandGenerator_st &generator, Kind &sequence) const {
    const auto replay = [*this, shared = generator.sequence,
                         first = sequence.position()](Queue &queue) {
      Kind &current = std::get<Kind>(*shared);
      const std::uint64_t next = current.position();
      current.move_to(first);
      fill_in_parts(current, [&](T *to, std::span<T> part) {
        queue.write("the output", to, part.size_bytes(), part.data());
      });
      current.move_to(next);
    };
    submit("cuRAND", generator.stream, std::make_shared<Workspace>(), replay);
    sequence.pass_over(count, kInPairs);
  }

  void serve(const curandGenerator_st &generator, auto &sequence) const {
    if (generator.is_on_host)
      return fill(sequence, {output, count});
    if (is_captured(generator))
      return capture(generator, sequence);
    // A copy from pageable memory has read its source when it returns.
    fill_in_parts(sequence, [&](T *to, std::span<T> part) {
      check_cuda(cudaMemcpyAsync(to, part.data(), part.size_bytes(), cudaMemcpyHostToDevice,
                                 generator.stream));
    });
  }

  T *output;
  std::size_t count;
  Draw draw;
};

/// All points' first coordinates come first, then their second ones, and so on.
template <class State, class T>
curandStatus_t generate_points(curandGenerator_st &generator, T *output, std::size_t count,
                               auto draw) {
  if (count % generator.dimensions != 0)
    return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  const std::size_t points = count / generator.dimensions;
  using Table = Directions<typename State::Word>;
  const bool is_scrambled = generator.type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 ||
                            generator.type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
  const Table *table = is_scrambled ? &Table::scrambled() : &Table::get();
  const auto fill = [=, first = generator.offset](T *values) {
    for (std::size_t dimension = 0; dimension * points < count; ++dimension) {
      State state;
      curand_init(table->vectors[dimension], table->shifts[dimension], first, &state);
      std::generate_n(values + dimension * points, points, [&] { return draw(&state); });
    }
  };
  if (generator.is_on_host)
    fill(output);
  else
    submit("cuRAND", generator.stream, std::make_shared<Workspace>(), [=](Queue &queue) {
      std::vector<T> values(count);
      fill(values.data());
      queue.write("the output", output, Lines{count * sizeof(T)}, values.data());
    });
  generator.offset += points;
  return CURAND_STATUS_SUCCESS;
}

/// A quasirandom generator uses `draw_one`, since it never draws pairs.
template <bool kInPairs = false, class T, class Draw>
curandStatus_t generate(curandGenerator_t generator, T *output, std::size_t count, Draw draw,
                        auto draw_one) try {
  if (generator == nullptr)
    return CURAND_STATUS_NOT_INITIALIZED;
  if (has_64_bits(generator))
    return generate_points<curandStateSobol64>(*generator, output, count, draw_one);
  if (is_quasirandom(generator))
    return generate_points<curandStateSobol32>(*generator, output, count, draw_one);
  if (kInPairs && generator->type != CURAND_RNG_PSEUDO_PHILOX4_32_10 && count % 2 != 0)
    return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
  if (!generator->is_seeded && is_captured(*generator))
    fail(
        cudaStreamSynchronize(generator->stream),  // which spoils the capture
        "as in CUDA, a graph cannot seed a generator; call curandGenerateSeeds before the capture");
  start(*generator);
  const Request<T, kInPairs, Draw> request = {output, count, draw};
  std::visit([&](auto &sequence) { request.serve(*generator, sequence); }, *generator->sequence);
  return CURAND_STATUS_SUCCESS;
} catch (...) {
  return report_exception("cuRAND") == cudaErrorMemoryAllocation ? CURAND_STATUS_ALLOCATION_FAILED
                                                                 : CURAND_STATUS_LAUNCH_FAILURE;
}

template <class T>
curandStatus_t generate(curandGenerator_t generator, T *output, std::size_t count, auto draw) {
  return generate(generator, output, count, draw, draw);
}

template <class Word, std::size_t kBits>
curandStatus_t give_directions(Word (**vectors)[kBits], curandDirectionVectorSet_t set,
                               curandDirectionVectorSet_t plain) {
  if ((set != plain && set != plain + 1) || vectors == nullptr)
    return CURAND_STATUS_OUT_OF_RANGE;
  *vectors = (set == plain ? Directions<Word>::get() : Directions<Word>::scrambled()).vectors;
  return CURAND_STATUS_SUCCESS;
}

template <class Word> curandStatus_t give_shifts(Word **shifts) {
  if (shifts == nullptr)
    return CURAND_STATUS_OUT_OF_RANGE;
  *shifts = Directions<Word>::scrambled().shifts;
  return CURAND_STATUS_SUCCESS;
}

template <class Pair> Pair scaled(Pair pair, auto mean, auto deviation) {
  return {mean + deviation * pair.x, mean + deviation * pair.y};
}

double uniform_double(auto *state) { return curand_uniform_double(state); }

// The host interface spends two words on each, where the device interface spends one.
double uniform_double(curandStatePhilox4_32_10 *state) {
  const unsigned low = curand(state);
  return __cutocl::uniform_from(low, curand(state));
}

}  // namespace

curandStatus_t curandGetVersion(int *version) {
  if (version == nullptr)
    return CURAND_STATUS_OUT_OF_RANGE;
  *version = CURAND_VERSION;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGetProperty(libraryPropertyType type, int *value) {
  if (value == nullptr || static_cast<unsigned>(type) > PATCH_LEVEL)
    return CURAND_STATUS_OUT_OF_RANGE;
  *value = std::array{CURAND_VER_MAJOR, CURAND_VER_MINOR, CURAND_VER_PATCH}[type];
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t type) {
  return create(generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t type) {
  return create(generator, type, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  if (generator == nullptr)
    return CURAND_STATUS_NOT_INITIALIZED;
  delete generator;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  if (generator == nullptr)
    return CURAND_STATUS_NOT_INITIALIZED;
  generator->stream = stream;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  if (generator == nullptr)
    return CURAND_STATUS_NOT_INITIALIZED;
  if (is_quasirandom(generator))
    return CURAND_STATUS_TYPE_ERROR;
  if (is_twister(generator->type))
    generator->is_seeded = false;
  else if (generator->is_seeded && seed != generator->seed)
    curandSetGeneratorOffset(
        generator,
        std::visit([](auto &sequence) { return sequence.runs_taken(); }, *generator->sequence));
  generator->seed = seed;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  if (generator == nullptr)
    return CURAND_STATUS_NOT_INITIALIZED;
  if (is_twister(generator->type))
    return offset == 0 ? CURAND_STATUS_SUCCESS : CURAND_STATUS_TYPE_ERROR;
  generator->offset = offset;
  generator->is_seeded = false;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t order) {
  if (generator == nullptr)
    return CURAND_STATUS_NOT_INITIALIZED;
  if (is_quasirandom(generator))
    return order == CURAND_ORDERING_QUASI_DEFAULT ? CURAND_STATUS_SUCCESS
                                                  : CURAND_STATUS_OUT_OF_RANGE;
  if (order < CURAND_ORDERING_PSEUDO_BEST || order > CURAND_ORDERING_PSEUDO_DYNAMIC)
    return CURAND_STATUS_OUT_OF_RANGE;
  if (order == CURAND_ORDERING_PSEUDO_SEEDED)
    return not_provided("seeded ordering");
  if (order == CURAND_ORDERING_PSEUDO_LEGACY && generator->type == CURAND_RNG_PSEUDO_MRG32K3A)
    return not_provided("legacy ordering of MRG32k3a");
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return curandGenerateUniform(generator, nullptr, 0);
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) {
  if (has_64_bits(generator))
    return CURAND_STATUS_TYPE_ERROR;
  return generate(generator, output, count, [](auto *state) { return curand(state); });
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float *output, size_t count) {
  return generate(generator, output, count, [](auto *state) { return curand_uniform(state); });
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double *output,
                                           size_t count) {
  return generate(generator, output, count, [](auto *state) { return uniform_double(state); });
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float *output, size_t count,
                                    float mean, float deviation) {
  return generate<kPairs>(
      generator, output, count,
      [=](auto *state) { return scaled(curand_normal2(state), mean, deviation); },
      [=](auto *state) { return mean + deviation * curand_normal(state); });
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double *output, size_t count,
                                          double mean, double deviation) {
  return generate<kPairs>(
      generator, output, count,
      [=](auto *state) { return scaled(curand_normal2_double(state), mean, deviation); },
      [=](auto *state) { return mean + deviation * curand_normal_double(state); });
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float *output, size_t count,
                                       float mean, float deviation) {
  return generate<kPairs>(
      generator, output, count,
      [=](auto *state) { return curand_log_normal2(state, mean, deviation); },
      [=](auto *state) { return curand_log_normal(state, mean, deviation); });
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double *output,
                                             size_t count, double mean, double deviation) {
  return generate<kPairs>(
      generator, output, count,
      [=](auto *state) { return curand_log_normal2_double(state, mean, deviation); },
      [=](auto *state) { return curand_log_normal_double(state, mean, deviation); });
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned *output, size_t count,
                                     double mean) {
  if (!is_poisson_mean(mean))
    return CURAND_STATUS_OUT_OF_RANGE;
  return generate(generator, output, count,
                  [=](auto *state) { return curand_poisson(state, mean); });
}

curandStatus_t curandCreatePoissonDistribution(double mean,
                                               curandDiscreteDistribution_t *distribution) {
  if (distribution == nullptr || !is_poisson_mean(mean))
    return CURAND_STATUS_OUT_OF_RANGE;
  if (cudaMalloc(distribution, sizeof mean) != cudaSuccess)
    return CURAND_STATUS_ALLOCATION_FAILED;
  return cudaMemcpy(*distribution, &mean, sizeof mean, cudaMemcpyHostToDevice) == cudaSuccess
             ? CURAND_STATUS_SUCCESS
             : CURAND_STATUS_LAUNCH_FAILURE;
}

curandStatus_t curandDestroyDistribution(curandDiscreteDistribution_t distribution) {
  return distribution && cudaFree(distribution) == cudaSuccess ? CURAND_STATUS_SUCCESS
                                                               : CURAND_STATUS_NOT_INITIALIZED;
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned dimensions) {
  if (!is_quasirandom(generator))
    return generator ? CURAND_STATUS_TYPE_ERROR : CURAND_STATUS_NOT_INITIALIZED;
  if (dimensions > SobolTable::max_dimension)
    say(concat("Sobol's sequences have at most ", +SobolTable::max_dimension,
               " dimensions here; their table comes from Boost (Debian: libboost-dev)"));
  if (dimensions == 0 || dimensions > SobolTable::max_dimension)
    return CURAND_STATUS_OUT_OF_RANGE;
  generator->dimensions = dimensions;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long *output,
                                      size_t count) {
  if (generator && !has_64_bits(generator) && count > 0)
    return CURAND_STATUS_TYPE_ERROR;
  return generate(generator, output, count, [](auto *state) { return curand(state); });
}

curandStatus_t curandGetDirectionVectors32(curandDirectionVectors32_t **vectors,
                                           curandDirectionVectorSet_t set) {
  return give_directions(vectors, set, CURAND_DIRECTION_VECTORS_32_JOEKUO6);
}

curandStatus_t curandGetDirectionVectors64(curandDirectionVectors64_t **vectors,
                                           curandDirectionVectorSet_t set) {
  return give_directions(vectors, set, CURAND_DIRECTION_VECTORS_64_JOEKUO6);
}

curandStatus_t curandGetScrambleConstants32(unsigned **constants) { return give_shifts(constants); }

curandStatus_t curandGetScrambleConstants64(unsigned long long **constants) {
  return give_shifts(constants);
}
