// The floating-point mode that the library's values are defined in.

#ifndef PHILOX_KERNELS_PLAN_FLOAT_MODE_H_
#define PHILOX_KERNELS_PLAN_FLOAT_MODE_H_

#ifdef __x86_64__
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace philox::internal {

// While one lives, this thread rounds to nearest, keeps subnormals and traps
// nothing. Any library linked with -ffast-math changes that for the process.
class DefaultFloatMode {
 public:
#ifdef __x86_64__
  // <cfenv> would also save the x87 unit, which takes longer than a small fill.
  DefaultFloatMode() : saved_(_mm_getcsr()) {
    if (Differs()) _mm_setcsr(kDefault);
  }
  ~DefaultFloatMode() {
    if (Differs()) _mm_setcsr(saved_);
  }
#else
  DefaultFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&saved_); }
#endif

  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

 private:
#ifdef __x86_64__
  static constexpr unsigned kDefault = 0x1F80;
  static constexpr unsigned kStickyFlags = 0x3F;
  bool Differs() const { return (saved_ & ~kStickyFlags) != kDefault; }
  unsigned saved_;
#else
  std::fenv_t saved_;
#endif
};

}  // namespace philox::internal

#endif  // PHILOX_KERNELS_PLAN_FLOAT_MODE_H_
