// A GPU's passes over a row of logits; see kept_tokens.h and winners.h.

#ifndef PHILOX_KERNELS_OPS_SAMPLE_CUDA_PASSES_CUH_
#define PHILOX_KERNELS_OPS_SAMPLE_CUDA_PASSES_CUH_

#include <cstdint>

#include "philox/kernels/cuda/internal/consecutive_philox.cuh"
#include "philox/kernels/cuda/internal/slot_isa.cuh"
#include "philox/kernels/ops/sample/shared_row.cuh"
#include "philox/kernels/ops/sample/winners.h"

namespace philox::internal {

// The shared memory of each thread block, where there may be filters.
struct FilterMemory {
  // The low and high words of each bin, since only 32-bit atomics are quick
  // there.
  uint32_t bins[2][KeyBins::kCount];
  uint64_t found[KeyList::kCapacity];      // By this thread block.
  ulonglong2 weighed[KeyList::kCapacity];  // The keys that all found, with
                                           // their masses.
  KeyList list;
  uint32_t peaks[kMaxRowThreads];  // See Scan.
  uint32_t found_count;
};

template <typename T, bool kOnlyRaces>
class CudaPasses {
 public:
  static constexpr bool kHasFavourites = true;

  __device__ CudaPasses(BlockGroup& group, const SharedRow<T>& row)
      : group_(group), row_(row) {}

  __device__ math::Exact<float> logit(uint32_t token) const {
    return row_[token];
  }
  __device__ bool is_writer() const { return group_.rank() == 0; }
  __device__ static const KeyList& list() { return memory().list; }

  // A barrier must come between this and Scan.
  __device__ static void ClearPeaks() { memory().peaks[threadIdx.x] = 0; }

  // The row is split into as many sets as a thread block has threads, and each
  // thread learns the peak of one. The k-th highest of those is close under the
  // k-th logit.
  __device__ __forceinline__ Survey Scan(uint32_t top_k) {
    float peak = -INFINITY;
    row_.ForEachLoad([&](uint32_t /*token*/, const Packets& x, int /*count*/) {
      peak = Higher(peak, PeakOf(x));
    });
    own_peak_ = peak;
    uint32_t of_set = Ordered(peak);
    if (group_.blocks() > 1) {
      const uint32_t sets = blockDim.x / group_.blocks();
      atomicMax(&memory().peaks[threadIdx.x & (sets - 1)], of_set);
      group_.Sync();
      of_set = group_.InBlock(threadIdx.x / sets, memory())
                   .peaks[threadIdx.x & (sets - 1)];
    }
    const uint32_t top = group_.ReduceByWarps(
        of_set, [](uint32_t x) { return WarpMax(x); }, /*in_block=*/true);
    peak_ = FloatInKey(Join(0, top));
    const Survey survey = {
        peak_, max(Join(0, FloorUnder(top_k, of_set, top)), kNoKey)};
    // A bad row has no later pass, which would keep each thread block until all
    // have read.
    if (!(Abs(survey.peak) <= math::Format<float>::kLargest)) group_.Sync();
    return survey;
  }

