#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "philox/internal/modules.h"
#include "philox/kernels/cpu/internal/check_entries.h"
#include "philox/kernels/cpu/internal/rows.h"
#include "philox/kernels/cpu/internal/run_on_cpu.h"
#include "philox/kernels/cpu/internal/simd.h"
#include "philox/kernels/ops/multivariate_normal/schema.h"
#include "philox/kernels/registry/describe.h"

namespace philox::internal {
namespace {

struct FactorLoop {
  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static void Run(Factor<T> factor, SquareMatrix<T> cov) {
    OneThread alone;
    factor.template Compute<Isa>(cov, alone);
  }
};

// Draws are worked on side by side, one in each lane, and a stretch of places
// at a time. A stretch's normals fit in the L1 cache.
template <typename T>
struct Stretch {
  static constexpr uint32_t kPlaces = 96;
  static constexpr uint32_t kDraws = 256 / sizeof(T);
  alignas(64) T values[kPlaces][kDraws];
  uint32_t begin, end;
};

// Adds the terms of the places in `normals` to the sums of those in `sums`.
struct AddTermsLoop {
  template <typename Isa, typename T>
  PHILOX_FORCE_INLINE static void Run(Factor<T> factor,
                                      const Stretch<T>* normals, uint32_t draws,
                                      Stretch<T>* sums) {
    using V = math::Lanes<T, Isa>;
    for (uint32_t lane = 0; lane < draws; lane += Isa::template kLanes<T>) {
      for (uint32_t i = sums->begin; i < sums->end; ++i) {
        T* const own = sums->values[i - sums->begin] + lane;
        V sum = V::Of(Isa::template Load<T>(own));
        for (uint32_t j = normals->begin; j < std::min(normals->end, i + 1);
             ++j) {
          sum = Fma(V::Of(Isa::template Load<T>(
                        normals->values[j - normals->begin] + lane)),
                    factor.column(j)[i], sum);
        }
        Isa::Store(sum.raw, own);
      }
    }
  }
};

// Turns normals into draws, in place. A place needs only the normals up to its
// own, so the last stretch comes first.
template <typename T>
class Correlator {
 public:
  Correlator(const RowLayout& layout, cpu::InstructionSet set)
      : layout_(layout), factor_(FactorOf<T>(layout)), set_(set) {}

  void Add(const Row& item) {
    const StridedVector<T> out = layout_.VectorAt<T>(item.at);
    const StridedVector<const T> mean = MeanAt<T>(layout_, item.at);
    if (factor_.rank() == factor_.kNotValid || !IsFinite(mean) ||
        !GlobalIndex::Of(item.at, layout_.list).in_range) {
      return out.Mark(OneThread{});
    }
    outs_[count_] = out.first;
    means_[count_++] = mean.first;
    if (count_ == kDraws) Finish();
  }

  void Finish() {
    for (uint32_t end = factor_.dim; count_ != 0 && end != 0;
         end = sums_.begin) {
      sums_.begin = end - std::min(end, kPlaces);
      sums_.end = end;
      std::fill_n(sums_.values[0], (end - sums_.begin) * kDraws, T{0});
      const uint32_t terms = std::min(end, factor_.rank());
      for (uint32_t begin = 0; begin < terms; begin += kPlaces) {
        LoadNormals(begin, std::min(begin + kPlaces, terms));
        RunLoop<AddTermsLoop>(set_, factor_, &std::as_const(normals_), count_,
                              &sums_);
      }
      StoreDraws();
    }
    count_ = 0;
  }

 private:
  static constexpr uint32_t kPlaces = Stretch<T>::kPlaces;
  static constexpr uint32_t kDraws = Stretch<T>::kDraws;

  void LoadNormals(uint32_t begin, uint32_t end) {
    normals_.begin = begin;
    normals_.end = end;
    for (uint32_t j = begin; j < end; ++j) {
      const int64_t at = factor_.variable()[j] * out_stride_;
      for (uint32_t d = 0; d < kDraws; ++d) {
        normals_.values[j - begin][d] = d < count_ ? outs_[d][at] : 0;
      }
    }
  }

  void StoreDraws() const {
    for (uint32_t i = sums_.begin; i < sums_.end; ++i) {
      const int64_t variable = factor_.variable()[i];
      const math::Exact<T> scale = factor_.scale()[i];
      for (uint32_t d = 0; d < count_; ++d) {
        outs_[d][variable * out_stride_] =
            Fma(scale, sums_.values[i - sums_.begin][d],
                means_[d][variable * layout_.row.stride])
                .raw;
      }
    }
  }

  Stretch<T> normals_;
  Stretch<T> sums_;
  T* outs_[kDraws];
  const T* means_[kDraws];
  const RowLayout& layout_;
  const Factor<T> factor_;
  const int64_t out_stride_ = layout_.VectorAt<T>(layout_.origin).stride;
  const cpu::InstructionSet set_;
  uint32_t count_ = 0;
};

template <typename T>
void Draw(const Request& request, const MultivariateNormalPlan& plan,
          const CpuCall& call) {
  const Factor<T> factor = FactorOf<T>(plan.layout);
  if (call.refuses_bad_entries) {
    CheckEntriesOf(request.arguments, kMean, call.threads);
  }
  RunLoop<FactorLoop>(call.set, factor, plan.Covariance<T>());
  if (call.refuses_bad_entries && factor.rank() == factor.kNotValid) {
    Refuse(
        "multivariate_normal: cov must be finite, symmetric and positive "
        "semidefinite; if rounding has spoiled it, add a little to its "
        "diagonal");
  }
  std::vector<State> storage;
  const StateInput state = Claim(plan, request.state, call, storage);
  if (plan.out.size == 0) return;
  FillNormals(request, state, call);
  RunRows<Correlator<T>>(plan.layout, plan.out.size * (1 + factor.dim / 64),
                         call, plan.layout, call.set);
}

}  // namespace

template <>
void RunModuleOnCpu<MultivariateNormalOp>(const Request& request,
                                          const CpuCall& call) {
  const MultivariateNormalPlan plan = PlanMultivariateNormal(request);
  VisitPlace(FloatTypes{}, request, [&](auto type) {
    Draw<typename decltype(type)::Type>(request, plan, call);
  });
}

}  // namespace philox::internal
