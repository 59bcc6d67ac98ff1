// Reads outputs recorded from other libraries: a line of words, then groups of
// hexadecimal numbers, with bars between them.

#ifndef PHILOX_TESTS_COMPAT_RECORDS_H_
#define PHILOX_TESTS_COMPAT_RECORDS_H_

#include <cstdint>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace philox::test {

using Numbers = std::vector<uint64_t>;

struct Record {
  std::string line;
  std::string head;
  std::vector<Numbers> groups;
};

inline std::vector<Record> ReadRecords(const std::string& name) {
  std::vector<Record> records;
  std::ifstream file("tests/data/" + name);
  for (std::string line; std::getline(file, line);) {
    if (line[0] == '#') continue;
    Record& record = records.emplace_back();
    record.line = line;
    std::istringstream columns(line + "|");
    std::getline(columns, record.head, '|');
    record.head.erase(record.head.find_last_not_of(' ') + 1);
    for (std::string column; std::getline(columns, column, '|');) {
      Numbers& group = record.groups.emplace_back();
      std::istringstream numbers(column);
      for (uint64_t x = 0; numbers >> std::hex >> x;) group.push_back(x);
    }
  }
  return records;
}

// How far a normal may be from the other library's.
inline constexpr double kFloatTolerance = 2e-6;
inline constexpr double kDoubleTolerance = 1e-14;

}  // namespace philox::test

#endif  // PHILOX_TESTS_COMPAT_RECORDS_H_
