// CPU fills among whatever else a process does: threads, fork(), OpenMP, and
// changed floating-point modes.

#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <functional>
#include <thread>
#include <vector>

#include "philox/kernels/cpu/fill.h"
#include "tests/support/backend.h"
#include "tests/support/blocks.h"
#include "tests/support/cases.h"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace philox::test {
namespace {

constexpr State kSeed = State::FromSeed(40);
constexpr size_t kLarge = 1'000'003;

std::vector<float> Normals(int threads, float scale = 1) {
  std::vector<float> x(kLarge);
  cpu::FillAt(Normal<float>{0, scale}, kSeed, x, {}, {threads});
  return x;
}

TEST(Threads, AnyCountGivesTheSameBytes) {
  const std::vector<float> one = Normals(1);
  for (const int threads : {0, 2, 3, 7, 64}) {
    EXPECT_TRUE(SameBytes(Normals(threads), one)) << threads;
    std::vector<float> transposed(1000 * 999);
    cpu::FillAt(Normal<float>{}, kSeed,
                {transposed.data(), {1000, 999}, {1, 1000}}, {}, {threads});
    for (size_t i = 0; i < transposed.size(); ++i) {
      ASSERT_EQ(transposed[i % 999 * 1000 + i / 999], one[i]);
    }
  }
}

TEST(Threads, StreamingStoresGiveTheSameBytesAtAnyAlignment) {
  std::vector<uint8_t> x((size_t{33} << 20) + 7);
  cpu::FillAt(Bits<uint8_t>{}, kSeed, {&x[3], x.size() - 4});
  EXPECT_EQ(x[2] | x.back(), 0);
  for (size_t i = 0; i < x.size() - 4; i += i < 9000 ? 1 : 61) {
    ASSERT_EQ(x[3 + i], ValueAt(Bits<uint8_t>{}, kSeed, i));
  }
}

// Runs `work` on a thread with a stack of 64 KiB, the rest of whose buffer must
// stay untouched. A guard page alone could be stepped over.
void RunOnSmallStack(std::function<void()> work) {
  constexpr size_t kStack = 64 << 10;
  std::vector<char> memory(1 << 20, 'x');
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  if (pthread_attr_setstack(&attributes, &memory[memory.size() - kStack],
                            kStack) != 0) {
    GTEST_SKIP() << "skipped: this system has no stacks that small";
  }
  const auto start = [](void* erased) -> void* {
    (*static_cast<decltype(&work)>(erased))();
    return nullptr;
  };
  pthread_t thread;
  ASSERT_EQ(pthread_create(&thread, &attributes, start, &work), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
  EXPECT_EQ(std::count(memory.begin(), memory.end() - kStack, 'x'),
            memory.size() - kStack);
}

TEST(Threads, NeedNoMoreThan64KiBOfStack) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  GTEST_SKIP() << "skipped: a sanitizer takes stack of its own";
#endif
  constexpr size_t kSize = 10000;
  std::vector<Complex<double>> out(kSize);
  std::vector<double> x(kSize, 0.5);
  std::vector<int64_t> picks(kSize);
  const std::vector<Case>& cases = AllCases();
  RunOnSmallStack([&] {
    for (const auto set : cpu::SupportedInstructionSets()) {
      const cpu::Options options = {1, set};
      for (const Case& c : cases) {
        Arguments arguments = c.arguments;
        for (int turn = 0; turn < 2; ++turn) {
          philox::Run(arguments, StateInput::Of(kSeed), {out.data(), kSize, {}},
                      CpuTarget(options));
          if (c.schema().arguments.empty()) break;
          arguments.Set(0, AnyView{const_cast<char*>(c.scalar(0)), {}, {}});
        }
      }
      cpu::FillAt(Permutation{kSize}, kSeed, picks, {}, options);
      cpu::FillAt(Categorical<double>::FromLogits(x), kSeed, picks, {},
                  options);
      cpu::FillAt(Dirichlet<double>{x}, kSeed, x, {}, options);
      cpu::FillAt(Dropout<double>{x, 0.5}, kSeed, x, {}, options);
    }
  });
}

// Each value comes from a fill of its own, eight deep.
struct Nested {
  using Value = double;
  int depth;

