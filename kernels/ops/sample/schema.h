#ifndef PHILOX_KERNELS_OPS_SAMPLE_SCHEMA_H_
#define PHILOX_KERNELS_OPS_SAMPLE_SCHEMA_H_

#include <cstdint>

#include "philox/kernels/plan/plan.h"
#include "philox/ops/sample.h"

namespace philox::internal {

// The arguments, by their places.
struct SampleArgument {
  enum : int {
    kLogits,
    kTemperature,
    kTopK,
    kTopP,
    kMinP,
    kLogProbs,
    kSortKeys,
    kNumSamples
  };
};

// One row's settings. Each is rounded to a float, so that a number and an entry
// of an array of either width give the same tokens.
struct Filters {
  math::Exact<float> temperature;
  uint32_t top_k;  // 0 if it would keep the whole row.
  math::Exact<float> top_p, min_p;
  bool valid;

  PHILOX_FORCE_INLINE bool any() const {
    return top_k != 0 || top_p < 1 || min_p > 0;
  }
};

// What a kernel needs to know of a call, beside its layout. An item is one
// race.
struct SampleCall : SampleArgument {
  DType logits_dtype;
  bool wide_out;  // Whether the output is int64.
  unsigned
      wide_arrays;  // Bit i says that the entries of argument i have 8 bytes.
  double temperature, top_p, min_p;
  int64_t top_k;
  uint32_t first_token;
  uint32_t winners;  // Of each race.
  bool only_races;  // If no row can have a filter, and no log_probs are wanted.
  bool may_race_again;  // If a row may have top_p alone.

  PHILOX_FORCE_INLINE Filters FiltersAt(const RowLayout& layout,
                                        const RowPosition& at) const {
    const auto heat = Read<float>(layout, at, kTemperature, temperature);
    const int64_t k = Read<int32_t>(layout, at, kTopK, top_k).raw;
    const auto p = Read<float>(layout, at, kTopP, top_p);
    const auto least = Read<float>(layout, at, kMinP, min_p);
    Filters filters = {heat.ConvertTo<float>(),
                       static_cast<uint64_t>(k) < layout.row.size ? Low(k) : 0,
                       p.ConvertTo<float>(), least.ConvertTo<float>(),
                       RaceTemperatures<double>().Contain(heat) && k >= 0 &&
                           Probability().Contain(p) &&
                           Probability().Contain(least)};
    // The first of the largest logits passes every filter.
    if (filters.temperature == 0 && winners == 1) {
      filters = {0, 0, 1, 0, filters.valid};
    }
    return filters;
  }

  template <typename T>
  PHILOX_FORCE_INLINE static CategoryRow<T> RowAt(const RowLayout& layout,
                                                  const RowPosition& at) {
    return {AsPointer<T>(at.arrays[kLogits]), layout.row.stride};
  }

  PHILOX_FORCE_INLINE static bool Has(const RowLayout& layout, int argument) {
    return layout.origin.arrays[argument] != 0;
  }

  // Writes the winner whose score has `key`, or the marker for kNoKey or
  // kBadKey.
  PHILOX_FORCE_INLINE void Store(const RowLayout& layout, RowPosition at,
                                 uint32_t place, uint64_t key,
                                 float log_prob) const {
    at.Move(layout.event.step, place);
    const bool marked = key == kNoKey || key == kBadKey;
    if (wide_out) {
      *AsPointer<int64_t>(at.out) =
          marked ? InvalidValue<int64_t>() : TokenInKey(key);
    } else {
      *AsPointer<uint32_t>(at.out) = TokenInKey(key);
    }
    if (Has(layout, kLogProbs)) {
      *AsPointer<float>(at.arrays[kLogProbs]) =
          marked ? InvalidValue<float>() : log_prob;
    }
    // As a signed integer, which every collective can compare.
    if (Has(layout, kSortKeys)) {
      *AsPointer<uint64_t>(at.arrays[kSortKeys]) = key ^ uint64_t { 1 } << 63;
    }
    // One shard of a valid row may have nothing but -inf.
    if (key == kBadKey || (marked && !Has(layout, kSortKeys))) {
      layout.report.Send();
    }
  }

  // Calls `visit` with a zero of the logits' type.
  template <typename Visit>
  void VisitRowType(const Visit& visit) const {
    VisitDType(logits_dtype, [&](auto zero) {
      using T = decltype(zero);
      if constexpr (kIsFloat16<T> || kIsSame<T, float>) visit(zero);
    });
  }

 private:
  template <typename Narrow, typename Wide>
  PHILOX_FORCE_INLINE math::Exact<Wide> Read(const RowLayout& layout,
                                             const RowPosition& at,
                                             int argument, Wide scalar) const {
    if (!Has(layout, argument)) return scalar;
    if ((wide_arrays >> argument & 1) != 0) {
      return *AsPointer<Wide>(at.arrays[argument]);
    }
    return *AsPointer<Narrow>(at.arrays[argument]);
  }
};

struct SamplePlan : RowPlan {
  SampleCall call;
};

SamplePlan PlanSample(const Request& request);

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_SCHEMA_H_
