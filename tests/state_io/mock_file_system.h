// Makes locks and syncs behave as they do on network and FUSE file systems.

#ifndef PHILOX_TESTS_STATE_IO_MOCK_FILE_SYSTEM_H_
#define PHILOX_TESTS_STATE_IO_MOCK_FILE_SYSTEM_H_

#include <optional>

namespace philox::test {

// A member that is set replaces its system call: 0 succeeds and does nothing,
// and any other value fails with that errno.
struct MockFileSystem {
  std::optional<int> flock;
  std::optional<int> record_lock;  // The locks of fcntl.
  std::optional<int> folder_sync;
};

// Set it before starting threads.
extern MockFileSystem mock_file_system;

}  // namespace philox::test

#endif  // PHILOX_TESTS_STATE_IO_MOCK_FILE_SYSTEM_H_
