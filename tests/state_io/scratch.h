// For tests that write files.

#ifndef PHILOX_TESTS_STATE_IO_SCRATCH_H_
#define PHILOX_TESTS_STATE_IO_SCRATCH_H_

#include <sys/resource.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>
#include <string>

#include "gtest/gtest.h"

namespace philox::test {

inline std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline void WriteFile(const std::filesystem::path& path,
                      const std::string& bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
}

// From now on, writes past `bytes` fail in this process as on a full disk.
inline void LimitFileSize(rlim_t bytes) {
  const rlimit limit = {bytes, bytes};
  if (setrlimit(RLIMIT_FSIZE, &limit) != 0) std::abort();
}

// Runs each test in an empty folder of its own.
class InScratchFolder : public testing::Test {
 protected:
  InScratchFolder() {
    std::string folder = testing::TempDir() + "/philox-XXXXXX";
    std::filesystem::current_path(mkdtemp(folder.data()));
  }
  ~InScratchFolder() override {
    const std::filesystem::path folder = std::filesystem::current_path();
    std::filesystem::current_path(root_);
    std::filesystem::remove_all(folder);
  }

  // Where the test's data is.
  const std::filesystem::path& root() const { return root_; }

  static std::set<std::string> Files() {
    std::set<std::string> names;
    for (const auto& file : std::filesystem::directory_iterator(".")) {
      names.insert(file.path().filename());
    }
    return names;
  }

 private:
  const std::filesystem::path root_ = std::filesystem::current_path();
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_STATE_IO_SCRATCH_H_
