#include <fcntl.h>
#include <pty.h>
#include <unistd.h>
#include <xxhash.h>

#include <csignal>
#include <string>

#include "philox/kernels/descriptor.h"
#include "philox/philox.h"
#include "tests/cli/run.h"

namespace philox::test {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using Fill = CommandTest;
using Stream = CommandTest;

constexpr State kSeed42 = State::FromSeed(42);
constexpr char kEndlessFill[] = "exec philox fill normal --seed 1 --shape 1e15";

uint64_t DigestIn(const std::string& report) {
  return std::stoull(report.substr(report.find("xxh3") + 4), nullptr, 16);
}

TEST_F(Fill, WritesTheLibrarysValuesAsNpy) {
  const std::string report = Succeeds(
      "philox fill normal --seed 42 --shape 7,13 --dtype float32 --loc -1 "
      "--scale 0.5 --out x.npy");
  std::string header("\x93NUMPY\1\0\x76\0", 10);
  header += "{'descr': '<f4', 'fortran_order': False, 'shape': (7, 13, )}";
  header.resize(127, ' ');
  const std::string values = ValuesOf(Normal<float>{-1, 0.5}, kSeed42, 7 * 13);
  EXPECT_EQ(ReadFile("x.npy"), header + "\n" + values);
  EXPECT_EQ(DigestIn(report), XXH3_64bits(values.data(), values.size()));
  EXPECT_THAT(report, HasSubstr("91 float32 normal"));
}

TEST_F(Fill, DescribesEachKindOfTypeAndShape) {
  const std::pair<std::string, const char*> cases[] = {
      {"uniform --shape 0,3", "'<f8', 'fortran_order': False, 'shape': (0, 3"},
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

TEST_F(Fill, OffersTheWholeCatalog) {
  for (const Descriptor& type : Catalog()) {
    Succeeds(std::string("philox fill ") + type.name + " --dtype " +
             NameOf(type.value.dtype).data() + " --seed 1 --shape 5 --out x");
    EXPECT_EQ(NpyValues("x").size(), 5 * type.value.size) << type.name;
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
      {"normal --seed 1 --shape 1 --dtype int32", "dtype must be one of"},
      {"normal --seed 1 --shape 1 --scale -1", "scale must be"},
      {"normal --seed 1 --shape 1 --scale ''", "--scale: the value is empty"},
      {"normal --seed 1 --shape 1 --low 0", "--low"},
      {"normal --seed 1 --shape 1 --threads -1", "--threads"},
      {"normal --seed 1 --shape 1 --device tpu", "--device"},
      {"uniform --seed 1 --shape 1 --low 2", "low must be below high"},
      {"gaussian --seed 1 --shape 1", "subcommand"},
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
  const std::string fill = "philox fill normal --shape 3e6 ";
  if (Shell(fill + "--seed 1 --device cuda").Finish().status != 0 &&
      Shell("nvidia-smi").Finish().status != 0) {
    GTEST_SKIP() << "skipped: there is no GPU";
  }
  for (const std::string device : {"cpu", "cuda"}) {
    Succeeds("D=" + device + "; philox seed 7 --state $D.philox && " + fill +
             "--state $D.philox --device $D --out $D.npy");
  }
  Succeeds("cmp cpu.npy cuda.npy && cmp cpu.philox cuda.philox");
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
