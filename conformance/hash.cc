#include "conformance/hash.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <string>

namespace philox::conformance {

Hash::Hash() : state_(XXH3_createState(), XXH3_freeState) {
  XXH3_64bits_reset(state_.get());
}

void Hash::Add(const void* values, size_t bytes, const ElementType& type) {
  std::string swapped;
  if constexpr (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__) {
    const bool complex =
        type.dtype == DType::kComplex64 || type.dtype == DType::kComplex128;
    const size_t width = complex ? type.size / 2 : type.size;
    swapped.assign(static_cast<const char*>(values), bytes);
    for (size_t at = 0; at < bytes; at += width) {
      std::reverse(&swapped[at], &swapped[at] + width);
    }
    values = swapped.data();
  }
  XXH3_64bits_update(state_.get(), values, bytes);
}

std::string Hash::Digest() const {
  char digits[17];
  std::snprintf(digits, sizeof(digits), "%016" PRIx64,
                XXH3_64bits_digest(state_.get()));
  return digits;
}

}  // namespace philox::conformance
