#ifndef PHILOX_CONFORMANCE_HASH_H_
#define PHILOX_CONFORMANCE_HASH_H_

#include <xxhash.h>

#include <cstddef>
#include <memory>
#include <string>

#include "philox/kernels/dtype.h"

namespace philox::conformance {

// XXH3-64 of values as a little-endian machine stores them.
class Hash {
 public:
  Hash();

  void Add(const void* values, size_t bytes, const ElementType& type);
  // 16 hexadecimal digits.
  std::string Digest() const;

 private:
  std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state_;
};

}  // namespace philox::conformance

#endif  // PHILOX_CONFORMANCE_HASH_H_