  // One pass with no logarithm: only the favourite gets a score. If it
  // `weighs`, RoughMasses may follow.
  __device__ __forceinline__ void FindFavourite(const Race& race, bool weighs) {
    const ConsecutivePhilox philox(ToBlock(race.noise.counter), race.noise.key);
    const float rate = RateOf(LogitScale::For(0, true, race.temperature));
    float peak = -math::Format<float>::kLargest;
    float highest = -INFINITY;
    uint32_t place = row_.first_packet();
    rival_ = -INFINITY;
    row_.ForEachLoad([&](uint32_t token, const Packets& x, int count) {
      if constexpr (!kOnlyRaces) {
        const float before = peak;
        peak = Higher(peak, PeakOf(x));
        if (weighs) {
          float mass = 0;
#pragma unroll
          for (int i = 0; i < 4 * kPacketsAhead; ++i) {
            mass += RoughMass(x[i / 4][i % 4].raw, peak, rate);
          }
          own_mass_ = own_mass_ * RoughMass(before, peak, rate) + mass;
        }
      }
#pragma unroll
      for (int i = 0; i < kPacketsAhead; ++i, token += row_.stride()) {
        if (i != 0 && i % 2 == 0 && i >= count) break;
        const float bound = PeakOf(
            BoundsOf(race, x[i], philox.From(philox.ProductAt(token / 4))));
        rival_ = Higher(rival_, fminf(bound, highest));
        if (bound > highest) place = token;
        highest = Higher(highest, bound);
      }
    });
    // With no filter, the peak is needed only to tell a bad row.
    own_peak_ = kOnlyRaces ? highest : peak;

    const Logits x = row_.PacketAt(place);
    const Block words = philox.From(philox.ProductAt(place / 4));
    auto bounds = BoundsOf(race, x, words);
    const auto [logit, slot, word] = TakeHighest(bounds, x, words);
    rival_ = Higher(rival_, PeakOf(bounds));
    has_favourite_ = true;
    favourite_ = {SortKey(Score(logit, race.temperature, word), place + slot),
                  logit};
  }

  // Nearly always, the winner is some thread's favourite. That settles later
  // races too, which have the same noise.
  __device__ __forceinline__ Lead Run(const Race& race) {
    uint64_t best = kNoKey;
    if (kOnlyRaces || has_favourite_) {
      const uint64_t own =
          race.Admits(favourite_.logit, favourite_.key) ? favourite_.key : 0;
      const uint4 all = group_.ReduceByWarps(
          uint4{Low(own), High(own), Ordered(own_peak_), Ordered(rival_)},
          [](uint4 each) {
            const uint64_t key = WarpMax(Join(each.x, each.y));
            return uint4{Low(key), High(key), WarpMax(each.z), WarpMax(each.w)};
          });
      best = max(Join(all.x, all.y), kNoKey);
      peak_ = FloatInKey(Join(0, all.z));
      if (all.w < High(best) || peak_.raw == INFINITY) return {best, peak_};
    }
    return {group_.ReduceByWarps(RunRivals(race, best),
                                 [](uint64_t key) { return WarpMax(key); }),
            peak_};
  }

  // Each thread block has the whole list, and a thread for each of its keys.
  template <typename KeyOf>
  __device__ __forceinline__ uint64_t BestInList(uint32_t count,
                                                 const KeyOf& key_of) {
    return group_.ReduceByWarps(
        threadIdx.x < count ? key_of(list().keys[threadIdx.x]) : kNoKey,
        [](uint64_t key) { return WarpMax(key); }, /*in_block=*/true);
  }

  __device__ __forceinline__ Masses Weigh(const LogitScale& scale,
                                          uint64_t floor, bool with_total) {
    using Parts = WeightSum<math::Exact<uint32_t>>;
    const float least = with_total ? -INFINITY : FloatInKey(floor).raw;
    Masses own = {0, 0};
    row_.ForEachPacket(own_peak_ >= least, [&](uint32_t token,
                                               const Logits& x) {
      if (PeakOf(x) < least) return;
      Parts from_floor;
      Parts total;
#pragma unroll
      for (uint32_t i = 0; i < 4; ++i) {
        Parts mass;
        mass.Add(scale.Fraction(x[i]));
        total.Add(mass);
        if (Reaches<X>(x[i], token + i, floor)) from_floor.Add(mass);
      }
      own.from_floor += Parts::Total(from_floor.high.raw, from_floor.low.raw);
      own.total += Parts::Total(total.high.raw, total.low.raw);
    });
    return Sum(own);
  }

