// Standard output, which may be closed, full, or the very file that --out
// names.

#ifndef PHILOX_CLI_STANDARD_STREAMS_H_
#define PHILOX_CLI_STANDARD_STREAMS_H_

#include <string>

namespace philox::cli {

// Keeps the number of a closed stream from going to a file, and writes to it
// failing.
void HoldClosedStreams();

bool IsStandardOutput(const std::string& path);

// Throws if anything printed so far could not be written.
void FlushOutput(const char* failure = "cannot write to standard output");

}  // namespace philox::cli

#endif  // PHILOX_CLI_STANDARD_STREAMS_H_
