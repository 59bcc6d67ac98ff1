// TensorFlow's distributions, with its names and its numbers. They fill like
// any other: FillAt is a stateless op, and Fill is a tf.random.Generator's.
//
//   namespace tf = philox::compat::tensorflow;
//   philox::cpu::FillAt(tf::Normal<float>{}, tf::FromSeedPair(1, 2), {x, n});
//
// Integers and uniforms equal TensorFlow's bit for bit, and normals to a few
// ULP. Its flaws are kept too, and each distribution names its own.

#ifndef PHILOX_COMPAT_TENSORFLOW_DISTRIBUTIONS_H_
#define PHILOX_COMPAT_TENSORFLOW_DISTRIBUTIONS_H_

#include "philox/compat/tensorflow_arithmetic.h"
#include "philox/distributions/bits.h"
#include "philox/draw.h"

namespace philox::compat::tensorflow {

// A Generator's advance, whatever the type or distribution.
inline constexpr uint32_t kBlocksPerElement = 256;

// `uniform` of a float type. It has only as many random bits as the type's
// fraction, and rounding can reach maxval.
template <typename T>
struct Uniform {
  static constexpr const char* kName = "tensorflow_uniform";
  static constexpr const char* kDoc = "TensorFlow's uniform floats.";
  static constexpr uint32_t kBlocksPerElement = tensorflow::kBlocksPerElement;
  using Value = Canonical<T>;
  using Real = RealOf<T>;

  Real minval = 0;
  Real maxval = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("minval", minval, Finite<Real>());
    visit("maxval", maxval, Finite<Real>());
  }

  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    using internal::tensorflow::Fits;
    require(Fits<Value>(read(minval)) && Fits<Value>(read(maxval)) &&
                Fits<Value>(Width(read(minval), read(maxval))),
            "minval, maxval and their difference must be finite in the output "
            "type");
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    using Kind = Direct<WordFor<Real>, internal::tensorflow::Unit<Value>>;
    return internal::tensorflow::Scaling<Value, decltype(read(minval)),
                                         Kind>::Of(Width(read(minval),
                                                         read(maxval)),
                                                   read(minval));
  }

 private:
  template <typename X>
  PHILOX_FORCE_INLINE static X Width(X low, X high) {
    using internal::tensorflow::RoundedTo;
    return RoundedTo<Value>(high) - RoundedTo<Value>(low);
  }
};

// `uniform` of int32 or int64, on [minval, maxval). It takes a remainder, so
// it is biased unless the range is a power of two.
template <typename T>
struct UniformInt {
  static constexpr const char* kName = "tensorflow_uniform_int";
  static constexpr const char* kDoc =
      "TensorFlow's integers in [minval, maxval).";
  static constexpr uint32_t kBlocksPerElement = tensorflow::kBlocksPerElement;
  using Value = Canonical<T>;
  static_assert(internal::kIsSame<Value, internal::SignedLike<T>>,
                "T must be a signed integer of 32 or 64 bits.");

  Value minval = 0;
  Value maxval = 2;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("minval", minval, NoLimits());
    visit("maxval", maxval, NoLimits());
  }

  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(read(minval) < read(maxval), "minval must be below maxval");
  }

  PHILOX_FORCE_INLINE auto Values(const Source& source) const {
    using Bits = internal::UnsignedLike<T>;
    const auto first = static_cast<Bits>(minval);
    const Bits range = static_cast<Bits>(maxval) - first;
    constexpr int kK = sizeof(Block) / sizeof(T);
    Array<Value, kK> values;
    PHILOX_UNROLL
    for (int i = 0; i < kK; ++i) {
      values[i] =
          static_cast<Value>(first + SlotOf<Bits>(source.words, i) % range);
    }
    return values;
  }
};

// `uniform_full_int`: every value of an integer type of 32 or 64 bits.
template <typename T>
struct UniformFullInt : Bits<T> {
  static_assert(sizeof(T) >= 4, "T must have 32 or 64 bits.");
  static constexpr const char* kName = "tensorflow_uniform_full_int";
  static constexpr const char* kDoc =
      "TensorFlow's integers of the whole range.";
  static constexpr uint32_t kBlocksPerElement = tensorflow::kBlocksPerElement;
};

