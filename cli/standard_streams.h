// Standard output, which may be closed, full, or the very file that --out
// names.

#ifndef PHILOX_CLI_STANDARD_STREAMS_H_
#define PHILOX_CLI_STANDARD_STREAMS_H_

#include <string>

namespace philox::cli {

// Reopens each closed stream read-only. No file can then take its number, and a
// write to it still fails.
void HoldClosedStreams();

bool IsStandardOutput(const std::string& path);

// Throws if anything printed so far could not be written.
void FlushOutput(const char* failure = "cannot write to standard output");

}  // namespace philox::cli

#endif  // PHILOX_CLI_STANDARD_STREAMS_H_
