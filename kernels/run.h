// The run-time call: any distribution or op, by name, on any device. The front
// ends use nothing else.
//
//   philox::Arguments gamma(philox::FindSchema("gamma", DType::kFloat32));
//   gamma.Set("shape", 2.5);
//   philox::Run(gamma, philox::StateInput::Of(state), {x, n},
//   philox::CpuTarget());

#ifndef PHILOX_KERNELS_RUN_H_
#define PHILOX_KERNELS_RUN_H_

// IWYU pragma: begin_exports
#include "philox/kernels/cpu/target.h"
#include "philox/kernels/cuda/target.h"
#include "philox/kernels/registry/arguments.h"
#include "philox/kernels/registry/schema.h"
#include "philox/kernels/target.h"
// IWYU pragma: end_exports

namespace philox {

// What cpu::Fill and cuda::Fill do, in all of their forms and with their
// errors. An op's further outputs are among its arguments.
inline void Run(const Arguments& arguments, const StateInput& state,
                const AnyView& out, const Target& target,
                const Placement& where = {}, const Workspace& workspace = {}) {
  target.Run({arguments, state, out, where, workspace});
}

}  // namespace philox

#endif  // PHILOX_KERNELS_RUN_H_
