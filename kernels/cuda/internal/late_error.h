// Errors that a kernel finds, which is after its fill has returned. The kernel
// writes the address of a message to one word of mapped host memory, and the
// host reads that word with no call to CUDA.

#ifndef PHILOX_KERNELS_CUDA_INTERNAL_LATE_ERROR_H_
#define PHILOX_KERNELS_CUDA_INTERNAL_LATE_ERROR_H_

#include "philox/kernels/plan/layout.h"
#include "philox/kernels/plan/plan.h"

namespace philox::internal {

// What the kernels of `plan` send if they write a marker.
MarkerReport ReportFor(const Plan& plan);

// Throws std::invalid_argument if a report has come, and only once for each.
void ThrowLateError();

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_CUDA_INTERNAL_LATE_ERROR_H_
