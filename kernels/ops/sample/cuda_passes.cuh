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
  static constexpr bool kHasRoughShare = true;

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
    row_.ForEachPacket(true, [&](uint32_t /*token*/, const Logits& x) {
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
    const Survey survey = {
        FloatInKey(Join(0, top)),
        max(Join(0, FloorUnder(top_k, of_set, top)), kNoKey)};
    // A bad row has no later pass, which would keep each thread block until all
    // have read.
    if (!(Abs(survey.peak) <= math::Format<float>::kLargest)) group_.Sync();
    return survey;
  }

  // Only a token whose ScoreBound reaches the warp's best score pays for
  // logarithms.
  __device__ __forceinline__ Lead Run(const Race& race) {
    ConsecutivePhilox philox(ToBlock(race.noise.counter), race.noise.key);
    if (kOnlyRaces) philox.KeepKeys();
    const float least = FloatInKey(race.floor).raw;
    uint64_t best = kNoKey;
    float to_beat = FloatInKey(kNoKey).raw;
    float peak = -INFINITY;
    const bool is_first = own_peak_ == INFINITY;
    row_.ForEachPacket(
        kOnlyRaces || own_peak_ >= least, [&](uint32_t token, const Logits& x) {
          if constexpr (!kOnlyRaces) {
            const float top = PeakOf(x);
            peak = Higher(peak, top);
            if (!__any_sync(~0u, top >= least)) return;
          }
          const Block words = philox.From(philox.ProductAt(token / 4));
          auto bounds = EachSlot<4>([&](int i) {
            return ScoreBound<X>(x[i], race.temperature, words[i]).raw;
          });
          while (true) {
            const float highest = Higher(Higher(bounds[0], bounds[1]),
                                         Higher(bounds[2], bounds[3]));
            if (!__any_sync(~0u, !(highest < to_beat))) return;
            // With no filter, the peak is needed only to tell a bad row.
            if (kOnlyRaces) peak = Higher(peak, PeakOf(x));
            if (__any_sync(~0u, !(highest < INFINITY))) return;
            // Registers cannot be indexed, so these choose a slot by comparing.
            int slot = 3;
            X logit = x[3];
            uint32_t word = words[3];
#pragma unroll
            for (int i = 2; i >= 0; --i) {
              if (bounds[i] == highest) slot = i, logit = x[i], word = words[i];
            }
#pragma unroll
            for (int i = 0; i < 4; ++i) {
              bounds[i] = i == slot ? -INFINITY : bounds[i];
            }
            best = race.Better(best, logit, token + slot, word);
            to_beat = FloatInKey(Join(0, WarpMax(High(best)))).raw;
          }
        });
    if (is_first) own_peak_ = peak;
    const uint3 all = group_.ReduceByWarps(
        uint3{Low(best), High(best), Ordered(own_peak_)}, [](uint3 own) {
          const uint64_t key = WarpMax(Join(own.x, own.y));
          return uint3{Low(key), High(key), WarpMax(own.z)};
        });
    return {Join(all.x, all.y), FloatInKey(Join(0, all.z))};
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

  // The share of the mass whose keys reach `floor`, to within kRoughShareError.
  __device__ __forceinline__ float RoughShare(const LogitScale& scale,
                                              uint64_t floor) {
    const float rate = scale.factor.raw * math::kLog2E<float>;
    float2 own = {0, 0};
    row_.ForEachPacket(true, [&](uint32_t token, const Logits& x) {
#pragma unroll
      for (uint32_t i = 0; i < 4; ++i) {
        float mass = (x[i] - scale.peak).raw * rate;
        asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(mass));
        own.x += mass;
        if (Reaches<X>(x[i], token + i, floor)) own.y += mass;
      }
    });
    // As integers, with 2^40 for the peak.
    const Masses all =
        Sum({__float2ull_rn(own.y * 0x1p40f), __float2ull_rn(own.x * 0x1p40f)});
    return __fdividef(static_cast<float>(all.from_floor),
                      static_cast<float>(all.total));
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
      for (int i = 0; i < kEach; ++i) {
        amounts[i] += Join(low.values[i], high.values[i]);
      }
    }
    uint64_t before =
        group_.PrefixSum(amounts[0] + amounts[1] + amounts[2] + amounts[3])
            .before;
    Crossing crossing = {KeyBins::kCount, 0};
#pragma unroll
    for (int i = 0; i < kEach; before += amounts[i++]) {
      if (before < goal && before + amounts[i] >= goal) {
        crossing = {first + i, before};
      }
    }
    return group_.Reduce(
        crossing, [](Crossing a, Crossing b) { return a.bin < b.bin ? a : b; });
  }

 private:
  using X = math::Exact<float>;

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
  __device__ static float PeakOf(const Logits& x) {
    return Higher(Higher(x[0].raw, x[1].raw), Higher(x[2].raw, x[3].raw));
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
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SAMPLE_CUDA_PASSES_CUH_
