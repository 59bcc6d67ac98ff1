#ifndef PHILOX_KERNELS_OPS_SPHERE_SCHEMA_H_
#define PHILOX_KERNELS_OPS_SPHERE_SCHEMA_H_

#include "philox/internal/type_list.h"
#include "philox/kernels/plan/plan.h"
#include "philox/ops/sphere.h"

namespace philox::internal {

// The type of each schema: those of the sphere, and then those of the ball.
using PointTypes = Concat<FloatTypes, FloatTypes>;

inline bool IsInBall(const Request& request) {
  return request.arguments.schema().place >= FloatTypes::kSize;
}

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_OPS_SPHERE_SCHEMA_H_
