// The file that a writer fills, and then renames over its destination.

#ifndef PHILOX_STATE_IO_DRAFT_H_
#define PHILOX_STATE_IO_DRAFT_H_

#include <filesystem>
#include <string>

#include "philox/state_io/destination.h"
#include "philox/state_io/file_descriptor.h"

namespace philox::internal {

enum class WriteKind {
  kSave,    // The new bytes do not depend on the old ones.
  kUpdate,  // They do, so two writers must never start from the same file.
};

// Each draft has a name of its own, so none of this relies on WriterLock, which
// may be missing or may not reach other machines.
//
// A writer keeps a record lock (fcntl) on its draft, as a sign of life. The
// draft's name tells the lock's scope: the kernel and the mount from which it
// is sure to be seen. There, an unlocked draft is dead, and the next writer
// removes it. From anywhere else it counts as dead after a week with no write.
//
// An update makes its draft first and then looks for those of other updates, so
// of any two, at least one sees the other. It waits for a rival that shows its
// sign of life. Any other rival is dead or out of reach, and is cancelled by
// removing its draft: its rename then fails, so only one of the two can commit.
class Draft {
 public:
  Draft(Destination& destination, WriteKind kind);

  const FileDescriptor& file() const { return own_.file; }

  // Throws if another writer has removed this draft.
  void CheckNotCancelled() const;
  // Puts the draft in the destination's place.
  void Rename();

 private:
  // The draft on the disk, which goes with this object unless it was renamed.
  struct OwnFile {
    ~OwnFile() { Discard(); }
    void Discard();

    std::filesystem::path path;
    FileDescriptor file;
  };

  // False if it must be tried again.
  bool TryToCreate();
  // Removes dead drafts and cancels rivals. Returns a living rival, if any.
  FileDescriptor Sweep() const;
  FileDescriptor Inspect(const std::filesystem::path& other, bool in_scope,
                         bool is_rival) const;

  const Destination& destination_;
  const WriteKind kind_;
  const std::string prefix_;  // Starts the name of each draft of this file.
  std::string scope_;
  OwnFile own_;
};

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_DRAFT_H_
