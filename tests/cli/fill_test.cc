#include <fcntl.h>
#include <pty.h>
#include <unistd.h>
#include <xxhash.h>

#include <csignal>
#include <string>
#include <vector>

#include "philox/kernels/registry/schema.h"
#include "philox/ops/categorical.h"
#include "philox/ops/dirichlet.h"
#include "philox/ops/permutation.h"
#include "philox/philox.h"
#include "philox/state_io/checkpoint_file.h"
#include "tests/cli/run.h"
#include "tests/support/cases.h"
#include "tests/support/skip.h"

namespace philox::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Fill = CommandTest;
using Selftest = CommandTest;
using Stream = CommandTest;

constexpr State kSeed42 = State::FromSeed(42);
constexpr char kEndlessFill[] = "exec philox fill normal --seed 1 --shape 1e15";

uint64_t DigestIn(const std::string& report) {
  return std::stoull(report.substr(report.find("xxh3") + 4), nullptr, 16);
}

template <typename T>
std::string BytesOf(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()),
          values.size() * sizeof(T)};
}

TEST_F(Fill, WritesTheLibrarysValuesAsNpy) {
  const std::string report = Succeeds(
      "philox fill normal --seed 42 --shape 7,13 --dtype float32 --loc -1 "
      "--scale 0.5 --out x.npy");
  std::string header("\x93NUMPY\1\0\x76\0", 10);
  header += "{'descr': '<f4', 'fortran_order': False, 'shape': (7, 13)}";
  header.resize(127, ' ');
  const std::string values = ValuesOf(Normal<float>{-1, 0.5}, kSeed42, 7 * 13);
  EXPECT_EQ(ReadFile("x.npy"), header + "\n" + values);
  EXPECT_EQ(DigestIn(report), XXH3_64bits(values.data(), values.size()));
  EXPECT_THAT(report, HasSubstr("91 float32 normal"));
}

TEST_F(Fill, DescribesEachKindOfTypeAndShape) {
  const std::pair<std::string, const char*> cases[] = {
      {"uniform --shape 0,3", "'<f8', 'fortran_order': False, 'shape': (0, 3"},
      {"uniform --shape 7", "'shape': (7,)}"},
      {"uniform --shape '()'", "'shape': ()"},
      {"normal --shape 1 --dtype complex64", "'<c8'"},
      {"normal --shape 1 --dtype bfloat16", "'<V2'"},
      {"bits --shape 1 --dtype uint8", "'|u1'"},
      {"tensorflow_uniform_int --shape 1", "'<i8'"},
  };
  for (const auto& [flags, field] : cases) {
    Succeeds("philox fill " + flags + " --seed 1 --out x.npy");
    EXPECT_THAT(ReadFile("x.npy"), HasSubstr(field)) << flags;
  }
}

TEST_F(Fill, OffersEveryDistribution) {
  for (const Schema* schema : AllDistributions()) {
    Succeeds(std::string("philox fill ") + schema->name + " --dtype " +
             NameOf(schema->value.dtype).data() +
             " --seed 1 --shape 5 --out x");
    EXPECT_EQ(NpyValues("x").size(), 5 * schema->value.size) << schema->name;
  }
}

TEST_F(Fill, SamplesTokens) {
  const float logits[] = {1, 3, 2, -1};
  std::vector<int64_t> expected(20);
  for (size_t i = 0; i < 20; ++i) {
    expected[i] = SampleAt(logits, 3, 9, kSeed42, i);
  }
  for (const std::string flag : {"--top-k", "--top_k"}) {
    Succeeds("philox fill sample --seed 42 --logits 1,3,2,-1 --temperature 9 " +
             flag + " 3 --shape 10 --num-samples 2 --out x");
    EXPECT_EQ(NpyValues("x"), BytesOf(expected));
    EXPECT_THAT(ReadFile("x"), HasSubstr("(10, 2)"));
  }
  Fails("philox fill sample --seed 1 --logits 1,2 --shape 1 --top-p 2",
        "--top-p must be from 0 to 1");
  Fails(
      "philox fill sample --seed 1 --logits 1,2 --shape 1 --num-samples 3 "
      "--replace=false",
      "without replacement");
}

