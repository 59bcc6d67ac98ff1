// Checkpoints on disk.
//
//   philox::SaveCheckpoint("run.philox", {{"dropout", state}});
//   state = philox::LoadCheckpoint("run.philox").state("dropout");
//
// Saving is atomic and durable: after a kill, a power cut or a full disk, the
// file is the old one or the new one. Writers of one file take turns, and
// readers never wait.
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
// IWYU pragma: end_exports

namespace philox {

void SaveCheckpoint(const std::filesystem::path& path,
                    const Checkpoint& checkpoint);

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
// If `change` throws, the file stays as it was. No callback may save to `path`,
// which would wait forever.
void UpdateCheckpoint(const std::filesystem::path& path,
                      const std::function<void(Checkpoint&)>& change,
                      const UpdateOptions& options = {});

namespace internal {

// Whether there is a file that starts as a checkpoint does, whole or not.
bool IsCheckpointFile(const std::filesystem::path& path);

}  // namespace internal
}  // namespace philox

#endif  // PHILOX_STATE_IO_CHECKPOINT_FILE_H_
