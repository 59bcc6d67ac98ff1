// No kill, full disk or second writer loses a state or lets it be used twice.

#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <future>
#include <optional>
#include <random>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint_file.h"
#include "tests/state_io/scratch.h"
#include "tests/state_io/writers.h"
#include "tests/support/blocks.h"

namespace philox::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using Saving = InScratchFolder;

TEST_F(Saving, KilledAtRandomMomentsLosesNothing) {
  constexpr char kDraft[] = ".run.philox.draft";
  std::mt19937 random(22);
  std::atomic<uint64_t>& confirmed = SharedNumber();
  SaveCheckpoint(kPath, Generation(0));
  int mid_save = 0;
  for (int kills = 0; kills < 200; ++kills) {
    const uint64_t before = confirmed;
    const pid_t child = Fork([&] {
      for (uint64_t n = before + 1;; confirmed = n++) {
        SaveCheckpoint(kPath, Generation(n));
      }
    });
    // On a slow disk too, some children finish a save first.
    while (kills % 20 == 0 && confirmed == before) {
      ASSERT_EQ(waitpid(child, nullptr, WNOHANG), 0);
      usleep(100);
    }
    usleep(random() % 8000);
    // In a slow build too, some children have begun to write.
    while (kills % 20 == 10 && !fs::exists(kDraft)) {
      ASSERT_EQ(waitpid(child, nullptr, WNOHANG), 0);
    }
    kill(child, SIGKILL);
    ASSERT_EQ(Wait(child), SIGKILL);
    mid_save += fs::exists(kDraft) ? 1 : 0;
    ASSERT_THAT(SavedGeneration() - confirmed, testing::AnyOf(0u, 1u));
  }
  EXPECT_GT(mid_save, 0);
  NextGeneration();
  EXPECT_THAT(Files(), ElementsAre(kPath));
}

TEST_F(Saving, OnAFullDiskKeepsTheOldFile) {
  SaveCheckpoint(kPath, Generation(1));
  for (const rlim_t room : {0, 39, 4096, 480000}) {
    const pid_t child = Fork([&] {
      std::signal(SIGXFSZ, SIG_IGN);
      LimitFileSize(room);
      EXPECT_THAT([] { SaveCheckpoint(kPath, Generation(2)); },
                  testing::ThrowsMessage<std::system_error>(HasSubstr(kPath)));
    });
    EXPECT_EQ(Wait(child), 0);
    EXPECT_EQ(SavedGeneration(), 1u);
    EXPECT_THAT(Files(), ElementsAre(kPath));
  }
}

TEST_F(Saving, ProcessesAndThreadsTakeTurnsWhileAReaderLooksOn) {
  constexpr uint64_t kTurns = 15;
  SaveCheckpoint(kPath, Generation(0));
  fs::create_symlink(kPath, "link");
  const auto take_turns = [](const char* path) {
    for (uint64_t i = 0; i < kTurns; ++i) NextGeneration(path);
  };
  std::vector<pid_t> children(3);
  for (pid_t& child : children) {
    child = Fork([&] {
      std::thread other(take_turns, "link");
      take_turns(kPath);
      other.join();
    });
  }
  for (uint64_t seen = 0, look = 0; look < 100; ++look) {
    const uint64_t now = SavedGeneration();
    EXPECT_GE(now, std::exchange(seen, now));
  }
  for (const pid_t child : children) EXPECT_EQ(Wait(child), 0);
  EXPECT_EQ(SavedGeneration(), 6 * kTurns);
  EXPECT_TRUE(fs::is_symlink("link"));
  EXPECT_THAT(Files(), ElementsAre("link", kPath));
}