  // The total, and no less than the mass from `floor` up: that of all threads
  // which may have such a key. Both are within kRoughMassError of the total.
  __device__ __forceinline__ Masses RoughMasses(const LogitScale& scale,
                                                uint64_t floor) {
    const uint64_t own = __float2ull_rn(
        own_mass_ * RoughMass(own_peak_, scale.peak.raw, RateOf(scale)) *
        0x1p40f);
    return Sum({own_peak_ >= FloatInKey(floor).raw ? own : 0, own});
  }

  __device__ __forceinline__ uint32_t Gather(KeyRange& range,
                                             const LogitScale& scale) {
    FilterMemory& own = memory();
    if (threadIdx.x == 0) own.found_count = 0;
    __syncthreads();
    KeyRange tight = {range.high, range.low};
    ForEachIn(range, [&](X /*logit*/, uint64_t key) {
      tight = tight.Joined({key, key});
      const uint32_t place = atomicAdd(&own.found_count, 1);
      if (place < KeyList::kCapacity) own.found[place] = key;
    });
    group_.Sync();

    // Lane b learns how many thread block b found. Thread i then fetches key i
    // of all.
    const uint32_t lane = threadIdx.x % kWarpSize;
    const Prefix found = LaneGroup().PrefixSum(
        lane < group_.blocks() ? group_.InBlock(lane, own).found_count : 0);
    if (found.total > KeyList::kCapacity) {
      range = group_.Reduce(tight,
                            [](KeyRange a, KeyRange b) { return a.Joined(b); });
      return 0;
    }
    uint32_t block = 0;
    for (uint32_t half = group_.blocks() / 2; half != 0; half /= 2) {
      if (__shfl_sync(~0u, Low(found.before), static_cast<int>(block + half)) <=
          threadIdx.x) {
        block += half;
      }
    }
    const uint32_t before =
        __shfl_sync(~0u, Low(found.before), static_cast<int>(block));
    if (threadIdx.x < found.total) {
      const uint64_t key =
          group_.InBlock(block, own).found[threadIdx.x - before];
      own.weighed[threadIdx.x] = {key, scale.Weight(FloatInKey(key))};
    }
    group_.Sync();
    SortWeighed(Low(found.total));
    return Low(found.total);
  }

  __device__ __forceinline__ Crossing FindBin(const KeyBins& bins,
                                              const LogitScale& scale,
                                              bool by_mass, uint64_t goal) {
    FilterMemory& own = memory();
    for (uint32_t i = threadIdx.x; i < KeyBins::kCount; i += blockDim.x) {
      own.bins[0][i] = own.bins[1][i] = 0;
    }
    __syncthreads();
    ForEachIn(bins.range(), [&](X logit, uint64_t key) {
      const uint32_t bin = bins.Of(logit, key);
      const uint64_t amount = by_mass ? scale.Weight(logit) : 1;
      const uint32_t carried =
          High(atomicAdd(&own.bins[0][bin], Low(amount)) + amount);
      if (carried != 0) atomicAdd(&own.bins[1][bin], carried);
    });
    group_.Sync();

    // Each thread sums a few bins over all thread blocks.
    constexpr uint32_t kEach = KeyBins::kCount / KeyList::kCapacity;
    const uint32_t sharers = KeyList::kCapacity / group_.blocks();
    const uint32_t first =
        (group_.block_rank() * sharers + threadIdx.x) * kEach;
    Array<uint64_t, kEach> amounts = {};
#pragma unroll 4
    for (uint32_t block = 0; threadIdx.x < sharers && block < group_.blocks();
         ++block) {
      const FilterMemory& other = group_.InBlock(block, own);
      const auto low = reinterpret_cast<const Packet<Array<uint32_t, kEach>>&>(
          other.bins[0][first]);
      const auto high = reinterpret_cast<const Packet<Array<uint32_t, kEach>>&>(
          other.bins[1][first]);
#pragma unroll
      for (uint32_t i = 0; i < kEach; ++i) {
        amounts[i] += Join(low.values[i], high.values[i]);
      }
    }
    uint64_t before =
        group_.PrefixSum(amounts[0] + amounts[1] + amounts[2] + amounts[3])
            .before;
    Crossing crossing = {KeyBins::kCount, 0};
#pragma unroll
    for (uint32_t i = 0; i < kEach; before += amounts[i++]) {
      if (before < goal && before + amounts[i] >= goal) {
        crossing = {first + i, before};
      }
    }
    return group_.Reduce(
        crossing, [](Crossing a, Crossing b) { return a.bin < b.bin ? a : b; });
  }

