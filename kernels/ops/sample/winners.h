// Runs one race, and writes its winners. Beside those of kept_tokens.h,
// `Passes` has:
//
//   Lead Run(race)                      over the whole row
//   uint64_t BestInList(count, key_of)  the largest key_of(key) in list()
//   logit(token)
//   is_writer()                         true in one thread
//
// With kHasFavourites it also has FindFavourite and RoughMasses.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_WINNERS_H_
#define PHILOX_KERNELS_OPS_SAMPLE_WINNERS_H_

#include <cstdint>

#include "philox/kernels/ops/sample/kept_tokens.h"
#include "philox/kernels/state_input.h"

namespace philox::internal {

struct Race {
  State noise;
  math::Exact<float> temperature;
  uint64_t floor;    // A token runs if the key of its logit reaches this,
  uint64_t ceiling;  // and the key of its score is under this.

  PHILOX_FORCE_INLINE bool Admits(math::Exact<float> logit,
                                  uint64_t key) const {
    return SortKey(logit, TokenInKey(key)) >= floor && key < ceiling;
  }

  // The better of the score key `best` and a token's.
  PHILOX_FORCE_INLINE uint64_t Better(uint64_t best, math::Exact<float> logit,
                                      uint32_t token, uint32_t word) const {
    const uint64_t key = SortKey(Score(logit, temperature, word), token);
    return Admits(logit, key) && key > best ? key : best;
  }
};

struct Lead {
  uint64_t key;             // Of the best score, or kNoKey.
  math::Exact<float> peak;  // Of the logits; infinite if one is NaN.
};

// From this top_p on, it is quicker to race first and check the winner
// afterwards.
inline constexpr float kLeastCheckedTopP = 0.25f;

// A thread adds up to 2^9 sums of rough masses, each time with an error of
// under 2^-21 of its own total. A comparison has that on both of its sides.
inline constexpr float kRoughMassError = 0x1.2p-11f;

// The winner of a race among more tokens is that among the kept ones, if it is
// kept itself. If it is not, no lower logit is either, so `race` is narrowed to
// the higher.
template <typename Passes>
PHILOX_FORCE_INLINE bool PassesTopP(Passes& passes, const Lead& lead,
                                    math::Exact<float> top_p, Race& race) {
  const uint32_t token = TokenInKey(lead.key);
  race.floor = SortKey(passes.logit(token), token) + 1;
  const LogitScale scale = LogitScale::For(lead.peak, true, race.temperature);
  if constexpr (Passes::kHasFavourites) {
    // Past this rate, its base-2 form overflows.
    if (scale.factor < 1e38f) {
      const Masses rough = passes.RoughMasses(scale, race.floor);
      const auto excess = [&](uint64_t mass) {
        return static_cast<float>(mass) / static_cast<float>(rough.total) -
               top_p.raw;
      };
      if (excess(rough.from_floor) < -kRoughMassError) return true;
      const float over =
          excess(passes.Weigh(scale, race.floor, false).from_floor);
      if (over < -kRoughMassError || over > kRoughMassError) return over < 0;
    }
  }
  const Masses masses = passes.Weigh(scale, race.floor, /*with_total=*/true);
  return masses.from_floor < MassGoal(top_p, masses.total);
}

template <typename Passes>
PHILOX_FORCE_INLINE float LogProb(Passes& passes, KeptTokens& kept,
                                  uint64_t key) {
  const auto total =
      math::ToFloat(math::Exact<uint64_t>(kept.Mass(passes))) * 0x1p-40;
  const auto own =
      (passes.logit(TokenInKey(key)) - kept.scale.peak) * kept.scale.factor;
  return (own - math::Log(total).ConvertTo<float>()).raw;
}

// What a race needs beside its row.
struct RaceInputs {
  State noise;
  Filters filters;

  PHILOX_FORCE_INLINE static RaceInputs At(const SampleCall& call,
                                           const RowLayout& layout,
                                           const StateInput& state,
                                           const RowPosition& at) {
    Filters filters = call.FiltersAt(layout, at);
    const auto [index, in_range] = GlobalIndex::Of(at, layout.list);
    filters.valid = filters.valid && in_range;
    return {NoiseState(state.ForRow(at.entry), index), filters};
  }
};

template <bool kOnlyRaces, typename Passes>
PHILOX_FORCE_INLINE void DrawWinners(Passes& passes, const SampleCall& call,
                                     const RowLayout& layout,
                                     const RaceInputs& inputs,
                                     const RowPosition& at) {
  Filters filters = inputs.filters;
  bool valid = filters.valid;

  const bool logs = !kOnlyRaces && call.Has(layout, call.kLogProbs);
  const math::Exact<float> top_p = filters.top_p;
  const bool checks_top_p = !kOnlyRaces && top_p < 1 &&
                            top_p >= kLeastCheckedTopP && filters.top_k == 0 &&
                            call.winners == 1 && !logs;
  if (checks_top_p) filters.top_p = 1;
  Race race = {inputs.noise, filters.temperature, kNoKey, UINT64_MAX};
  if constexpr (Passes::kHasFavourites) {
    if (valid && (kOnlyRaces || checks_top_p || !filters.any())) {
      passes.FindFavourite(race, checks_top_p);
    }
  }
  KeptTokens kept;
  if (!kOnlyRaces && valid && filters.any()) {
    kept = KeptTokens::Find(passes, filters, Low(layout.row.size));
    race.floor = kept.floor;
    valid = kept.scale.valid;
  }

  PHILOX_NO_UNROLL
  for (uint32_t place = 0; place < call.winners;) {
    Lead lead = {kBadKey, kept.scale.peak};
    if (valid && kept.listed != 0) {
      lead.key = passes.BestInList(kept.listed, [&](uint64_t key) {
        const uint32_t token = TokenInKey(key);
        return race.Better(kNoKey, FloatInKey(key), token,
                           ValueAt(Bits<uint32_t>{}, race.noise, token));
      });
    } else if (valid) {
      lead = passes.Run(race);
      if (lead.peak > math::Format<float>::kLargest) lead.key = kBadKey;
    }
    valid = lead.key != kNoKey && lead.key != kBadKey;
    if (valid && checks_top_p && !PassesTopP(passes, lead, top_p, race)) {
      continue;
    }

    float log_prob =
        place == 0 ? 0 : (-math::Infinity<math::Exact<float>>()).raw;
    if (valid && logs && race.temperature > 0) {
      kept.scale = LogitScale::For(lead.peak, true, race.temperature);
      log_prob = LogProb(passes, kept, lead.key);
    }
    if (passes.is_writer()) call.Store(layout, at, place, lead.key, log_prob);
    race.ceiling = lead.key;
    ++place;
  }
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_WINNERS_H_
