// What needs nvcc on the user's side: kernels, Thrust, CUDA's types, and
// distributions of one's own.

#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <thrust/complex.h>
#include <thrust/execution_policy.h>
#include <thrust/random.h>
#include <thrust/shuffle.h>

#include <cuda/std/complex>
#include <numeric>
#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cuda/fill.h"
#include "tests/fill/own_distributions.h"
#include "tests/support/backend.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class KernelApi : public GpuTest {};

constexpr State kState = State::FromSeed(70);

template <typename D, typename T>
__global__ void ByIndex(D distribution, State state, T* x, uint64_t size) {
  const uint64_t i = internal::ThreadInGrid();
  if (i < size) x[i] = ValueAt(distribution, state, i);
}

// The CUDA fill, the CPU fill and a kernel of one's own all agree.
template <typename T, typename D>
void ExpectAllAgree(const D& distribution) {
  for (const size_t n : {77, 1'000'000}) {
    std::vector<T> expected(n);
    cpu::FillAt(distribution, kState, expected);
    const DeviceArray<T> filled(n);
    const DeviceArray<T> indexed(n);
    cuda::FillAt(distribution, kState, filled, nullptr);
    ByIndex<<<internal::GridFor(n, 256), 256>>>(distribution, kState,
                                                indexed.data(), n);
    EXPECT_TRUE(SameBytes(filled.Read(), expected));
    EXPECT_TRUE(SameBytes(indexed.Read(), expected));
  }
}

TEST_F(KernelApi, TakesCudasOwnTypes) {
  ExpectAllAgree<__half>(Normal<__half>{});
  ExpectAllAgree<__half>(Uniform<Half>{});
  ExpectAllAgree<__nv_bfloat16>(Normal<__nv_bfloat16>{});
  ExpectAllAgree<cuFloatComplex>(Normal<cuFloatComplex>{});
  ExpectAllAgree<cuDoubleComplex>(Uniform<Complex<double>>{});
  ExpectAllAgree<thrust::complex<float>>(Normal<thrust::complex<float>>{});
  ExpectAllAgree<::cuda::std::complex<double>>(
      Normal<::cuda::std::complex<double>>{});
}

TEST_F(KernelApi, RunsTheUsersOwnDistributions) {
  ExpectAllAgree<Colors::Value>(Colors{});
  ExpectAllAgree<uint32_t>(LargerBelow{});
}

PHILOX_DEVICE_INLINE Array<double, 6> Draws(const State& state, uint64_t site) {
  Engine engine(FoldIn(state, site));
  engine.discard(site);
  return {Normal<double>{}(engine),
          UniformPositive<double>{}(engine),
          DrawBlock(Normal<float>{}, engine)[3],
          thrust::uniform_real_distribution<float>()(engine),
          1.0 * thrust::uniform_int_distribution<int>(0, 1023)(engine),
          1.0 * (engine() % (Engine::max() / 9))};
}

__global__ void Sites(State state, Array<double, 6>* out) {
  out[threadIdx.x] = Draws(state, threadIdx.x);
}

TEST_F(KernelApi, EnginesAreTheHosts) {
  const DeviceArray<Array<double, 6>> out(200);
  Sites<<<1, 200>>>(kState, out.data());
  const auto values = out.Read();
  for (size_t i = 0; i < values.size(); ++i) {
    ASSERT_EQ(values[i], Draws(kState, i));
  }
}

TEST_F(KernelApi, AnEngineDrivesThrustsShuffle) {
  std::vector<int> sorted(1000);
  std::iota(sorted.begin(), sorted.end(), 0);
  const DeviceArray<int> deck(sorted);
  thrust::shuffle(thrust::device, deck.data(), deck.data() + 1000,
                  Engine(kState));
  EXPECT_NE(deck.Read(), sorted);
  EXPECT_THAT(deck.Read(), testing::WhenSorted(testing::ContainerEq(sorted)));
}

// The GPU's square root is a Newton step, which must round as IEEE's does.
__global__ void CountWrongRoots(unsigned* wrong) {
  const uint64_t bits = 0x0D800000 + internal::ThreadInGrid();  // From 2^-100.
  const float x = __uint_as_float(static_cast<unsigned>(bits));
  if (Sqrt(math::Exact<float>(x)).raw != __fsqrt_rn(x)) atomicAdd(wrong, 1);
}

TEST_F(KernelApi, SquareRootIsCorrectlyRoundedOnItsWholeDomain) {
  const DeviceArray<unsigned> wrong(1);
  CountWrongRoots<<<(0x7F800000 - 0x0D800000) / 256, 256>>>(wrong.data());
  Ok(cudaGetLastError());
  EXPECT_EQ(wrong.Read()[0], 0u);
}

// The doubles whose roots are nearest to a tie: m^2 - c for odd m of 54 bits
// and small c, where that has only 53 bits (Kahan, "A test for correctly
// rounded SQRT", 1996). Any other is too far from one for the step to miss.
std::vector<double> HardestSquares() {
  __extension__ using Wide = unsigned __int128;
  std::vector<double> squares;
  for (int64_t c = 1 - (1 << 18); c < 1 << 18; c += 8) {
    // Each step makes m^2 = c true of one more bit.
    uint64_t m = 1;
    for (int bit = 3; bit < 55; ++bit) {
      m += ((m * m - c) >> bit & 1) << (bit - 1);
    }
    constexpr uint64_t kHalf = uint64_t{1} << 53;
    for (const uint64_t root : {m % kHalf + kHalf, 2 * kHalf - m % kHalf}) {
      squares.push_back(static_cast<double>(Wide{root} * root - c) * 0x1p-106);
    }
  }
  return squares;
}

__global__ void CountWrongRoots(const double* squares, unsigned* wrong) {
  for (int scale = -100; scale < 1020; scale += 2) {
    const double x = ldexp(squares[internal::ThreadInGrid()], scale);
    if (Sqrt(math::Exact<double>(x)).raw != __dsqrt_rn(x)) atomicAdd(wrong, 1);
  }
}

TEST_F(KernelApi, DoubleSquareRootIsCorrectlyRoundedOnTheHardestCases) {
  const DeviceArray<double> squares(HardestSquares());
  const DeviceArray<unsigned> wrong(1);
  CountWrongRoots<<<squares.size() / 256, 256>>>(squares.data(), wrong.data());
  Ok(cudaGetLastError());
  EXPECT_EQ(wrong.Read()[0], 0u);
}

}  // namespace
}  // namespace philox::test