TEST_F(Fill, GivesSignedTypesTheSameBits) {
  for (const int width : {8, 16, 32, 64}) {
    Succeeds("philox fill bits --seed 42 --shape 9 --out x --dtype int" +
             std::to_string(width));
    EXPECT_THAT(ReadFile("x"),
                HasSubstr("i" + std::to_string(width / 8) + "'"));
    EXPECT_EQ(NpyValues("x"),
              ValuesOf(Bits<uint8_t>{}, kSeed42, 9 * width / 8));
  }
  Succeeds("philox fill bits --seed 42 --shape 9 --out x");
  EXPECT_THAT(ReadFile("x"), HasSubstr("'<u4'"));
}

TEST_F(Fill, NeedsBothBoundsToTruncateAnyButTheStandardNormal) {
  const std::string fill = "philox fill truncated_normal --seed 1 --shape 9 ";
  for (const char* flags : {"--loc 100 --scale 15", "--loc 1", "--scale 0.02",
                            "--loc 1 --low 0", "--scale 3 --high 5"}) {
    Fails(fill + flags, "is required, since its default");
  }
  for (const char* flags : {"", "--low 0", "--loc 9 --low 0 --high inf"}) {
    Succeeds(fill + flags);
  }
}

TEST_F(Fill, RefusesAmbiguousNumbersInEveryFlag) {
  Succeeds("philox seed 1 --state s && philox split 2 --state s --into two");
  for (const std::string command :
       {"fill permutation --seed 1 --n 10.000",
        "fill bits --shape 1 --seed 1.000",
        "fill bits --seed 1 --shape 1,200x800",
        "fill integers --seed 1 --shape 1 --high 10.000",
        "fill binomial --seed 1 --shape 1 --n 10.000",
        "fill dirichlet --seed 1 --shape 1 --alpha '1,5, 2,5'",
        "fill categorical --seed 1 --shape 1 --weights '1,500, 2,500'",
        "fill normal --seed 1 --shape 1 --dtype complex64 --loc '1 2'",
        "stream --seed 1 --bytes 1.000", "seed 1.000", "skip 1.000 --state s",
        "skip --subsequences 1.000 --state s", "split 1.000 --state s",
        "show s --name two --index 1.000"}) {
    Fails("philox " + command, "is ambiguous");
  }
}

TEST_F(Fill, CallsGammasShapeAlpha) {
  Succeeds("philox fill gamma --alpha 2.5 --shape 9 --seed 42 --out x");
  EXPECT_EQ(NpyValues("x"), ValuesOf(Gamma<double>{2.5}, kSeed42, 9));
}

TEST_F(Fill, TakesIntegerBoundsAsNumPyDoes) {
  const auto values = [](const std::string& flags) {
    Succeeds("philox fill integers " + flags + " --seed 42 --shape 99 --out x");
    return NpyValues("x");
  };
  const auto closed = [](auto low, auto high) {
    return ValuesOf(Integers<decltype(high)>{low, high, true}, kSeed42, 99);
  };
  EXPECT_EQ(values("--low -2^63 --high 2^63"), closed(INT64_MIN, INT64_MAX));
  EXPECT_EQ(values("--high 18446744073709551616 --dtype uint64"),
            closed(0u, UINT64_MAX));
  EXPECT_EQ(values("--high 256 --dtype uint8"), closed(0, uint8_t{255}));
  for (const char* flags : {"--high 6 --endpoint", "--endpoint true --high 6",
                            "--high 7 --endpoint=false", "--high 7"}) {
    EXPECT_EQ(values(flags), closed(0, int64_t{6})) << flags;
  }
}

TEST_F(Fill, PermutesAllOrSamplesSome) {
  const auto positions = [](uint64_t n, uint64_t count) {
    std::vector<uint64_t> items(count);
    for (uint64_t i = 0; i < count; ++i) {
      items[i] = PermutationAt(n, kSeed42, i);
    }
    return BytesOf(items);
  };
  // More than one part.
  Succeeds("philox fill permutation --n 2200001 --seed 42 --out x");
  EXPECT_TRUE(NpyValues("x") == positions(2'200'001, 2'200'001));
  Succeeds("philox fill permutation --n 1e12 --shape 2,5 --seed 42 --out x");
  EXPECT_EQ(NpyValues("x"), positions(1'000'000'000'000, 10));
}