// What `normal` and `truncated_normal` share: a mean and a stddev, applied to
// the values of `Standard`.
template <typename T, typename Standard>
struct ScaledNormal {
  static constexpr const char* kName = Standard::kName;
  static constexpr const char* kDoc = Standard::kDoc;
  static constexpr uint32_t kBlocksPerElement = tensorflow::kBlocksPerElement;
  using Value = Canonical<T>;
  using Real = RealOf<T>;

  Real mean = 0;
  Real stddev = 1;

  PHILOX_FORCE_INLINE T operator()(Engine& engine) const {
    return Draw(*this, engine);
  }

  template <typename Visit>
  PHILOX_FORCE_INLINE void Parameters(Visit& visit) {
    visit("mean", mean, Finite<Real>());
    visit("stddev", stddev, Finite<Real>());
  }

  template <typename Read, typename Require>
  PHILOX_FORCE_INLINE void Constraints(const Read& read,
                                       Require& require) const {
    require(
        internal::tensorflow::Fits<Value>(Abs(read(stddev)) * Standard::kReach +
                                          Abs(read(mean))),
        "mean and stddev must be small enough for every value to be finite");
  }

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& read) const {
    return Standard::template Sampler<Value>(read(stddev), read(mean));
  }
};

struct StandardNormal {
  static constexpr const char* kName = "tensorflow_normal";
  static constexpr const char* kDoc = "TensorFlow's normal.";
  static constexpr float kReach = 5.75f;

  template <typename Value, typename X>
  PHILOX_FORCE_INLINE static auto Sampler(X stddev, X mean) {
    using Kind =
        DirectInPairs<WordFor<RealOf<Value>>, internal::tensorflow::NormalPair>;
    return internal::tensorflow::Scaling<Value, X, Kind>::Of(stddev, mean);
  }
};

// `normal`. No value lies beyond 5.68 sigma, in double too. The raw ops add no
// mean, so they keep a value of -0; so does a mean of -0.
template <typename T>
using Normal = ScaledNormal<T, StandardNormal>;

struct StandardTruncatedNormal {
  static constexpr const char* kName = "tensorflow_truncated_normal";
  static constexpr const char* kDoc =
      "TensorFlow's normal, within two stddev of the mean.";
  static constexpr float kReach = 2;

  template <typename Value>
  struct Redrawing {
    using Real = RealOf<Value>;
    static constexpr int kK = sizeof(Block) / sizeof(Real);
    using Kind = WholeBlock<64 * kK>;
    internal::tensorflow::Scaling<Value, math::Exact<Real>, Kind> scaling;

    // The first kK normals that pass, from a run of 64 blocks for each.
    PHILOX_FORCE_INLINE Array<Value, kK> Values(const Source& source) const {
      Engine engine(Skip(source.state, internal::BlocksFor(source.index, 1,
                                                           Kind::kBlocksRead)));
      const internal::EngineChain<WordFor<Real>> next = {&engine};
      Array<Value, kK> values = {};
      for (int found = 0; found < kK;) {
        const math::Exact<WordFor<Real>> even = next();
        const math::Exact<WordFor<Real>> odd = next();
        for (const auto z : internal::tensorflow::NormalPair::From(even, odd)) {
          if (found == kK || Abs(z) >= kReach) continue;
          // A queue, since a run-time subscript is slow on a GPU.
          PHILOX_UNROLL
          for (int i = 1; i < kK; ++i) values[i - 1] = values[i];
          values[kK - 1] = internal::ToValue<Value>(scaling.Transform(z));
          ++found;
        }
      }
      return values;
    }
  };

  template <typename Value, typename X>
  PHILOX_FORCE_INLINE static Redrawing<Value> Sampler(X stddev, X mean) {
    return {decltype(Redrawing<Value>::scaling)::Of(stddev, mean)};
  }
};

// `truncated_normal`: a normal, redrawn until it is within 2 sigma. Elements
// read the blocks that a Generator's advance sets aside.
template <typename T>
using TruncatedNormal = ScaledNormal<T, StandardTruncatedNormal>;

}  // namespace philox::compat::tensorflow

#endif  // PHILOX_COMPAT_TENSORFLOW_DISTRIBUTIONS_H_
