#ifndef PHILOX_KERNELS_ON_INVALID_H_
#define PHILOX_KERNELS_ON_INVALID_H_

namespace philox {

// What a fill does about a bad entry in an array of parameters or of indices.
// A bad scalar is always refused.
enum class OnInvalid {
  // On the CPU the fill is refused, before it writes anything. On a GPU the
  // element gets its marker, and the error comes late; see cuda::Check.
  kError,
  // The element gets its marker, InvalidValue(), and that is all.
  kMark,
};

}  // namespace philox

#endif  // PHILOX_KERNELS_ON_INVALID_H_