TEST_F(Fill, AddsADimensionForDirichletAndKeepsRowsWholeAcrossParts) {
  constexpr double kAlpha[] = {1, 2, 0.5};
  constexpr size_t kRows = 700'000;
  std::vector<double> rows(kRows * 3);
  for (size_t i = 0; i < kRows; ++i) {
    DirichletAt(kAlpha, 3, kSeed42, i, &rows[i * 3]);
  }
  Succeeds(
      "philox fill dirichlet --alpha 1,2,.5 --shape 7,1e5 --seed 42 --out x");
  EXPECT_THAT(ReadFile("x").substr(0, 128), HasSubstr("(7, 100000, 3)"));
  EXPECT_TRUE(NpyValues("x") == BytesOf(rows));
}

TEST_F(Fill, DrawsCategoriesFromWeightsOrLogits) {
  constexpr double kWeights[] = {1, 0, 2.5};
  constexpr double kLogits[] = {-1, 2, 0.5};
  std::vector<int64_t> by_weight;
  std::vector<int32_t> by_logit;
  for (int i = 0; i < 500; ++i) {
    by_weight.push_back(CategoryFromWeightsAt(kWeights, 3, kSeed42, i));
    by_logit.push_back(CategoryFromLogitsAt(kLogits, 3, 1.7, kSeed42, i));
  }
  const std::string fill =
      "philox fill categorical --shape 500 --seed 42 --out x ";
  Succeeds(fill + "--weights 1,0,2.5");
  EXPECT_EQ(NpyValues("x"), BytesOf(by_weight));
  Succeeds(fill + "--logits -1,2,.5 --temperature 1.7 --dtype int32");
  EXPECT_EQ(NpyValues("x"), BytesOf(by_logit));
}

TEST_F(Fill, AdvancesAStateByWhatEachOpCosts) {
  const std::pair<std::string, uint64_t> costs[] = {
      {"permutation --n 1000", 1},
      {"permutation --n 1000 --shape 0", 1},
      {"dirichlet --alpha 1,2,3 --shape 7", BlocksFor(Gamma<double>{}, 21).low},
      {"categorical --weights 1,2,3 --shape 9", 3},
  };
  for (const auto& [flags, blocks] : costs) {
    Succeeds("philox seed 42 --force --state s && philox fill " + flags +
             " --state s");
    EXPECT_EQ(LoadCheckpoint("s").state("default"), Skip(kSeed42, blocks))
        << flags;
  }
}

TEST_F(Fill, HasOneDigestForAnyThreadsAcrossItsParts) {
  const std::string values = ValuesOf(Uniform<double>{}, kSeed42, 2'200'001);
  for (const std::string threads : {"0", "1", "3"}) {
    EXPECT_EQ(DigestIn(Succeeds(
                  "philox fill uniform --seed 42 --shape 2200001 --threads " +
                  threads)),
              XXH3_64bits(values.data(), values.size()));
  }
}

TEST_F(Fill, TakesNoMoreMemoryForALargerArray) {
  const auto peak = [](const std::string& shape) {
    const Outcome outcome =
        Shell("philox fill bits --seed 1 --out /dev/null --shape " + shape)
            .Finish();
    EXPECT_EQ(outcome.status, 0);
    return outcome.peak_bytes;
  };
  EXPECT_LT(peak("1e8"), peak("5e6") + (32 << 20));
}

TEST_F(Fill, ShowsProgressOnATerminalOnly) {
  int screen = -1;
  int terminal = -1;
  ASSERT_EQ(openpty(&screen, &terminal, nullptr, nullptr, nullptr), 0);
  fcntl(screen, F_SETFL, O_NONBLOCK);
  std::string shown;
  const auto shows = [&](const std::string& ending) {
    return Eventually([&] {
      for (char c = 0; read(screen, &c, 1) == 1;) shown += c;
      return testing::Value(shown, testing::EndsWith(ending));
    });
  };
  Shell redirected(kEndlessFill);
  Shell watched(kEndlessFill, terminal);
  EXPECT_TRUE(shows("s left\x1b[K")) << shown;
  watched.Signal(SIGTERM);
  EXPECT_TRUE(shows("\r\x1b[K")) << "the bar is not erased";
  EXPECT_EQ(redirected.ErrorsSoFar(), "");
  close(terminal);
  close(screen);
}

