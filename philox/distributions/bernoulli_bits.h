#ifndef PHILOX_DISTRIBUTIONS_BERNOULLI_BITS_H_
#define PHILOX_DISTRIBUTIONS_BERNOULLI_BITS_H_

#include "philox/distributions/bernoulli.h"
#include "philox/draw.h"

namespace philox {

// Bernoulli draws packed into bytes: bit b of element i is element 8 i + b of
// Bernoulli{p}, as numpy.packbits(bitorder="little") would have it.
struct BernoulliBits {
  static constexpr const char* kName = "bernoulli_bits";
  static constexpr const char* kDoc =
      "`bernoulli`, eight to a byte, as numpy.packbits(bitorder=\"little\") "
      "packs it.";
  static constexpr const char* kMethod = "the same draws, packed";
  static constexpr const char* kAccuracy = "exact for any double";
  using Value = uint8_t;
  using Bit = Bernoulli;  // SIMD code draws these, and then packs them.

  double p = 0.5;

  PHILOX_FORCE_INLINE uint8_t operator()(Engine& engine) const;

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("p", p, Probability());
  }
  PHILOX_FORCE_INLINE BernoulliBits Saturated() const {
    return {Bernoulli{p}.Saturated().p};
  }

  struct Sampler {
    internal::SamplerOf<Bernoulli> bit;

    PHILOX_FORCE_INLINE Array<uint8_t, 1> Values(const Source& source) const {
      const auto bits = internal::SampleBlock<Bernoulli>(bit, source);
      unsigned byte = 0;
      PHILOX_UNROLL
      for (int b = 0; b < 8; ++b) byte |= (bits[b] ? 1u : 0u) << b;
      return {static_cast<uint8_t>(byte)};
    }
  };

  template <typename Read>
  PHILOX_FORCE_INLINE Sampler Prepare(const Read& read) const {
    return {internal::Prepare(Bernoulli{read(p).raw})};
  }
};

PHILOX_FORCE_INLINE uint8_t BernoulliBits::operator()(Engine& engine) const {
  return Draw(*this, engine);
}

}  // namespace philox

#endif  // PHILOX_DISTRIBUTIONS_BERNOULLI_BITS_H_
