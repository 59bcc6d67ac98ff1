#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "philox/kernels/cuda/fill.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/gpu.h"

namespace philox::test {
namespace {

class Graphs : public GpuTest {};

constexpr Normal<float> kNormal;

// A device state and output, with a twin on the host.
struct Job {
  Job(size_t n, uint64_t seed) : x(n) { Seed(seed); }

  void Seed(uint64_t seed) {
    twin = State::FromSeed(seed);
    cuda::Store(twin, cuda::DeviceState{words.data()}, nullptr);
    Ok(cudaDeviceSynchronize());
  }
  void Fill(cudaStream_t stream) const {
    cuda::Fill(kNormal, cuda::DeviceState{words.data()}, x, stream);
  }
  void ExpectAfter(uint64_t fills) {
    twin = Skip(twin, (fills - 1) * BlocksFor(kNormal, x.size()).low);
    std::vector<float> expected(x.size());
    cpu::Fill(kNormal, twin, expected);
    EXPECT_TRUE(SameBytes(x.Read(), expected)) << x.size();
    EXPECT_EQ(Load(words.Read().data()), twin) << x.size();
  }

  DeviceArray<uint64_t> words{3};
  DeviceArray<float> x;
  State twin;
};

TEST_F(Graphs, EachReplayReadsAndAdvancesTheState) {
  for (const size_t n : {1023, 9001, 50001, 1 << 21}) {
    Job job(n, 1);
    cudaGraphExec_t graph = Capture([&] { job.Fill(stream()); });
    for (int replay = 0; replay < 5; ++replay) {
      if (replay == 3) job.Seed(2);
      Ok(cudaGraphLaunch(graph, stream()));
      job.ExpectAfter(1);
    }
  }
}

// Kernels may start early, so each size's must wait for every other's.
TEST_F(Graphs, FillsOfOneBufferKeepTheirOrder) {
  const size_t sizes[] = {5'000'001, 1'000'003, 50001, 9001, 1023};
  for (size_t i = 0; i < 50; ++i) {
    Job job(sizes[0], i);
    std::vector<float> expected(job.x.size());
    const auto fills = [&] {
      for (const size_t n :
           {sizes[0], sizes[i % 5], sizes[i / 5 % 5], sizes[4]}) {
        cuda::Fill(kNormal, cuda::DeviceState{job.words.data()},
                   {job.x.data(), n}, stream());
        cpu::Fill(kNormal, job.twin, {expected.data(), n});
      }
    };
    i < 25 ? fills() : Ok(cudaGraphLaunch(Capture(fills), stream()));
    ASSERT_TRUE(SameBytes(job.x.Read(), expected)) << i;
    ASSERT_EQ(Load(job.words.Read().data()), job.twin) << i;
  }
}

TEST_F(Graphs, ManyGraphsAndStreamsShareNothing) {
  std::vector<Job> jobs;
  std::vector<cudaGraphExec_t> graphs;
  std::vector<cudaStream_t> streams;
  for (size_t i = 0; i < 16; ++i) {
    const Job& job = jobs.emplace_back((size_t{100} << i) + i, i);
    graphs.push_back(Capture([&] {
      job.Fill(stream());
      job.Fill(stream());
    }));
    streams.push_back(NewStream());
  }
  for (int replay = 0; replay < 100; ++replay) {
    for (size_t i = 0; i < jobs.size(); ++i) {
      Ok(cudaGraphLaunch(graphs[i], streams[i]));
      jobs[i].Fill(streams[i]);
    }
  }
  for (Job& job : jobs) job.ExpectAfter(300);
}

TEST_F(Graphs, RefuseToAdvanceAHostState) {
  const DeviceArray<float> x(4);
  State host = State::FromSeed(3);
  cudaGraphExec_t graph = Capture([&] {
    EXPECT_REFUSED(cuda::Fill(kNormal, host, x, stream()),
                   "replay would repeat");
    cuda::FillAt(kNormal, host, x, stream());
  });
  EXPECT_EQ(host, State::FromSeed(3));
  Ok(cudaGraphLaunch(graph, stream()));
  EXPECT_EQ(x.Read()[3], ValueAt(kNormal, host, 3));
}

TEST_F(Graphs, MayFillTheirOwnAllocations) {
  const DeviceArray<float> x(4);
  cudaGraphExec_t graph = Capture([&] {
    void* memory = nullptr;
    Ok(cudaMallocAsync(&memory, 16, stream()));
    cuda::FillAt(kNormal, State{}, {static_cast<float*>(memory), 4}, stream());
    Ok(cudaMemcpyAsync(x.data(), memory, 16, cudaMemcpyDefault, stream()));
    Ok(cudaFreeAsync(memory, stream()));
  });
  Ok(cudaGraphLaunch(graph, stream()));
  EXPECT_EQ(x.Read()[3], ValueAt(kNormal, {}, 3));
}

using Replays = GpuTest;

TEST_F(Replays, SeedFoldInSampleAndPickFromWhatIsInMemory) {
  const std::vector<float> row = {1, 0, 3, 2};
  const DeviceArray<float> entries(row);
  const DeviceArray<int64_t> numbers(2);
  const DeviceArray<State> states(2);
  const DeviceArray<int64_t> tokens(2);
  const DeviceArray<int64_t> picks(2);
  const DeviceArray<char> memory(CategoricalTableBytes(4));
  cudaGraphExec_t graph = Capture([&] {
    const cuda::DeviceStates each = {states.data(), 2};
    cuda::Seed({numbers.data(), 2}, each, stream());
    cuda::FoldIn(each, {numbers.data(), 2}, each, stream());
    cuda::FillBatchAt(Sample<float>{{entries.data(), 4}, 5, 3}, each,
                      {tokens.data(), 2}, {numbers.data(), 2}, stream());
    const auto table =
        cuda::BuildTable(Categorical<float>::FromWeights({entries.data(), 4}),
                         {memory.data(), memory.size()}, stream());
    cuda::FillBatchAt(table, each, {picks.data(), 2}, stream());
  });
  const float kept[] = {1, -INFINITY, 3, 2};
  for (int64_t i = 0; i < 20; ++i) {
    const int64_t both[] = {0, i};
    Ok(cudaMemcpyAsync(numbers.data(), both, sizeof(both), cudaMemcpyDefault,
                       stream()));
    Ok(cudaGraphLaunch(graph, stream()));
    const State state = FoldIn(State::FromSeed(i), i);
    EXPECT_EQ(tokens.Read()[1], SampleAt(kept, 4, 5, FoldIn(state, i), 0));
    EXPECT_EQ(picks.Read()[1], CategoryFromWeightsAt(row.data(), 4, state, 0));
  }
}

}  // namespace
}  // namespace philox::test
