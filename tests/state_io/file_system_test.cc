// Saving where locks or syncs are local or missing, and among other users.

#include <linux/capability.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <optional>
#include <string>
#include <system_error>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint_file.h"
#include "tests/state_io/mock_file_system.h"
#include "tests/state_io/scratch.h"
#include "tests/state_io/writers.h"

namespace philox::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr char kLock[] = ".run.philox.draft";

// On GPFS only flock is local. Elsewhere, no lock may reach another machine.
constexpr MockFileSystem kLocalFlock = {0, std::nullopt, std::nullopt};
constexpr MockFileSystem kLocalLocks = {0, 0, std::nullopt};

auto Refuses(const char* why) {
  return testing::ThrowsMessage<std::system_error>(HasSubstr(why));
}

class FileSystem : public InScratchFolder {
 protected:
  FileSystem() { SaveCheckpoint(kPath, Generation(0)); }
  ~FileSystem() override { mock_file_system = {}; }

  template <typename Work>
  static std::vector<pid_t> ForkFour(const Work& work) {
    std::vector<pid_t> children(4);
    for (pid_t& child : children) child = Fork(work);
    return children;
  }

  static void KillAWriter() {
    const pid_t child = Fork([] {
      const AtomicFile file(kPath);
      raise(SIGKILL);
    });
    ASSERT_EQ(Wait(child), SIGKILL);
  }

  // Runs `work` in a process that permissions bind, even if its user is root.
  template <typename Work>
  static void Unprivileged(const Work& work) {
    const pid_t child = Fork([&] {
      __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3, 0};
      __user_cap_data_struct none[2] = {};
      ASSERT_EQ(syscall(SYS_capset, &header, none), 0);
      work();
    });
    EXPECT_EQ(Wait(child), 0);
  }
};

TEST_F(FileSystem, WithLocalLocksEverySaveWorksAndEveryLoadIsWhole) {
  for (const MockFileSystem& mock : {kLocalFlock, kLocalLocks}) {
    mock_file_system = mock;
    const std::vector<pid_t> children = ForkFour([] {
      for (uint64_t n = 0; n < 40; ++n) {
        SaveCheckpoint(kPath, Generation(n));
        SavedGeneration();
      }
    });
    for (const pid_t child : children) EXPECT_EQ(Wait(child), 0);
    EXPECT_THAT(Files(), ElementsAre(kPath));
  }
}

// The command writes --out through this class.
TEST_F(FileSystem, WithLocalLocksWritersKeepTheirOwnDrafts) {
  for (const MockFileSystem& mock : {kLocalFlock, kLocalLocks}) {
    mock_file_system = mock;
    AtomicFile slow("out");
    slow.Write("sl", 2);
    const pid_t child = Fork([] {
      AtomicFile quick("out");
      quick.Write("quick", 5);
      quick.Commit();
    });
    EXPECT_EQ(Wait(child), 0);
    EXPECT_EQ(ReadFile("out"), "quick");
    slow.Write("ow", 2);
    slow.Commit();
    EXPECT_EQ(ReadFile("out"), "slow");
  }
}

TEST_F(FileSystem, WithLocalFlockUpdatesStillTakeTurns) {
  mock_file_system = kLocalFlock;
  const std::vector<pid_t> children = ForkFour([] {
    for (int turn = 0; turn < 20; ++turn) NextGeneration();
  });
  for (const pid_t child : children) EXPECT_EQ(Wait(child), 0);
  EXPECT_EQ(SavedGeneration(), 80u);
  EXPECT_THAT(Files(), ElementsAre(kPath));
}

TEST_F(FileSystem, WithLocalLocksNoTwoUpdatesStartFromOneState) {
  mock_file_system = kLocalLocks;
  std::atomic<uint64_t>& successes = SharedNumber();
  const std::vector<pid_t> children = ForkFour([&] {
    for (int turn = 0; turn < 40; ++turn) {
      try {
        NextGeneration();
        ++successes;
      } catch (const std::system_error& error) {
        EXPECT_THAT(error.what(), HasSubstr("another writer"));
      }
    }
  });
  for (const pid_t child : children) EXPECT_EQ(Wait(child), 0);
  EXPECT_EQ(SavedGeneration(), successes);
}

// The later update has loaded but not saved, so the file alone shows no clash.
TEST_F(FileSystem, WithLocalLocksTheEarlierOfTwoUpdatesIsRefused) {
  mock_file_system = kLocalLocks;
  std::atomic<int> stage = 0;
  const auto await = [&](int wanted) {
    while (stage != wanted) std::this_thread::yield();
  };
  std::thread later([&] {
    await(1);
    EXPECT_NO_THROW(UpdateCheckpoint(kPath, [&](Checkpoint& saved) {
      stage = 2;
      await(3);
      Advance(saved);
    }));
  });
  const auto earlier = [&](Checkpoint& saved) {
    stage = 1;
    await(2);
    saved = Generation(7);
  };
  EXPECT_THAT([&] { UpdateCheckpoint(kPath, earlier); },
              Refuses("another writer"));
  stage = 3;
  later.join();
  EXPECT_EQ(SavedGeneration(), 1u);
}

