// Runs a string of calls on cuRAND's state or on ours, on a CPU or a GPU. The
// state's type alone picks the library, which shows that code ports unchanged.

#ifndef PHILOX_TESTS_COMPAT_CURAND_SCRIPT_H_
#define PHILOX_TESTS_COMPAT_CURAND_SCRIPT_H_

#include <cstdint>

#include "philox/compat/curand_kernel.h"

namespace philox::test {

inline constexpr int kMaxCalls = 16;
inline constexpr char kCallLetters[] = "rRuUdDQnmNgGHsS";

struct Script {
  uint64_t seed;
  uint64_t subsequence;
  uint64_t offset;
  char calls[kMaxCalls + 1];
};

enum class Kind : uint64_t { kExact, kFloatNormal, kDoubleNormal };

struct Transcript {
  struct Result {
    Kind kind;
    uint64_t bits;
  };

  uint64_t size;
  Result results[4 * kMaxCalls];
  Array<uint32_t, 16> state;

  template <typename... Ts>
  PHILOX_DEVICE_INLINE void Add(Kind kind, Ts... values) {
    ((results[size++] = {kind, internal::BitCast<internal::UnsignedLike<Ts>>(
                                   values)}),
     ...);
  }
  template <typename V>
  PHILOX_DEVICE_INLINE void Add2(Kind kind, const V& v) {
    Add(kind, v.x, v.y);
  }
  template <typename V>
  PHILOX_DEVICE_INLINE void Add4(Kind kind, const V& v) {
    Add(kind, v.x, v.y, v.z, v.w);
  }
};

template <typename CurandState>
PHILOX_DEVICE_INLINE void Play(const Script& script, Transcript& out) {
  CurandState state;
  CurandState* const s = &state;
  curand_init(script.seed, script.subsequence, script.offset, s);
  for (const char* call = script.calls; *call != 0; ++call) {
    // clang-format off
    switch (*call) {
      case 'r': out.Add(Kind::kExact, curand(s)); break;
      case 'R': out.Add4(Kind::kExact, curand4(s)); break;
      case 'u': out.Add(Kind::kExact, curand_uniform(s)); break;
      case 'U': out.Add4(Kind::kExact, curand_uniform4(s)); break;
      case 'd': out.Add(Kind::kExact, curand_uniform_double(s)); break;
      case 'D': out.Add2(Kind::kExact, curand_uniform2_double(s)); break;
      case 'Q': out.Add4(Kind::kExact, curand_uniform4_double(s)); break;
      case 'n': out.Add(Kind::kFloatNormal, curand_normal(s)); break;
      case 'm': out.Add2(Kind::kFloatNormal, curand_normal2(s)); break;
      case 'N': out.Add4(Kind::kFloatNormal, curand_normal4(s)); break;
      case 'g': out.Add(Kind::kDoubleNormal, curand_normal_double(s)); break;
      case 'G': out.Add2(Kind::kDoubleNormal, curand_normal2_double(s)); break;
      case 'H': out.Add4(Kind::kDoubleNormal, curand_normal4_double(s)); break;
      case 's': skipahead(7, s); break;
      case 'S': skipahead_sequence(3, s); break;
      default: break;
    }
    // clang-format on
  }
  out.state = internal::BitCast<Array<uint32_t, 16>>(state);
}

}  // namespace philox::test

#endif  // PHILOX_TESTS_COMPAT_CURAND_SCRIPT_H_
