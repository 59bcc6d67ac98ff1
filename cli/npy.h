#ifndef PHILOX_CLI_NPY_H_
#define PHILOX_CLI_NPY_H_

#include <cstdint>
#include <string>
#include <vector>

#include "philox/kernels/dtype.h"

namespace philox::cli {

// What precedes the row-major values in a .npy file of format 1.0. NumPy has
// no bfloat16, so that is stored as two raw bytes.
std::string NpyHeader(const ElementType& type,
                      const std::vector<uint64_t>& shape);

}  // namespace philox::cli

#endif  // PHILOX_CLI_NPY_H_
