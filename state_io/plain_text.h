#ifndef PHILOX_STATE_IO_PLAIN_TEXT_H_
#define PHILOX_STATE_IO_PLAIN_TEXT_H_

#include <cstddef>
#include <string>
#include <string_view>

namespace philox {

// No value that people type or paste is longer.
inline constexpr size_t kMaxTextSize = 1000;

// UTF-8 `text` as a parser wants it: in lower case, with no space or quotes
// around it, and with ASCII for what word processors and web pages put in.
std::string PlainText(std::string_view text);

}  // namespace philox

#endif  // PHILOX_STATE_IO_PLAIN_TEXT_H_