TEST_F(Fill, ToAPipeKeepsItsReportOutOfTheArray) {
  Succeeds(
      "philox fill bits --seed 42 --shape 9 --out /dev/stdout | cat >x.npy");
  EXPECT_EQ(NpyValues("x.npy"), ValuesOf(Bits<uint32_t>{}, kSeed42, 9));
}

// `out` stands for /dev/stdout, which a fault here could otherwise replace.
TEST_F(Fill, ToRedirectedOutputAddsToIt) {
  const std::string fill = "philox fill bits --seed 42 --shape 9 --out ";
  Succeeds("ln -s /proc/self/fd/1 out; " + fill +
           "x.npy; echo old >log; exec 2>errors; " + fill + "out >>log; { " +
           fill + "out; " + fill + "out; } >both");
  const std::string array = ReadFile("x.npy");
  EXPECT_EQ(ReadFile("log"), "old\n" + array);
  EXPECT_EQ(ReadFile("both"), array + array);
}

TEST_F(Fill, NeverOverwritesAStateFile) {
  Succeeds("philox seed 1 --state s; cp s other; ln -s /proc/self/fd/1 out");
  const std::string fill = "philox fill bits --state s --shape 9 --out ";
  for (const char* out : {"s", "other", ".s.draft", "/proc/self/fd/3 3>&-"}) {
    Fails(fill + out, "is a state file");
  }
  Fails(fill + "out >&-", "Bad file descriptor");
}

TEST_F(Fill, ThatCannotReportChangesNothing) {
  Succeeds("philox seed 1 --state s");
  for (const std::string command : {"fill bits --shape 9 --out x.npy", "skip 1",
                                    "seed 2 --force", "seed 2 --name more"}) {
    Fails("philox " + command + " --state s >/dev/full",
          "cannot write to standard output");
  }
}

TEST_F(Fill, ThatCannotWriteSaysWhyAndKeepsTheOldFile) {
  const std::string fill = "philox fill normal --seed 1 --shape 1e6 ";
  WriteFile("x.npy", "old");
  Fails(fill + "--out missing/x.npy", "missing/x.npy: No such file");
  Fails(fill + "--out .", "Is a directory");
  Fails(fill + "--out /dev/full", "/dev/full: No space left");
  Fails("ulimit -f 100; " + fill + "--out x.npy", "x.npy: File too large");
  Fails("philox fill normal --seed 1 --shape 1e18 --out x.npy",
        "No space left");
  Fails(fill + "--out /dev/stdout | head -c 1", "Broken pipe");
  Fails(fill + ">/dev/full", "cannot write to standard output");
}

