// Functors for Eigen's Tensor::random() and NullaryExpr, on any Eigen device.
//
//   using philox::compat::EigenNormal;
//   tensor.device(pool) = tensor.random(EigenNormal<float>(state));
//   tensor.setRandom<EigenNormal<float>>();  // From OS entropy.
//   auto m = Eigen::MatrixXf::NullaryExpr(3, 4, EigenNormal<float>(42));
//
// The coefficient at storage index i is element i of a fill from the state, so
// neither threads nor the order of evaluation change it. A functor never
// advances its state: give each use a child, or a snapshot from Reserve.

#ifndef PHILOX_COMPAT_EIGEN_H_
#define PHILOX_COMPAT_EIGEN_H_

#include <Eigen/Core>

#include "philox/philox.h"

namespace philox {

template <>
struct CanonicalType<Eigen::half> {
  using Type = Half;
};
template <>
struct CanonicalType<Eigen::bfloat16> {
  using Type = BFloat16;
};

namespace compat {

// For any distribution.
template <typename D>
class EigenFunctor {
 public:
  using Scalar = ResultOf<D>;

  EigenFunctor() : state_(State::FromEntropy()) {}
  // Unlike Eigen's, seed 0 is a seed like any other.
  PHILOX_DEVICE_INLINE explicit EigenFunctor(uint64_t seed)
      : state_(State::FromSeed(seed)) {}
  PHILOX_DEVICE_INLINE explicit EigenFunctor(const State& state,
                                             const D& distribution = {})
      : state_(state), distribution_(distribution) {}

  PHILOX_DEVICE_INLINE Scalar operator()(Eigen::Index index) const {
    return ValueAt(distribution_, state_, index);
  }

  template <typename Packet>
  // NOLINTNEXTLINE(readability-identifier-naming): Eigen's name.
  PHILOX_DEVICE_INLINE Packet packetOp(Eigen::Index index) const {
    constexpr int kSize = Eigen::internal::unpacket_traits<Packet>::size;
    constexpr int kK = kValuesPerBlock<D>;
    alignas(Packet) Scalar values[kSize];
    for (int i = 0; i < kSize;) {
      const auto block = ValuesAt(distribution_, state_, (index + i) / kK);
      for (int slot = static_cast<int>((index + i) % kK);
           slot < kK && i < kSize;) {
        values[i++] = internal::Pick(block, slot++);
      }
    }
    return Eigen::internal::ploadu<Packet>(values);
  }

 private:
  State state_;
  D distribution_ = {};
};

// As in Eigen, each part of a complex value has variance 1.
template <typename T>
struct EigenStandardNormal {
  using Value = Canonical<T>;

  template <typename Read>
  PHILOX_FORCE_INLINE auto Prepare(const Read& /*read*/) const {
    using X = math::Exact<RealOf<T>>;
    return typename Normal<T>::template Sampler<X>{0, 0, 1};
  }
};

template <typename T>
using EigenUniform = EigenFunctor<Uniform<T>>;
template <typename T>
using EigenNormal = EigenFunctor<EigenStandardNormal<T>>;

}  // namespace compat
}  // namespace philox

// NOLINTBEGIN(readability-identifier-naming): Eigen's names.
namespace Eigen::internal {

template <typename D>
struct functor_traits<philox::compat::EigenFunctor<D>> {
  enum {
    Cost = 100,
    PacketAccess = packet_traits<philox::ResultOf<D>>::Vectorizable,
    IsRepeatable = true,
  };
};

// Where Eigen needs a row and a column, as in a block or a product, its own
// evaluator hands a functor their sum, and diagonals would repeat.
template <typename D, typename Plain>
struct evaluator<CwiseNullaryOp<philox::compat::EigenFunctor<D>, Plain>>
    : evaluator_base<CwiseNullaryOp<philox::compat::EigenFunctor<D>, Plain>> {
  using Functor = philox::compat::EigenFunctor<D>;
  using XprType = CwiseNullaryOp<Functor, Plain>;
  using CoeffReturnType = typename XprType::CoeffReturnType;
  enum {
    CoeffReadCost = functor_traits<Functor>::Cost,
    Flags = (traits<XprType>::Flags & RowMajorBit) | LinearAccessBit |
            (functor_traits<Functor>::PacketAccess ? PacketAccessBit : 0),
    Alignment = AlignedMax,
  };

  EIGEN_DEVICE_FUNC explicit evaluator(const XprType& xpr)
      : functor_(xpr.functor()), inner_size_(xpr.innerSize()) {}

  EIGEN_DEVICE_FUNC CoeffReturnType coeff(Index index) const {
    return functor_(index);
  }
  EIGEN_DEVICE_FUNC CoeffReturnType coeff(Index row, Index col) const {
    return functor_(StorageIndex(row, col));
  }
  template <int kLoadMode, typename Packet>
  Packet packet(Index index) const {
    return functor_.template packetOp<Packet>(index);
  }
  template <int kLoadMode, typename Packet>
  Packet packet(Index row, Index col) const {
    return functor_.template packetOp<Packet>(StorageIndex(row, col));
  }

 private:
  EIGEN_DEVICE_FUNC Index StorageIndex(Index row, Index col) const {
    return XprType::IsRowMajor ? row * inner_size_ + col
                               : col * inner_size_ + row;
  }

  Functor functor_;
  Index inner_size_;
};

}  // namespace Eigen::internal
// NOLINTEND(readability-identifier-naming)

#endif  // PHILOX_COMPAT_EIGEN_H_
