// What the steps of one write share: its file, and how to wait and to fail.

#ifndef PHILOX_STATE_IO_DESTINATION_H_
#define PHILOX_STATE_IO_DESTINATION_H_

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

#include "philox/state_io/wait_options.h"

namespace philox::internal {

struct Destination {
  // As the caller named it, for messages.
  std::filesystem::path name;
  WaitOptions wait = {};
  // The regular file to replace: absolute, and with every link followed.
  std::filesystem::path file = {};

  [[noreturn]] void Fail(int error, const std::string& why = "") const {
    throw std::system_error(
        error, std::generic_category(),
        "cannot write " + name.string() + (why.empty() ? "" : ": " + why));
  }

  void AnnounceWait() {
    if (wait.on_wait) std::exchange(wait.on_wait, nullptr)();
  }

  // Makes a system call that may block, and repeats it after each signal unless
  // the caller stops the write.
  template <typename Call>
  auto Await(const Call& call) const {
    while (true) {
      if (wait.check_interrupt) wait.check_interrupt();
      const auto result = call();
      if (result >= 0 || errno != EINTR) return result;
    }
  }
};

}  // namespace philox::internal

#endif  // PHILOX_STATE_IO_DESTINATION_H_
