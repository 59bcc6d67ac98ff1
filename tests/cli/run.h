// Runs the command as a user does: from a shell.

#ifndef PHILOX_TESTS_CLI_RUN_H_
#define PHILOX_TESTS_CLI_RUN_H_

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <string>

#include "gmock/gmock.h"
#include "philox/draw.h"
#include "tests/state_io/scratch.h"

namespace philox::test {

struct Outcome {
  int status;  // As a shell reports it.
  std::string out;
  std::string err;
  int64_t peak_bytes;
};

// A line of bash, with `philox` on its PATH. The constructor starts it.
class Shell {
 public:
  // Standard error goes to `terminal`, if that is given.
  explicit Shell(const std::string& line, int terminal = -1);
  ~Shell();

  void Signal(int signal) const;
  // Whether the process has a handler for `signal`.
  bool Catches(int signal) const;
  bool HasEnded() const;
  std::string ErrorsSoFar() const;
  Outcome Finish();

 private:
  int out_;
  int err_;
  pid_t pid_;
};

class CommandTest : public InScratchFolder {
 protected:
  // Returns standard output.
  static std::string Succeeds(const std::string& line);
  // Expects an error that has `message`, and no change to any file.
  static void Fails(const std::string& line, const std::string& message);

  // False if `condition` does not come true in a generous time.
  static bool Eventually(const std::function<bool()>& condition);

  // What follows a .npy file's header.
  static std::string NpyValues(const std::string& path);

  template <typename D>
  static std::string ValuesOf(const D& distribution, const State& state,
                              size_t count) {
    std::string bytes;
    for (size_t i = 0; i < count; ++i) {
      const auto value = ValueAt(distribution, state, i);
      bytes.append(reinterpret_cast<const char*>(&value), sizeof(value));
    }
    return bytes;
  }
};

}  // namespace philox::test

#endif  // PHILOX_TESTS_CLI_RUN_H_
