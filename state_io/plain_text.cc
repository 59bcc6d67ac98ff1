#include "philox/state_io/plain_text.h"

#include <string>
#include <string_view>
#include <utility>

namespace philox {
namespace {

constexpr std::pair<std::string_view, std::string_view> kLookalikes[] = {
    {"\u00a0", " "},  {"\u202f", " "},  // No-break spaces.
    {"\u200b", ""},   {"\ufeff", ""},   // Zero-width space, byte order mark.
    {"\u2011", "-"},  {"\u2013", "-"},  // No-break hyphen, en dash.
    {"\u2212", "-"},  {"\u00d7", "x"},  // Minus, times.
    {"\u201c", "\""}, {"\u201d", "\""}, {"\u2018", "'"}, {"\u2019", "'"},
};

constexpr std::string_view kWrapping = " \t\n\v\f\r\"'";

}  // namespace

std::string PlainText(std::string_view text) {
  std::string plain(text);
  // Not tolower, which depends on the locale.
  for (char& c : plain) {
    if (c >= 'A' && c <= 'Z') c += 'a' - 'A';
  }
  for (const auto& [from, to] : kLookalikes) {
    for (size_t at = 0; (at = plain.find(from, at)) != std::string::npos;) {
      plain.replace(at, from.size(), to);
    }
  }
  plain.erase(plain.find_last_not_of(kWrapping) + 1);
  return plain.erase(0, plain.find_first_not_of(kWrapping));
}

}  // namespace philox