TEST_F(Fill, NamesTheFlagThatIsWrong) {
  const std::pair<std::string, const char*> cases[] = {
      {"normal --shape 1", "needs --seed or --state"},
      {"normal --seed 1", "--shape is required"},
      {"normal --seed -1 --shape 1", "--seed must be a whole number"},
      {"normal --seed 1 --shape 1,000", "no thousands separator"},
      {"normal --seed 1 --shape 1e10,1e10", "2^63 bytes or more"},
      {"normal --seed 1 --shape 1 --dtype int32", "--dtype must be one of"},
      {"normal --seed 1 --shape 1 --scale -1", "--scale must be"},
      {"normal --seed 1 --shape 1 --scale ''", "--scale: the value is empty"},
      {"normal --seed 1 --shape 1 --low 0", "--low"},
      {"normal --seed 1 --shape 1 --threads -1", "--threads"},
      {"normal --seed 1 --shape 1 --device tpu", "--device"},
      {"uniform --seed 1 --shape 1 --low 2", "low must be at most high"},
      {"gamma --seed 1 --shape 1 --alpha -1", "--alpha must be from 0"},
      {"gamma --seed 1 --shape 1 --alpha x", "--alpha must be a number"},
      {"integers --seed 1 --shape 1 --high 2^63 --endpoint", "--high must be"},
      {"integers --seed 1 --shape 1 --high 2^63+1", "--high must be"},
      {"permutation --seed 1", "--n is required"},
      {"permutation --seed 1 --n 3 --shape 4", "4 positions of n = 3"},
      {"permutation --seed 1 --n 3e9 --dtype int32", "n must be from 0 to"},
      {"dirichlet --seed 1 --shape 1", "dirichlet needs --alpha"},
      {"dirichlet --seed 1 --shape 1 --alpha 1,-2",
       "--alpha[1] must be from 0 to 1e280, but is -2"},
      {"categorical --seed 1 --shape 1", "either --logits or --weights"},
      {"categorical --seed 1 --shape 1 --weights 1 --logits 1", "not both"},
      {"categorical --seed 1 --shape 1 --weights 0,0", "--weights must be"},
      {"categorical --seed 1 --shape 1 --logits 1,nan", "--logits must be"},
      {"categorical --seed 1 --shape 1 --weights 1 --temperature 2",
       "--temperature applies to --logits"},
      {"categorical --seed 1 --shape 1 --logits 1 --temperature -1",
       "temperature must be"},
      {"normal --seed 1 --shape 0x10", "could be hexadecimal"},
      {"gaussian --seed 1 --shape 1", "'gaussian' is not known"},
  };
  for (const auto& [flags, message] : cases) {
    Fails("philox fill " + flags + " --out x.npy", message);
  }
}

TEST_F(Fill, OnCudaWithNoGpuIsAnError) {
  Fails(
      "CUDA_VISIBLE_DEVICES= philox fill normal --seed 1 --shape 1 "
      "--device cuda --out x.npy",
      "CUDA");
}

TEST_F(Fill, OnCudaWritesTheCpusFileAndState) {
  const Outcome trial =
      Shell("philox fill bits --shape 1 --seed 1 --device cuda").Finish();
  if (trial.status != 0 &&
      (trial.err.find("built without") != std::string::npos ||
       Shell("nvidia-smi").Finish().status != 0)) {
    GTEST_SKIP() << test::SkipWithoutGpu(trial.err);
  }
  for (const std::string flags :
       {"normal", "permutation --n 1e7", "dirichlet --alpha 1,2,3",
        "categorical --logits 1,2,3"}) {
    Succeeds(
        "set -e; for D in cpu cuda; do philox seed 7 --force --state "
        "$D.philox; philox fill " +
        flags +
        " --shape 3e6 --state $D.philox --device $D --out $D.npy; done");
    Succeeds("cmp cpu.npy cuda.npy && cmp cpu.philox cuda.philox");
  }
}

TEST_F(Selftest, ListsWhatItCovered) {
  const std::string report = Succeeds("philox selftest");
  for (const char* part :
       {"dirichlet", "bfloat16", "fold_in", "ok       cpu (scalar", " cuda"}) {
    EXPECT_THAT(report, HasSubstr(part));
  }
}

TEST_F(Selftest, FailsWithoutTheGpuThatItWasAskedToCheck) {
  Fails("CUDA_VISIBLE_DEVICES= philox selftest --device cuda", "CUDA");
}

TEST_F(Stream, WritesTheRawWords) {
  EXPECT_EQ(Succeeds("philox stream --seed 42 --bytes 70001"),
            ValuesOf(Bits<uint8_t>{}, kSeed42, 70001));
  EXPECT_THAT(Succeeds("philox stream --seed 42 --bytes 0"), IsEmpty());
}

TEST_F(Stream, EndsQuietlyWithItsReader) {
  EXPECT_EQ(Succeeds("philox stream --seed 0 2>&1 | head -c 4"),
            "\xd5\xe8\x27\x66");
}

TEST_F(Stream, RefusesAFullDiskAndATerminal) {
  Fails("philox stream --seed 0 >/dev/full", "No space left");
  Fails("philox stream --seed 0 --bytes 4 >/dev/ptmx", "pipe or redirect");
}

}  // namespace
}  // namespace philox::test
