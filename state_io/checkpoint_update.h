// The steps of UpdateCheckpoint, for a caller that commits another file too.

#ifndef PHILOX_STATE_IO_CHECKPOINT_UPDATE_H_
#define PHILOX_STATE_IO_CHECKPOINT_UPDATE_H_

#include <filesystem>
#include <string>

#include "philox/state_io/atomic_file.h"
#include "philox/state_io/checkpoint.h"
#include "philox/state_io/wait_options.h"

namespace philox {

class CheckpointUpdate {
 public:
  // Waits for its turn, and loads the file. With `create`, a missing file
  // counts as an empty checkpoint.
  CheckpointUpdate(const std::filesystem::path& path, bool create,
                   WaitOptions wait);

  Checkpoint& checkpoint() { return checkpoint_; }

  // Puts the changed checkpoint on the disk, but not yet in place.
  void Stage();
  // Throws if a writer that the lock did not keep out has got in the way.
  void CheckNoOtherWriter() const;
  // Follows Stage(), and makes that check again.
  void Commit();

 private:
  AtomicFile file_;
  const std::string loaded_checksum_;
  Checkpoint checkpoint_;
};

}  // namespace philox

#endif  // PHILOX_STATE_IO_CHECKPOINT_UPDATE_H_
