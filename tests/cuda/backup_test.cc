#include "philox/kernels/cuda/backup.h"

#include <atomic>
#include <memory>
#include <vector>

#include "philox/children.h"
#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cuda/fill.h"
#include "philox/state_io/checkpoint_file.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

using DeviceBackup = GpuTest;

constexpr State kStart = {{UINT64_MAX, 4}, 99};

std::shared_ptr<State[]> Pinned(size_t count) {
  void* memory = nullptr;
  Ok(cudaMallocHost(&memory, count * sizeof(State)));
  std::uninitialized_fill_n(static_cast<State*>(memory), count, State());
  return {static_cast<State*>(memory), cudaFreeHost};
}

TEST_F(DeviceBackup, LetsACpuGoOnWhereTheGpuStopped) {
  const DeviceArray<uint64_t> words(3);
  const DeviceArray<float> out(5);
  const cuda::DeviceState state(words.data());
  const Normal<float> normal;
  cuda::Restore(kStart, state, stream());
  cuda::Fill(normal, state, {out.data(), out.size()}, stream());
  State backup;
  cuda::Backup(state, backup, stream());
  Ok(cudaStreamSynchronize(stream()));
  const std::string path = testing::TempDir() + "/gpu.philox";
  SaveCheckpoint(path, {{"gpu", backup}});

  cuda::Fill(normal, state, {out.data(), out.size()}, stream());
  std::vector<float> resumed(5);
  cpu::Fill(normal, LoadCheckpoint(path).state("gpu"), resumed);
  EXPECT_EQ(out.Read(), resumed);
}

TEST_F(DeviceBackup, IsOrderedByItsStreamAndDoesNotWait) {
  const DeviceArray<uint64_t> counter(2);
  const DeviceArray<int64_t> key(1);
  const cuda::DeviceState state(counter.data(), key.data());
  const auto backups = Pinned(2);
  // Loading a kernel may wait for the stream, so both run once beforehand.
  cuda::Restore(kStart, state, stream());
  cuda::Skip(state, 1, stream());

  std::atomic<bool> open = false;
  const auto gate = [](void* flag) {
    while (!*static_cast<std::atomic<bool>*>(flag)) {
    }
  };
  Ok(cudaLaunchHostFunc(stream(), gate, &open));
  cuda::Backup(state, backups[0], stream());
  cuda::Skip(state, 5, stream());
  cuda::Backup(state, backups[1], stream());
  cuda::Restore(State::FromSeed(1), state, stream());
  EXPECT_EQ(backups[0], State());
  open = true;
  Ok(cudaStreamSynchronize(stream()));
  EXPECT_EQ(backups[0], Skip(kStart, 1));
  EXPECT_EQ(backups[1], Skip(kStart, 6));
  EXPECT_EQ(key.Read()[0], 1);
}

TEST_F(DeviceBackup, InAGraphCopiesAnewAtEachReplay) {
  const DeviceArray<uint64_t> words(3);
  const auto backup = Pinned(1);
  cudaGraphExec_t graph = Capture([&] {
    cuda::Restore({backup.get(), 1}, {words.data(), 1}, stream());
    cuda::Skip(cuda::DeviceState(words.data()), 7, stream());
    cuda::Backup(cuda::DeviceState(words.data()), backup[0], stream());
  });
  backup[0] = kStart;
  for (int i = 0; i < 3; ++i) Ok(cudaGraphLaunch(graph, stream()));
  Ok(cudaStreamSynchronize(stream()));
  EXPECT_EQ(backup[0], Skip(kStart, 21));
}

TEST_F(DeviceBackup, CopiesArraysAndLeavesTheirGaps) {
  constexpr size_t kCount = 100'000;
  State parent = kStart;
  std::vector<State> states(kCount);
  Split(parent, states.data(), kCount);
  for (const int stride : {3, 5}) {
    const DeviceArray<uint64_t> words(kCount * stride);
    const cuda::DeviceStates on_device(words.data(), kCount, stride);
    cuda::Restore({states.data(), kCount}, on_device, stream());
    std::vector<uint64_t> expected(words.size());
    for (size_t i = 0; i < kCount; ++i) Store(states[i], &expected[i * stride]);
    EXPECT_TRUE(SameBytes(words.Read(), expected));

    std::vector<State> backup(kCount);
    cuda::Backup(on_device, {backup.data(), kCount}, stream());
    Ok(cudaStreamSynchronize(stream()));
    EXPECT_TRUE(SameBytes(backup, states));
  }
}

TEST_F(DeviceBackup, RefusesArraysThatDoNotMatch) {
  const DeviceArray<uint64_t> words(6);
  const std::vector<State> saved(3, kStart);
  EXPECT_REFUSED(cuda::Restore({saved.data(), 3}, {words.data(), 2}, stream()),
                 "backup has 3 states, but there are 2");
  EXPECT_REFUSED(
      cuda::Restore({saved.data(), 2}, {words.data() + 3, 2, -3}, stream()),
      "strides must be positive");
  EXPECT_THAT(words.Read(), testing::Each(0u));
}

}  // namespace
}  // namespace philox::test
