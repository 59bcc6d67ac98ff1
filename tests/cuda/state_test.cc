// Ops on device states, and fills from each kind of state.

#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cuda/fill.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class DeviceStates : public GpuTest {};

constexpr State kStart = {{UINT64_MAX - 2, 5}, 77};

cuda::DeviceState At(const DeviceArray<State>& states, size_t i = 0) {
  return cuda::DeviceState{&states.data()[i].counter.low};
}

TEST_F(DeviceStates, StoreSkipAndReserve) {
  const DeviceArray<int64_t> counter(2);
  const DeviceArray<uint64_t> key(1);
  const DeviceArray<State> snapshot(1);
  const cuda::DeviceState state{counter.data(), key.data()};
  cuda::Store(kStart, state, stream());
  cuda::Skip(state, {1, 1}, stream());
  cuda::Reserve(Normal<double>{}, 7, state, At(snapshot), stream());
  EXPECT_EQ(snapshot.Read()[0], Skip(kStart, {1, 1}));
  EXPECT_EQ(Load(counter.Read().data(), key.Read().data()),
            Skip(kStart, {5, 1}));
  EXPECT_REFUSED(cuda::Reserve(Bits<int>{}, 1, state, state, stream()),
                 "snapshot at .* overlaps state");
}

TEST_F(DeviceStates, ChildrenAreTheHosts) {
  const DeviceArray<State> parent(std::vector{kStart});
  const DeviceArray<State> children(1002);
  cuda::FoldIn(At(parent), 9, At(children, 1000), stream());
  cuda::FoldIn(At(parent), "layer3", At(children, 1001), stream());
  cuda::Split(At(parent), {children.data(), 1000}, stream());

  State host = kStart;
  std::vector<State> expected(1000);
  expected.push_back(FoldIn(host, 9));
  expected.push_back(FoldIn(host, "layer3"));
  Split(host, expected.data(), 1000);
  EXPECT_EQ(children.Read(), expected);
  EXPECT_EQ(parent.Read()[0], host);
}

TEST_F(DeviceStates, EveryKindOfStateGivesTheCpusBytes) {
  const Normal<float> normal = {1, 2};
  for (const size_t n : {0, 5, 2048, 40960, 40961, 1 << 22}) {
    State end = kStart;
    std::vector<float> expected(n);
    cpu::Fill(normal, end, expected);
    const auto check = [&](const auto& fill) {
      const DeviceArray<float> x(n + 1);
      fill(View<float>(x.data() + 1, n));
      EXPECT_TRUE(SameBytes(x.Read(1, n), expected)) << n;
    };
    const DeviceArray<State> device(std::vector{kStart});
    uint64_t host[3];
    Store(kStart, host);
    check([&](auto x) { cuda::FillAt(normal, kStart, x, stream()); });
    check([&](auto x) { cuda::FillAt(normal, At(device), x, stream()); });
    check([&](auto x) { cuda::Fill(normal, At(device), x, stream()); });
    check([&](auto x) { cuda::Fill(normal, host, x, stream()); });
    EXPECT_EQ(device.Read()[0], end);
    EXPECT_EQ(Load(host), end);
  }
}

TEST_F(DeviceStates, BatchesAdvanceEachState) {
  std::vector<State> host(300);
  State parent = kStart;
  Split(parent, host.data(), host.size());
  const DeviceArray<State> states(host);
  const std::vector<int32_t> steps(300, -4);
  const DeviceArray<int32_t> d_steps(steps);
  const DeviceArray<float> x(size_t{300} * 4001);
  std::vector<float> expected(x.size());
  const Uniform<float> uniform;

  cuda::FillBatch(uniform, {states.data(), 300}, x, stream());
  cpu::FillBatch(uniform, {host.data(), 300}, expected);
  EXPECT_TRUE(SameBytes(x.Read(), expected));
  cuda::FillBatchAt(uniform, {states.data(), 300}, x, d_steps, stream());
  cpu::FillBatchAt(uniform, {host.data(), 300}, expected, steps);
  EXPECT_TRUE(SameBytes(x.Read(), expected));
  EXPECT_EQ(states.Read(), host);
}

TEST_F(DeviceStates, MemoryInTheWrongPlaceIsRefused) {
  int pageable = 0;
  Ok(cudaDeviceGetAttribute(&pageable, cudaDevAttrPageableMemoryAccess, 0));
  const DeviceArray<State> device(std::vector{kStart});
  const DeviceArray<float> x(8);
  const Normal<float> normal;
  EXPECT_REFUSED(cuda::Fill(normal, At(device).words.counter, x, stream()),
                 "is in device memory");
  if (pageable != 0) GTEST_SKIP() << "skipped: this GPU reaches host memory";

  State host = kStart;
  std::vector<float> host_x(8);
  const std::vector<int> indices(8);
  EXPECT_REFUSED(cuda::Fill(normal, host, host_x, stream()),
                 "out has memory at .* cannot reach");
  EXPECT_REFUSED(
      cuda::Fill(normal, At(device), {x.data(), 1ul << 40}, stream()),
      "out .*(cannot reach|overlaps state)");
  EXPECT_REFUSED(cuda::Skip(cuda::DeviceState{&host.counter.low}, 1, stream()),
                 "state has memory");
  EXPECT_REFUSED(cuda::Fill(normal, host, x, IndexList{indices, 1}, stream()),
                 "indices has memory");
  EXPECT_REFUSED(
      cuda::Fill(PerElement(normal).With(&Normal<float>::loc, host_x), host, x,
                 stream()),
      "loc has memory");
  EXPECT_EQ(host, kStart);
  EXPECT_EQ(device.Read()[0], kStart);
}

TEST(WithoutAGpu, AFillSaysWhyAndKeepsTheState) {
  if (WhyNoGpu().empty()) GTEST_SKIP() << "skipped: there is a GPU";
  State state = kStart;
  std::vector<float> x(1);
  EXPECT_THAT([&] { cuda::Fill(Normal<float>{}, state, x, nullptr); },
              testing::ThrowsMessage<cuda::Error>(
                  testing::ContainsRegex("no NVIDIA driver|no CUDA GPU")));
  EXPECT_EQ(state, kStart);
}

}  // namespace
}  // namespace philox::test
