// Where an op's state comes from, in the one form that all back ends take.

#ifndef PHILOX_KERNELS_STATE_INPUT_H_
#define PHILOX_KERNELS_STATE_INPUT_H_

#include <cstdint>

#include "philox/children.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_ref.h"
#include "philox/state.h"

namespace philox::internal {

struct StateInput {
  State value;  // Used unless the state is in memory, at `words`.
  StateWords words = {};
  bool in_memory = false;
  bool advance = false;
  bool batch = false;        // Row b of the output has state b,
  IndexSpan positions = {};  // or FoldIn(state b, positions[b]) if given.

  static StateInput Of(const State& state) { return {state}; }
  static StateInput Of(const StateWords& words, bool advance) {
    return {{}, words, true, advance};
  }
  static StateInput OfBatch(const StateWords& words, bool advance,
                            const IndexSpan& positions = {}) {
    return {{}, words, true, advance, true, positions};
  }

  PHILOX_FORCE_INLINE State ForRow(uint64_t row) const {
    if (!in_memory) return value;
    if (!batch) return words.Load();
    const State state = words.Load(row);
    return positions.data == nullptr ? state : FoldIn(state, positions[row]);
  }
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_STATE_INPUT_H_
