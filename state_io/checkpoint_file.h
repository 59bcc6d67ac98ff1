// Checkpoints on disk.
//
//   philox::SaveCheckpoint("run.philox", {{"dropout", state}});
//   state = philox::LoadCheckpoint("run.philox").state("dropout");
//
// Saving is atomic and durable: after a kill, a power cut or a full disk, the
// file is the old one or the new one. Writers of one file take turns where its
// file system has locks, and readers never wait.
//
// Errors name the file. They are std::system_error if the system fails, and
// FormatError if the file is damaged, cut, foreign or newer.

#ifndef PHILOX_STATE_IO_CHECKPOINT_FILE_H_
#define PHILOX_STATE_IO_CHECKPOINT_FILE_H_

#include <filesystem>
#include <functional>

// IWYU pragma: begin_exports
#include "philox/state_io/checkpoint.h"
#include "philox/state_io/encoding.h"
#include "philox/state_io/wait_options.h"
// IWYU pragma: end_exports

namespace philox {

void SaveCheckpoint(const std::filesystem::path& path,
                    const Checkpoint& checkpoint, const WaitOptions& wait = {});

Checkpoint LoadCheckpoint(const std::filesystem::path& path);

struct UpdateOptions {
  // Start from an empty checkpoint if there is no file.
  bool create = false;
  // Called before waiting for another writer of the file.
  std::function<void()> on_wait;
  // Called when the new file is on the disk but not yet in place. Work done
  // here never starts if the save has no room, and if it throws, the old file
  // stays.
  std::function<void()> before_commit;
};

// Loads, calls `change` and saves, with every other writer locked out. This is
// how processes share a file without ever drawing the same numbers:
//
//   philox::State mine;
//   philox::UpdateCheckpoint("run.philox", [&](philox::Checkpoint& saved) {
//     philox::Split(saved.state("jobs"), &mine, 1);
//   });
//
// Use what was drawn only once this returns. It throws, and leaves the file as
// it is, if a callback throws, if the file cannot be locked or has other hard
// links, or if another writer got past the lock. A save to `path` from inside a
// callback throws too.
void UpdateCheckpoint(const std::filesystem::path& path,
                      const std::function<void(Checkpoint&)>& change,
                      const UpdateOptions& options = {});

// Whether there is a file that starts as a checkpoint does, whole or not.
bool IsCheckpointFile(const std::filesystem::path& path);

namespace internal {

// Returns `path`, unless it is a pipe, which would hang a save, or a device,
// which would lose it.
std::filesystem::path CheckSavable(const std::filesystem::path& path);

// LoadCheckpoint, whose errors call the file `name`.
Checkpoint LoadCheckpointAs(const std::filesystem::path& path,
                            const std::filesystem::path& name);

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_STATE_IO_CHECKPOINT_FILE_H_
