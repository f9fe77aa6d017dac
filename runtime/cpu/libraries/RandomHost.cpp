// cuRAND's host API, with its default generator.
#include "runtime/cpu/libraries/Operands.h"
#include "runtime/cpu/libraries/Random.h"

using namespace cuvet;
using namespace cuvet::runtime;
using namespace cuvet::runtime::cpu;

// NOLINTNEXTLINE(readability-identifier-naming): cuRAND's name
struct curandGenerator_st {
  /// Each result, or pair of normal ones, comes from the next of so many sequences.
  static constexpr unsigned sequences = 4096;

  void prepare() {
    for (std::uint64_t sequence = states.size(); sequence < sequences; ++sequence) {
      rng::start(states.emplace_back(), seed, sequence);
      rng::skip(states.back(), (offset / sequences) + (sequence < offset % sequences ? 1 : 0));
    }
  }
  rng::Xorwow &take() { return states[offset++ % sequences]; }

  bool isOnHost = false;
  cudaStream_t stream = nullptr;
  std::uint64_t seed = 0;
  std::uint64_t offset = 0;
  /// Empty after a new seed or offset.
  std::vector<rng::Xorwow> states;
};

namespace {

using Generator = curandGenerator_st;

std::set<Generator *> &generators() { return lasting<std::set<Generator *>>(); }

const char *nameOf(curandRngType_t kind) {
  switch (kind) {
  case CURAND_RNG_PSEUDO_MRG32K3A:
    return "MRG32k3a";
  case CURAND_RNG_PSEUDO_MTGP32:
    return "MTGP32";
  case CURAND_RNG_PSEUDO_MT19937:
    return "MT19937";
  case CURAND_RNG_PSEUDO_PHILOX4_32_10:
    return "Philox";
  default:
    return kind >= CURAND_RNG_QUASI_DEFAULT && kind <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64 ? "Sobol"
                                                                                          : nullptr;
  }
}

curandStatus_t create(Entry entry, curandGenerator_t *generator, curandRngType_t kind,
                      bool isOnHost) {
  const LibraryCall call(entry);
  if (nameOf(kind))
    call.lacks(join("cuRAND's generator ", nameOf(kind), " in ", entry.name));
  if (kind != CURAND_RNG_PSEUDO_DEFAULT && kind != CURAND_RNG_PSEUDO_XORWOW) {
    call.reject("there is no such kind of generator");
    return CURAND_STATUS_TYPE_ERROR;
  }
  // A destroyed generator's address is never used again, so that a stale one is known for one.
  *generator = *generators().insert(new Generator{isOnHost}).first;
  return CURAND_STATUS_SUCCESS;
}

/// `work` takes the call, and may give a status.
curandStatus_t use(Entry entry, Generator *generator, auto &&work) {
  const LibraryCall call(entry);
  if (!generators().contains(generator)) {
    call.reject("its generator was not made by curandCreateGenerator, or has been destroyed");
    return CURAND_STATUS_NOT_INITIALIZED;
  }
  if constexpr (std::is_void_v<decltype(work(call))>) {
    work(call);
    return CURAND_STATUS_SUCCESS;
  } else {
    return work(call);
  }
}

curandStatus_t rejectAsQuasirandom(Entry entry, Generator *generator) {
  return use(entry, generator, [](const LibraryCall &call) {
    call.reject("it is for quasirandom generators only");
    return CURAND_STATUS_TYPE_ERROR;
  });
}

/// `make` takes a state, and gives an array of results.
template <class T, class Make>
curandStatus_t generate(Entry entry, Generator *generator, T *output, size_t count, Make make) {
  constexpr size_t batch = std::tuple_size_v<std::invoke_result_t<Make, rng::Xorwow &>>;
  const auto fill = [=] {
    generator->prepare();
    for (size_t index = 0; index < count; index += batch)
      std::ranges::copy(make(generator->take()), output + index);
  };
  return use(entry, generator, [&](const LibraryCall &call) {
    if (count % batch != 0) {
      call.reject(join("it makes numbers in pairs, and is asked for ", count));
      return CURAND_STATUS_LENGTH_NOT_MULTIPLE;
    }
    if (generator->isOnHost) {
      call.touch(output, count * sizeof(T), Touch::Kind::Write);
      fill();
      return CURAND_STATUS_SUCCESS;
    }
    if (isCapturing(generator->stream))
      call.lacks(join(entry.name, " in a graph"));
    const bool isQueued = call.queue(generator->stream, [=](const Routine &routine) {
      if (routine.admit({{"output", Use::Write, output, count}}))
        fill();
    });
    return isQueued                ? CURAND_STATUS_SUCCESS
           : device().isFaultKnown ? CURAND_STATUS_PREEXISTING_FAILURE
                                   : CURAND_STATUS_LAUNCH_FAILURE;
  });
}

template <class T> std::array<T, 1> uniforms(rng::Xorwow &state) {
  return {rng::uniform<T>(state)};
}

template <class T> auto normals(T mean, T deviation, bool isOfLogarithm) {
  return [=](rng::Xorwow &state) {
    const auto [first, second] = rng::normalPair<T>(state);
    const std::array pair{mean + (deviation * first), mean + (deviation * second)};
    return isOfLogarithm ? std::array{std::exp(pair[0]), std::exp(pair[1])} : pair;
  };
}

} // namespace

