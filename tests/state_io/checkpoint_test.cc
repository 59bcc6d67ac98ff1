// What a checkpoint file holds, and what a reader refuses.

#include <sys/stat.h>

#include <cstdio>
#include <ctime>
#include <random>
#include <string>
#include <system_error>
#include <vector>

#include "gmock/gmock.h"
#include "philox/children.h"
#include "philox/state_io/checkpoint_file.h"
#include "tests/state_io/scratch.h"
#include "tests/state_io/seal.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;  // NOLINT(google-build-using-namespace)
using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;
using States = std::vector<State>;

class CheckpointFile : public InScratchFolder {
 protected:
  std::string Format1() const {
    return ReadFile(root() / "tests/data/format_1.philox");
  }

  template <typename Error = FormatError>
  static void ExpectRefused(const std::string& path, const std::string& cause) {
    EXPECT_THAT([&] { LoadCheckpoint(path); },
                ThrowsMessage<Error>(AllOf(HasSubstr(path), HasSubstr(cause))));
  }
  static void ExpectBytesRefused(const std::string& bytes,
                                 const std::string& cause) {
    WriteFile("bad.philox", bytes);
    ExpectRefused("bad.philox", cause);
  }
};

TEST(Checkpoint, SaysWhatItHasInstead) {
  const Checkpoint checkpoint = {{"one", State()}, {"many", States(2)}};
  const auto refused = [](const char* why) {
    return ThrowsMessage<std::invalid_argument>(HasSubstr(why));
  };
  EXPECT_THAT([&] { checkpoint.state("One"); }, refused("has 'many', 'one'"));
  EXPECT_THAT([&] { checkpoint.state("many"); }, refused("is an array"));
  EXPECT_THAT([&] { checkpoint.array("one"); }, refused("is one state"));
}

TEST(Checkpoint, RefusesBadAndRepeatedNames) {
  for (const std::string& name :
       {""s, "a\nb"s, "a\0"s, std::string(1025, 'a')}) {
    EXPECT_THROW(Checkpoint().Set(name, State()), std::invalid_argument);
  }
  EXPECT_THROW(Checkpoint({{"a", State()}, {"a", State()}}),
               std::invalid_argument);
}

// The file was written from docs/formats.md, not by this library. It must never
// be replaced.
TEST_F(CheckpointFile, OfFormat1LoadsAndIsWhatSavingWrites) {
  constexpr uint64_t kOnes = UINT64_MAX;
  const Checkpoint expected = {
      {"default", State{{0x1011121314151617, 0x0001020304050607}, 42}},
      {"none", States()},
      {"workers", States{{{1, 2}, 3}, {{kOnes, kOnes}, kOnes}}},
      {"\u03b8", States{State::FromSeed(7)}}};
  EXPECT_EQ(LoadCheckpoint(root() / "tests/data/format_1.philox"), expected);
  SaveCheckpoint("new.philox", expected);
  EXPECT_EQ(ReadFile("new.philox"), Format1());
}

TEST_F(CheckpointFile, RoundTripsAnyNamesAndStates) {
  std::mt19937_64 random(21);
  for (int trial = 0; trial < 50; ++trial) {
    Checkpoint checkpoint;
    for (int entry = 0; entry < trial % 10; ++entry) {
      std::string name(random() % 4 == 0 ? 1024 : 1 + random() % 3, ' ');
      for (char& c : name) {
        c = static_cast<char>((32 + random() % 95) | entry << 7);
      }
      States array(random() % 4);
      for (State& state : array) state = RandomState(random);
      checkpoint.Set(name, array);
      checkpoint.Set(name.substr(0, 2), RandomState(random));
    }
    SaveCheckpoint("run.philox", checkpoint);
    ASSERT_EQ(LoadCheckpoint("run.philox"), checkpoint);
  }
  EXPECT_THAT(Files(), testing::ElementsAre("run.philox"));
}

TEST_F(CheckpointFile, OfAMillionStatesLoadsQuickly) {
  State parent;
  States sites(1'000'000);
  Split(parent, sites.data(), sites.size());
  SaveCheckpoint("sites.philox", {{"sites", sites}});
  // Processor time, which a busy machine does not stretch.
  const std::clock_t start = std::clock();
  const Checkpoint loaded = LoadCheckpoint("sites.philox");
  const double seconds = 1.0 * (std::clock() - start) / CLOCKS_PER_SEC;
  std::printf("a million states load in %.3f s\n", seconds);
  EXPECT_TRUE(loaded.array("sites") == sites);
  EXPECT_LT(seconds, 1);
}

TEST_F(CheckpointFile, CutAnywhereOrExtendedIsRefused) {
  const std::string whole = Format1();
  ExpectBytesRefused("", "empty");
  for (size_t size = 1; size < whole.size(); ++size) {
    ExpectBytesRefused(whole.substr(0, size), "cut short");
  }
  ExpectBytesRefused(whole + "\n", "damaged");
}

TEST_F(CheckpointFile, WithAnyBitFlippedIsRefused) {
  const std::string whole = Format1();
  ASSERT_GT(whole.size(), 40u);
  for (size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string flipped = whole;
    flipped[bit / 8] = static_cast<char>(flipped[bit / 8] ^ 1 << bit % 8);
    ExpectBytesRefused(flipped, bit / 8 < 40 ? "" : "checksum");
  }
}

TEST_F(CheckpointFile, ThatIsForeignOrNewerIsRefused) {
  ExpectBytesRefused("\x93NUMPY", "not a philox checkpoint");
  ExpectBytesRefused(Format1().erase(4, 1), "not a philox checkpoint");
  ExpectBytesRefused(Format1().replace(8, 1, "\2"), "format version 2");
  ExpectBytesRefused(Format1().replace(24, 8, "threefry"), "algorithm");
  ExpectBytesRefused(Format1().replace(38, 1, "\2"), "stream version 2");
}

TEST_F(CheckpointFile, WithARightChecksumIsStillChecked) {
  const std::string empty_array = "\1\0a\0\0\0\0"s;
  WriteFile("good.philox", Seal(empty_array));
  EXPECT_THAT(LoadCheckpoint("good.philox").array("a"), testing::IsEmpty());
  ExpectBytesRefused(Seal("\1\0a\xfe\xff\xff\xff"s), "4294967294 states");
  ExpectBytesRefused(Seal("\xff\xff name"), "cut short");
  ExpectBytesRefused(Seal(empty_array + empty_array), "out of order");
  ExpectBytesRefused(Seal("\1\0\n\0\0\0\0"s), "not valid");
}

TEST_F(CheckpointFile, PastTheLimitIsRefusedUnread) {
  WriteFile("huge.philox", Format1().replace(16, 5, "\0\0\0\0\x10"s));
  fs::resize_file("huge.philox", uint64_t{1} << 36);  // Sparse.
  ExpectRefused("huge.philox", "the limit is 4294967296");
}

TEST_F(CheckpointFile, ThatIsNoFileIsRefused) {
  ExpectRefused<std::system_error>("missing.philox", "No such file");
  fs::create_directory("folder");
  ExpectRefused<std::system_error>("folder", "Is a directory");
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  ExpectRefused("pipe", "not a regular file");
  EXPECT_THROW(UpdateCheckpoint("pipe", [](Checkpoint&) {}),
               std::invalid_argument);
}

}  // namespace
}  // namespace philox::test
