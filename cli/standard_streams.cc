#include "cli/standard_streams.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "cli/interrupt.h"

namespace philox::cli {

void HoldClosedStreams() {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
  }
}

bool IsStandardOutput(const std::string& path) {
  struct stat named = {};
  struct stat output = {};
  return stat(path.c_str(), &named) == 0 &&
         fstat(STDOUT_FILENO, &output) == 0 && named.st_dev == output.st_dev &&
         named.st_ino == output.st_ino;
}

void FlushOutput(const char* failure) {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    CheckForInterrupt();
    throw std::system_error(errno, std::generic_category(), failure);
  }
}

}  // namespace philox::cli
