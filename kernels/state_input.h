// Where an op's state comes from, in the one form that all back ends take.

#ifndef PHILOX_KERNELS_STATE_INPUT_H_
#define PHILOX_KERNELS_STATE_INPUT_H_

#include <cstdint>

#include "philox/children.h"
#include "philox/kernels/placement.h"
#include "philox/kernels/state_ref.h"
#include "philox/state.h"

namespace philox {

struct StateInput {
  State value;  // Used unless the state is in memory, at `words`.
  StateWords words = {};
  bool in_memory = false;
  bool on_device = false;  // Whether that memory is a GPU's.
  bool advance = false;
  bool batch = false;        // Row b of the output has state b,
  Positions positions = {};  // or FoldIn(state b, positions[b]) if given.

  static StateInput Of(const State& state) { return {state}; }
  static StateInput Of(const StateWords& words, bool advance) {
    StateInput input = {{}, words};
    input.in_memory = true;
    input.advance = advance;
    return input;
  }
  static StateInput OfBatch(const StateWords& words, bool advance,
                            const Positions& positions = {}) {
    StateInput input = Of(words, advance);
    input.batch = true;
    input.positions = positions;
    return input;
  }
  [[nodiscard]] StateInput OnDevice(bool on = true) const {
    StateInput input = *this;
    input.on_device = on;
    return input;
  }

  // If positions have steps, the high half of `row` is the step.
  PHILOX_FORCE_INLINE State ForRow(uint64_t row) const {
    if (!in_memory) return value;
    if (!batch) return words.Load();
    const uint64_t step = positions.has_steps ? row >> 32 : 0;
    row -= step << 32;
    const State state = words.Load(row);
    if (positions.data == nullptr) return state;
    return FoldIn(state, positions.At(row, static_cast<int64_t>(step) *
                                               positions.step_stride));
  }
};

}  // namespace philox

#endif  // PHILOX_KERNELS_STATE_INPUT_H_