 private:
  using X = math::Exact<float>;
  using Packets = Array<Logits, kPacketsAhead>;

  // A thread's token with the highest ScoreBound.
  struct Favourite {
    uint64_t key = kNoKey;  // Of its score.
    X logit = 0;
  };

  __device__ __forceinline__ static Array<float, 4> BoundsOf(
      const Race& race, const Logits& x, const Block& words) {
    return EachSlot<4>([&](int i) {
      return ScoreBound<X>(x[i], race.temperature, words[i]).raw;
    });
  }

  // Removes the highest of `bounds`, and returns that token with its word.
  struct Runner {
    X logit;
    uint32_t slot, word;
  };
  __device__ __forceinline__ static Runner TakeHighest(Array<float, 4>& bounds,
                                                       const Logits& x,
                                                       const Block& words) {
    // Registers cannot be indexed, so this chooses a slot by comparing.
    const float highest = PeakOf(bounds);
    Runner runner = {x[3], 3, words[3]};
#pragma unroll
    for (int i = 2; i >= 0; --i) {
      if (bounds[i] == highest) {
        runner = {x[i], static_cast<uint32_t>(i), words[i]};
      }
    }
#pragma unroll
    for (uint32_t i = 0; i < 4; ++i) {
      bounds[i] = i == runner.slot ? -INFINITY : bounds[i];
    }
    return runner;
  }

  // The best key of this thread's warp, or `best` if none is better. Only a
  // token whose bound reaches the best score so far pays for logarithms.
  __device__ __forceinline__ uint64_t RunRivals(const Race& race,
                                                uint64_t best) const {
    const ConsecutivePhilox philox(ToBlock(race.noise.counter), race.noise.key);
    const float least = FloatInKey(race.floor).raw;
    float to_beat = FloatInKey(best).raw;
    row_.ForEachPacket(
        rival_ >= to_beat && (kOnlyRaces || own_peak_ >= least),
        [&](uint32_t token, const Logits& x) {
          if (!kOnlyRaces && !__any_sync(~0u, PeakOf(x) >= least)) return;
          const Block words = philox.From(philox.ProductAt(token / 4));
          auto bounds = BoundsOf(race, x, words);
          while (__any_sync(~0u, PeakOf(bounds) >= to_beat)) {
            const auto [logit, slot, word] = TakeHighest(bounds, x, words);
            best = race.Better(best, logit, token + slot, word);
            to_beat = FloatInKey(Join(0, WarpMax(High(best)))).raw;
          }
        });
    return best;
  }

  __device__ static float RateOf(const LogitScale& scale) {
    return scale.factor.raw * math::kLog2E<float>;
  }
  __device__ static float RoughMass(float logit, float peak, float rate) {
    float mass = (logit - peak) * rate;
    asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(mass));
    return mass;
  }

  __device__ static FilterMemory& memory() {
    extern __shared__ uint4 shared[];
    return *reinterpret_cast<FilterMemory*>(shared);
  }

  // NaN if either is, or else infinite.
  __device__ static float Higher(float a, float b) {
#if __CUDA_ARCH__ >= 800
    asm("max.NaN.f32 %0, %0, %1;" : "+f"(a) : "f"(b));
    return a;
#else
    return isnan(a) || isnan(b) ? INFINITY : fmaxf(a, b);
#endif
  }
  __device__ static float PeakOf(float x) { return x; }
  __device__ static float PeakOf(X x) { return x.raw; }
  template <typename Each>
  __device__ __forceinline__ static float PeakOf(const Array<Each, 4>& x) {
    return Higher(Higher(PeakOf(x[0]), PeakOf(x[1])),
                  Higher(PeakOf(x[2]), PeakOf(x[3])));
  }
  __device__ __forceinline__ Masses Sum(Masses own) {
    return group_.ReduceByWarps(own, [](Masses each) {
      return Masses{WarpSum(each.from_floor), WarpSum(each.total)};
    });
  }
  __device__ static uint32_t Ordered(float peak) {
    return High(KeyUnder(fminf(peak, INFINITY)));
  }

