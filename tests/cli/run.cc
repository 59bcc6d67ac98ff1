#include "tests/cli/run.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <map>
#include <utility>

namespace philox::test {
namespace {

// Set before any test leaves the folder it starts in.
const auto& command_folder =
    *new std::string(std::filesystem::absolute("cli").string());

std::string Contents(int descriptor) {
  return ReadFile("/proc/self/fd/" + std::to_string(descriptor));
}

}  // namespace

Shell::Shell(const std::string& line, int terminal)
    : out_(memfd_create("out", MFD_CLOEXEC)),
      err_(memfd_create("err", MFD_CLOEXEC)) {
  const std::string script = "PATH='" + command_folder + "':$PATH; " + line;
  pid_ = fork();
  if (pid_ < 0) std::abort();
  if (pid_ != 0) return;
  dup2(out_, STDOUT_FILENO);
  dup2(terminal < 0 ? err_ : terminal, STDERR_FILENO);
  std::signal(SIGINT, SIG_DFL);  // A test run in the background ignores it.
  unsetenv("BUILD_WORKING_DIRECTORY");
  execlp("bash", "bash", "-o", "pipefail", "-c", script.c_str(), nullptr);
  _exit(127);
}

Shell::~Shell() {
  if (pid_ != 0) {
    Signal(SIGKILL);
    Finish();
  }
  close(out_);
  close(err_);
}

void Shell::Signal(int signal) const {
  if (pid_ != 0) kill(pid_, signal);
}

bool Shell::Catches(int signal) const {
  const std::string status =
      ReadFile("/proc/" + std::to_string(pid_) + "/status");
  // Until it starts the command, the process is bash, with its own handlers.
  if (status.rfind("Name:\tphilox\n", 0) != 0) return false;
  const std::string mask = status.substr(status.find("SigCgt:") + 7);
  return (std::stoull(mask, nullptr, 16) >> (signal - 1) & 1) != 0;
}

bool Shell::HasEnded() const {
  siginfo_t ended = {};
  waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT);
  return ended.si_pid != 0;
}

std::string Shell::ErrorsSoFar() const { return Contents(err_); }

Outcome Shell::Finish() {
  int status = 0;
  rusage usage = {};
  wait4(std::exchange(pid_, 0), &status, 0, &usage);
  return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status),
          Contents(out_), Contents(err_), usage.ru_maxrss * 1024};
}

std::string CommandTest::Succeeds(const std::string& line) {
  const Outcome outcome = Shell(line).Finish();
  EXPECT_EQ(outcome.status, 0) << line << "\n" << outcome.err;
  return outcome.out;
}

void CommandTest::Fails(const std::string& line, const std::string& message) {
  const auto snapshot = [] {
    std::map<std::string, std::string> files;
    for (const std::string& name : Files()) files[name] = ReadFile(name);
    return files;
  };
  const auto before = snapshot();
  // Through a pipe, which a limit on the size of files does not touch.
  const Outcome outcome =
      Shell("(" + line + ") 2>&1 >/dev/null | cat").Finish();
  EXPECT_THAT(outcome.status, testing::AllOf(testing::Gt(0), testing::Lt(126)))
      << line;
  EXPECT_THAT(outcome.out, testing::HasSubstr(message)) << line;
  EXPECT_TRUE(snapshot() == before) << line << " changed a file";
}

bool CommandTest::Eventually(const std::function<bool()>& condition) {
  for (int tries = 0; tries < 6000; ++tries) {
    if (condition()) return true;
    usleep(10'000);
  }
  return false;
}

std::string CommandTest::NpyValues(const std::string& path) {
  const std::string file = ReadFile(path);
  const auto byte = [&](int i) { return static_cast<uint8_t>(file.at(i)); };
  return file.substr(10 + byte(8) + 256 * byte(9));
}

}  // namespace philox::test