TEST_F(Saving, CreatorsOfOneFileKeepEachOthersEntries) {
  UpdateOptions options;
  options.create = true;
  std::vector<std::thread> threads;
  for (const char* name : {"a", "b", "c", "d", "e", "f"}) {
    threads.emplace_back([&options, name] {
      UpdateCheckpoint(
          kPath, [&](Checkpoint& saved) { saved.Set(name, State()); }, options);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(LoadCheckpoint(kPath).entries().size(), 6u);
}

TEST_F(Saving, AnUpdateThatThrowsChangesNothing) {
  SaveCheckpoint(kPath, Generation(1));
  UpdateOptions options;
  options.before_commit = [] { throw std::runtime_error("no"); };
  const auto change = [](Checkpoint& saved) { saved = Generation(2); };
  EXPECT_THROW(UpdateCheckpoint(kPath, change, options), std::runtime_error);
  EXPECT_EQ(SavedGeneration(), 1u);
  EXPECT_THROW(UpdateCheckpoint("missing", change), std::system_error);
  EXPECT_THAT(Files(), ElementsAre(kPath));
}

TEST_F(Saving, FollowsALinkToAFileThatIsYetToBeMade) {
  fs::create_directory("store");
  fs::create_symlink("store/next", kPath);
  fs::create_symlink("real", "store/next");
  SaveCheckpoint(kPath, Generation(1));
  EXPECT_TRUE(LoadCheckpoint("store/real") == Generation(1));
  fs::create_symlink("loop", "loop");
  EXPECT_THROW(SaveCheckpoint("loop", Generation(1)), std::system_error);
  EXPECT_TRUE(fs::is_symlink(kPath) && fs::is_symlink("loop"));
}

TEST_F(Saving, RefusesACallbackThatSavesToTheFileBeingUpdated) {
  SaveCheckpoint(kPath, Generation(1));
  fs::create_symlink(kPath, "link");
  const pid_t child = Fork([] {
    alarm(60);  // Ends a deadlock.
    UpdateCheckpoint(kPath, [](Checkpoint& saved) {
      const auto refused = testing::ThrowsMessage<std::system_error>(
          HasSubstr("this thread is already writing it"));
      EXPECT_THAT([] { SaveCheckpoint(kPath, Generation(7)); }, refused);
      EXPECT_THAT([] { NextGeneration("./link"); }, refused);
      SaveCheckpoint("other", saved);
      saved = Generation(2);
    });
  });
  EXPECT_EQ(Wait(child), 0);
  EXPECT_EQ(SavedGeneration(), 2u);
  EXPECT_THAT(Files(), ElementsAre("link", "other", kPath));
}

TEST_F(Saving, RefusesToUpdateOneOfTwoHardLinks) {
  SaveCheckpoint(kPath, Generation(1));
  fs::create_hard_link(kPath, "twin");
  EXPECT_THAT([] { NextGeneration(); },
              testing::ThrowsMessage<std::invalid_argument>(
                  HasSubstr("run.philox: it has 2 hard links")));
  EXPECT_EQ(SavedGeneration(), 1u);
  // A save draws nothing from the file, so the twin serves as a snapshot.
  SaveCheckpoint(kPath, Generation(5));
  EXPECT_EQ(NextGeneration(), 6u);
  EXPECT_TRUE(LoadCheckpoint("twin") == Generation(1));
}

TEST_F(Saving, AnUpdateKeepsAFileThatWasPutInPlaceMeanwhile) {
  SaveCheckpoint(kPath, Generation(1));
  SaveCheckpoint("newer", Generation(9));
  const auto change = [](Checkpoint& /*saved*/) { fs::rename("newer", kPath); };
  EXPECT_THAT(
      [&] { UpdateCheckpoint(kPath, change); },
      testing::ThrowsMessage<std::system_error>(HasSubstr("another writer")));
  EXPECT_EQ(SavedGeneration(), 9u);
}

TEST_F(Saving, AnUpdateLoadsAndSavesOneFileThoughItsLinkMoves) {
  SaveCheckpoint(kPath, Generation(1));
  SaveCheckpoint("other", Generation(50));
  fs::create_symlink(kPath, "latest");
  std::optional<AtomicFile> writer(kPath);
  std::promise<void> waiting;
  UpdateOptions options;
  options.on_wait = [&] { waiting.set_value(); };
  std::thread updater([&] { UpdateCheckpoint("latest", Advance, options); });
  waiting.get_future().wait();
  fs::remove("latest");
  fs::create_symlink("other", "latest");
  writer.reset();
  updater.join();
  EXPECT_EQ(SavedGeneration(), 2u);
}

TEST_F(Saving, RefusesWhatCannotHoldAFile) {
  ASSERT_EQ(mkfifo("pipe", 0600), 0);
  EXPECT_THROW(SaveCheckpoint("pipe", Generation(1)), std::invalid_argument);
  EXPECT_THROW(SaveCheckpoint(std::string("a\0b", 3), Generation(1)),
               std::system_error);
  EXPECT_THROW(UpdateCheckpoint(kPath, nullptr), std::invalid_argument);
  EXPECT_THAT(Files(), ElementsAre("pipe"));
}

TEST_F(Saving, NeverTakesThePlaceOfAClosedStandardStream) {
  SaveCheckpoint(kPath, Generation(1));
  const pid_t child = Fork([] {
    close(STDERR_FILENO);
    UpdateCheckpoint(kPath, [](Checkpoint& /*saved*/) {
      EXPECT_EQ(write(STDERR_FILENO, "warning", 7), -1);
    });
  });
  EXPECT_EQ(Wait(child), 0);
  EXPECT_EQ(SavedGeneration(), 1u);
}

TEST_F(Saving, KeepsTheOwner) {
  SaveCheckpoint(kPath, Generation(1));
  if (chown(kPath, 1234, 5678) != 0) {
    GTEST_SKIP() << "skipped: cannot give a file away";
  }
  NextGeneration();
  struct stat status = {};
  ASSERT_EQ(stat(kPath, &status), 0);
  EXPECT_EQ(std::pair(status.st_uid, status.st_gid), std::pair(1234u, 5678u));
}

TEST_F(Saving, KeepsPermissionsAndTakesLongNames) {
  const std::string path(255, 'n');
  SaveCheckpoint(path, Generation(1));
  const auto only_owner = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path, only_owner);
  EXPECT_EQ(NextGeneration(path), 2u);
  EXPECT_EQ(fs::status(path).permissions(), only_owner);
}

}  // namespace
}  // namespace philox::test
