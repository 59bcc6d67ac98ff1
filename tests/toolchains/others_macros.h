// The macros of libraries that users include beside ours.

#ifndef PHILOX_TESTS_TOOLCHAINS_OTHERS_MACROS_H_
#define PHILOX_TESTS_TOOLCHAINS_OTHERS_MACROS_H_

// These two clash with each other.
#ifdef __CUDACC__
#include <curand_kernel.h>
#else
#include <Random123/philox.h>
#endif

// The three that TensorFlow defines with no guard.
#ifdef __CUDACC__
#define PHILOX_DEVICE_FUNC __host__ __device__
#define PHILOX_INLINE __inline__
#else
#define PHILOX_DEVICE_FUNC
#define PHILOX_INLINE inline
#endif
#define PHILOX_DEVICE_INLINE PHILOX_DEVICE_FUNC PHILOX_INLINE

#endif  // PHILOX_TESTS_TOOLCHAINS_OTHERS_MACROS_H_