  // NOLINTNEXTLINE(misc-no-recursion)
  Array<double, 1> Values(const Source& source) const {
    double value = 0;
    if (depth == 0) {
      cpu::FillAt(Gamma<double>{2}, source.state, {&value, 1});
    } else {
      cpu::FillAt(Nested{depth - 1}, source.state, {&value, 1});
    }
    return {value};
  }
};

TEST(Threads, AFillMayRunInsideAFill) {
  std::vector<double> x(3);
  cpu::FillAt(Nested{8}, kSeed, x);
  EXPECT_THAT(x, testing::Each(ValueAt(Gamma<double>{2}, kSeed, 0)));
}

TEST(Threads, ReadWholeStatesWhileAnotherAdvancesThem) {
  State shared[1] = {kSeed};
  std::atomic<bool> stop = false;
  std::thread busy([&] {
    while (!stop) cpu::Skip(shared[0], {0, 1});
  });
  // Every word of a row comes from the same state, so undoing Philox on its
  // first and last blocks gives counters that differ only in their low halves.
  std::vector<Block> row(100'000);
  for (int i = 0; i < 20; ++i) {
    cpu::FillBatchAt(Bits<uint32_t>{}, {shared, 1},
                     {row[0].elements, 4 * row.size()});
    EXPECT_EQ(StateGiving(row.front(), kSeed.key).counter.high,
              StateGiving(row.back(), kSeed.key).counter.high);
  }
  stop = true;
  busy.join();
}

TEST(Threads, NeverDrawTheSameBlockFromASharedState) {
  constexpr size_t kThreads = 8;
  constexpr size_t kEach = 400'000;
  State shared = kSeed;
  std::vector<uint64_t> drawn(kThreads * kEach);
  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (size_t t = 0; t < kThreads; ++t) {
    threads.emplace_back([&, t] {
      const size_t step = t % 2 == 0 ? 10 : kEach / 4;
      for (size_t i = t * kEach; i < (t + 1) * kEach; i += step) {
        cpu::Fill(Bits<uint64_t>{}, shared, {&drawn[i], step}, {}, {3});
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  std::vector<uint64_t> expected(drawn.size());
  cpu::FillAt(Bits<uint64_t>{}, kSeed, expected);
  std::sort(drawn.begin(), drawn.end());
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(SameBytes(drawn, expected));
  EXPECT_EQ(shared, Skip(kSeed, drawn.size() / 2));
}

TEST(Threads, WorkInsideAnOpenMpRegion) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer cannot see libgomp's barriers";
#endif
  const std::vector<float> expected = Normals(1);
  int equal = 0;
#pragma omp parallel num_threads(4) reduction(+ : equal)
  equal += Normals(3) == expected ? 1 : 0;
  EXPECT_EQ(equal, 4);
}

TEST(Threads, WorkInAChildForkedDuringFills) {
#if defined(__SANITIZE_THREAD__) || defined(__SANITIZE_ADDRESS__)
  GTEST_SKIP() << "the sanitizers' own locks do not survive such a fork()";
#endif
  const std::vector<float> expected = Normals(4);
  State shared = kSeed;
  std::atomic<bool> stop = false;
  std::thread busy([&] {
    std::vector<float> x(kLarge / 4);
    for (size_t i = 0; !stop; ++i) {
      cpu::Fill(Normal<float>{}, shared,
                {x.data(), i % 999 == 0 ? x.size() : 1}, {}, {4});
    }
  });
  for (int i = 0; i < 30; ++i) {
    const pid_t child = fork();
    if (child == 0) {
      alarm(60);
      cpu::Skip(shared, 1);
      _exit(Normals(4) == expected ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    EXPECT_EQ(status, 0);
  }
  stop = true;
  busy.join();
}

TEST(FloatMode, RoundingModeIsSetAndRestored) {
  const std::vector<float> expected = Normals(1);
  std::fesetround(FE_UPWARD);
  const std::vector<float> rounded_up = Normals(80);
  const int mode = std::fegetround();
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(mode, FE_UPWARD);
  EXPECT_TRUE(SameBytes(rounded_up, expected));
}

#ifdef __x86_64__
TEST(FloatMode, SubnormalsSurviveFlushToZero) {
  constexpr unsigned kFlush = 0x8040;
  for (const Case& c : AllCases()) {
    const std::vector<char> expected = c.Expected(kSeed, 1000);
    std::vector<char> x(expected.size());
    _mm_setcsr(_mm_getcsr() | kFlush);
    philox::Run(c.arguments, StateInput::Of(kSeed), {x.data(), 1000, {}},
                CpuTarget());
    const unsigned after = _mm_getcsr();
    _mm_setcsr(after & ~kFlush);
    EXPECT_EQ(after & kFlush, kFlush);
    EXPECT_TRUE(SameBytes(x, expected)) << c.label;
  }
}
#endif

}  // namespace
}  // namespace philox::test
