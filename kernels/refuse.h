// How the host API reports a bad argument.

#ifndef PHILOX_KERNELS_REFUSE_H_
#define PHILOX_KERNELS_REFUSE_H_

#include <sstream>
#include <stdexcept>

namespace philox {

// Throws std::invalid_argument with `parts`, which name the argument and its
// value, as the message.
template <typename... Parts>
[[noreturn]] __attribute__((cold, noinline)) void Refuse(
    const Parts&... parts) {
  std::ostringstream message;
  (message << ... << parts);
  throw std::invalid_argument(message.str());
}

}  // namespace philox

#endif  // PHILOX_KERNELS_REFUSE_H_