curandStatus_t curandCreateGenerator(curandGenerator_t *generator, curandRngType_t kind) {
  return create(CUVET_ENTRY, generator, kind, false);
}
curandStatus_t curandCreateGeneratorHost(curandGenerator_t *generator, curandRngType_t kind) {
  return create(CUVET_ENTRY, generator, kind, true);
}

curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  return use(CUVET_ENTRY, generator, [&](const LibraryCall &) {
    generators().erase(generator);
    std::vector<rng::Xorwow>().swap(generator->states);
    if (!generator->isOnHost)
      waitForAll();
  });
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return use(CUVET_ENTRY, generator, [&](const LibraryCall &) { generator->stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  return use(CUVET_ENTRY, generator, [&](const LibraryCall &) {
    if (std::exchange(generator->seed, seed) != seed)
      generator->states.clear();
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return use(CUVET_ENTRY, generator, [&](const LibraryCall &) {
    generator->offset = offset;
    generator->states.clear();
  });
}

curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t ordering) {
  return use(CUVET_ENTRY, generator, [&](const LibraryCall &call) {
    if (ordering == CURAND_ORDERING_PSEUDO_SEEDED || ordering == CURAND_ORDERING_PSEUDO_DYNAMIC)
      call.lacks("cuRAND's seeded and dynamic orderings");
    if (ordering >= CURAND_ORDERING_PSEUDO_BEST && ordering <= CURAND_ORDERING_PSEUDO_LEGACY)
      return CURAND_STATUS_SUCCESS;
    call.reject("that is no ordering of a pseudorandom generator");
    return CURAND_STATUS_OUT_OF_RANGE;
  });
}

curandStatus_t curandSetQuasiRandomGeneratorDimensions(curandGenerator_t generator,
                                                       unsigned /*dimensions*/) {
  return rejectAsQuasirandom(CUVET_ENTRY, generator);
}
curandStatus_t curandGenerateLongLong(curandGenerator_t generator, unsigned long long * /*output*/,
                                      size_t /*count*/) {
  return rejectAsQuasirandom(CUVET_ENTRY, generator);
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return use(CUVET_ENTRY, generator, [&](const LibraryCall &) { generator->prepare(); });
}

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned *output, size_t count) {
  return generate(CUVET_ENTRY, generator, output, count,
                  [](rng::Xorwow &state) { return std::array{rng::next(state)}; });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define CUVET_DISTRIBUTIONS(T, suffix)                                                             \
  curandStatus_t curandGenerateUniform##suffix(curandGenerator_t generator, T *output,             \
                                               size_t count) {                                     \
    return generate(CUVET_ENTRY, generator, output, count, uniforms<T>);                           \
  }                                                                                                \
  curandStatus_t curandGenerateNormal##suffix(curandGenerator_t generator, T *output,              \
                                              size_t count, T mean, T deviation) {                 \
    return generate(CUVET_ENTRY, generator, output, count, normals(mean, deviation, false));       \
  }                                                                                                \
  curandStatus_t curandGenerateLogNormal##suffix(curandGenerator_t generator, T *output,           \
                                                 size_t count, T mean, T deviation) {              \
    return generate(CUVET_ENTRY, generator, output, count, normals(mean, deviation, true));        \
  }
// NOLINTEND(bugprone-macro-parentheses)
CUVET_DISTRIBUTIONS(float, )
CUVET_DISTRIBUTIONS(double, Double)
