// Seeding from the operating system. Empty under NVRTC.

#ifndef PHILOX_ENTROPY_H_
#define PHILOX_ENTROPY_H_
#ifndef __CUDACC_RTC__

#include <random>

#include "philox/state.h"

namespace philox {

// On a system with no entropy source, std::random_device throws: any state
// returned in its place would repeat from run to run.
inline State State::FromEntropy() {
  std::random_device source("/dev/urandom");
  const Uint128 bits =
      internal::ToUint128({source(), source(), source(), source()});
  return {{0, bits.high}, bits.low};
}

}  // namespace philox

#endif  // __CUDACC_RTC__
#endif  // PHILOX_ENTROPY_H_