TEST_F(FileSystem, WithoutLocksSavesWorkAndUpdatesSayWhyNot) {
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
    mock_file_system = {error, error, std::nullopt};
    SaveCheckpoint(kPath, Generation(error));
    EXPECT_THAT([] { NextGeneration(); }, Refuses("an update needs the lock"));
    EXPECT_EQ(SavedGeneration(), static_cast<uint64_t>(error));
    EXPECT_THAT(Files(), ElementsAre(kPath));
  }
  UpdateOptions options;
  options.create = true;
  UpdateCheckpoint(
      "new", [](Checkpoint& saved) { saved = Generation(1); }, options);
  EXPECT_TRUE(LoadCheckpoint("new") == Generation(1));
}

TEST_F(FileSystem, DraftsThatMayBeAliveStayForAWeek) {
  mock_file_system = {ENOLCK, ENOLCK, std::nullopt};
  KillAWriter();
  KillAWriter();
  const auto save_after = [](int days) {
    for (const std::string& name : Files()) {
      fs::last_write_time(name, fs::file_time_type::clock::now() -
                                    std::chrono::hours(24 * days));
    }
    SaveCheckpoint(kPath, Generation(1));
  };
  WriteFile(".run.philox.notes.draft", "the user's own");
  save_after(6);
  EXPECT_EQ(Files().size(), 4u);
  save_after(8);
  EXPECT_THAT(Files(), ElementsAre(".run.philox.notes.draft", kPath));
}

TEST_F(FileSystem, ADraftFromAnotherMachineIsNotTakenForDead) {
  const std::string stem = ".run.philox.0123456789abcdef-0123456789abcdef";
  WriteFile(stem + ".draft", "");
  WriteFile(stem + ".update", "");
  KillAWriter();
  SaveCheckpoint(kPath, Generation(1));
  EXPECT_THAT(Files(), ElementsAre(stem + ".draft", stem + ".update", kPath));
  EXPECT_EQ(NextGeneration(), 2u);
  EXPECT_THAT(Files(), ElementsAre(stem + ".draft", kPath));
}

TEST_F(FileSystem, AFolderThatCannotBeSyncedIsNoError) {
  for (const int error : {EINVAL, ENOSYS, EOPNOTSUPP}) {
    mock_file_system.folder_sync = error;
    SaveCheckpoint(kPath, Generation(1));
    EXPECT_EQ(NextGeneration(), 2u);
  }
}

TEST_F(FileSystem, AnErrorAfterTheRenameSaysThatTheFileWasReplaced) {
  mock_file_system.folder_sync = EIO;
  EXPECT_THAT([] { NextGeneration(); }, Refuses("run.philox was replaced"));
  EXPECT_EQ(SavedGeneration(), 1u);
}

TEST_F(FileSystem, AFolderThatCannotBeReadTakesSavesAndUpdates) {
  ASSERT_EQ(chmod(".", 0300), 0);
  Unprivileged([] {
    SaveCheckpoint(kPath, Generation(1));
    NextGeneration();
  });
  ASSERT_EQ(chmod(".", 0700), 0);
  EXPECT_EQ(SavedGeneration(), 2u);
  EXPECT_THAT(Files(), ElementsAre(kPath));
}

TEST_F(FileSystem, ALockFileThatCannotBeOpenedStopsOnlyUpdates) {
  WriteFile(kLock, "");
  ASSERT_EQ(chmod(kLock, 0), 0);
  Unprivileged([] {
    SaveCheckpoint(kPath, Generation(1));
    EXPECT_THAT([] { NextGeneration(); }, Refuses(kLock));
  });
  EXPECT_EQ(SavedGeneration(), 1u);
}

TEST_F(FileSystem, ALockFileThatCanOnlyBeReadServes) {
  WriteFile(kLock, "");
  ASSERT_EQ(chmod(kLock, 0444), 0);
  Unprivileged([] { NextGeneration(); });
  EXPECT_EQ(SavedGeneration(), 1u);
  EXPECT_THAT(Files(), ElementsAre(kPath));
}

TEST_F(FileSystem, AnotherUsersLeftoversInAStickyFolderStopNothing) {
  const pid_t child = Fork([] {
    UpdateCheckpoint(kPath, [](Checkpoint& /*saved*/) { raise(SIGKILL); });
  });
  ASSERT_EQ(Wait(child), SIGKILL);
  const auto files = Files();
  ASSERT_EQ(chmod(".", 01777), 0);
  if (chown(".", 1234, 1234) != 0) {
    GTEST_SKIP() << "skipped: cannot give a file away";
  }
  for (const std::string& name : files) {
    if (name == kPath) continue;
    ASSERT_EQ(chmod(name.c_str(), 0644), 0);
    ASSERT_EQ(chown(name.c_str(), 1234, 1234), 0);
  }
  Unprivileged([] {
    SaveCheckpoint(kPath, Generation(1));
    NextGeneration();
  });
  EXPECT_EQ(SavedGeneration(), 2u);
  EXPECT_EQ(Files(), files);
}

}  // namespace
}  // namespace philox::test