  // A value that `wanted` threads' `own` reach, and few more; or 0. It searches
  // down from `top` in growing steps, and then by halves.
  __device__ __forceinline__ static uint32_t FloorUnder(uint32_t wanted,
                                                        uint32_t own,
                                                        uint32_t top) {
    if (wanted == 0 || wanted > blockDim.x) return 0;
    uint32_t too_near = 0;
    uint32_t enough = UINT32_MAX;
    uint32_t distance = 1 << 21;
    for (int turn = 0; turn < 26; ++turn) {
      const uint32_t reach = __syncthreads_count(top - own <= distance);
      (reach >= wanted ? enough : too_near) = distance;
      if (reach >= wanted && reach <= wanted + wanted / 4 + 4) break;
      distance =
          too_near + min((enough - too_near) / 2, max(too_near, 1u << 21));
    }
    return enough > top ? 0 : top - enough;
  }

  // Calls `visit(logit, key)` for this thread's tokens whose keys are in
  // `range`.
  template <typename Visit>
  __device__ __forceinline__ void ForEachIn(const KeyRange& range,
                                            const Visit& visit) const {
    const X least = FloatInKey(range.low);
    const X most = FloatInKey(range.high);
    row_.ForEachPacket(own_peak_ >= least.raw,
                       [&](uint32_t token, const Logits& x) {
#pragma unroll
                         for (uint32_t i = 0; i < 4; ++i) {
                           if (!(x[i] >= least && x[i] <= most)) continue;
                           const uint64_t key = SortKey(x[i], token + i);
                           if (range.Holds(key)) visit(x[i], key);
                         }
                       });
  }

  // A key's place in the list is the number of higher ones, which a few lanes
  // count.
  __device__ __forceinline__ static void SortWeighed(uint32_t count) {
    FilterMemory& own = memory();
    const int log_lanes = min(__clz(static_cast<int>(count - 1)) -
                                  __clz(static_cast<int>(blockDim.x - 1)),
                              5);
    const LaneGroup lanes(1u << log_lanes);
    const uint32_t mine = threadIdx.x >> log_lanes;
    const uint64_t key = own.weighed[min(mine, count - 1)].x;
    uint32_t reach = 0;
    uint64_t mass = 0;
#pragma unroll 4
    for (uint32_t i = mine < count ? lanes.rank() : count; i < count;
         i += lanes.size()) {
      const ulonglong2 other = own.weighed[i];
      if (other.x >= key) ++reach, mass += other.y;
    }
    // No mass of so few keys needs its top bits.
    const uint64_t both =
        lanes.Reduce(mass + (uint64_t{reach} << 52),
                     [](uint64_t a, uint64_t b) { return a + b; });
    if (mine < count && lanes.rank() == 0) {
      own.list.keys[(both >> 52) - 1] = key;
      own.list.masses[(both >> 52) - 1] = both << 12 >> 12;
    }
    __syncthreads();
  }

  BlockGroup& group_;
  const SharedRow<T>& row_;
  // Of this thread's tokens, once it has read them. A pass that needs only
  // higher ones reads none.
  float own_peak_ = INFINITY;
  X peak_ = 0;  // Of the row.
  bool has_favourite_ = false;
  Favourite favourite_;
  float rival_ = INFINITY;  // The highest bound of this thread's other tokens.
  float own_mass_ = 0;      // Of all its tokens, with 1 for own_peak_.
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_CUDA_PASSES_CUH_
