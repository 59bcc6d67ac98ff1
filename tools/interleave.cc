// Writes related streams to standard output without end, a word from each in
// turn, so that a test of one stream looks for ties between them.
//
//   interleave children | dieharder -g 200 -a

#include <cstdint>
#include <cstdio>
#include <string_view>
#include <vector>

#include "philox/philox.h"

namespace {

using philox::Block;
using philox::State;

constexpr State kRoot = State::FromSeed(42);

struct Family {
  std::string_view name;
  uint64_t streams;
  Block (*block_at)(uint64_t stream, uint64_t j);
};

constexpr Family kFamilies[] = {
    {"raw", 1,
     [](uint64_t /*stream*/, uint64_t j) { return BlockAt(kRoot, j); }},
    {"children", 64,
     [](uint64_t i, uint64_t j) { return BlockAt(FoldIn(kRoot, i), j); }},
    {"seeds", 64,
     [](uint64_t seed, uint64_t j) {
       return BlockAt(State::FromSeed(seed), j);
     }},
    // Each block and its first retry blocks, as a rejection sampler reads them.
    {"retries", 8,
     [](uint64_t t, uint64_t j) {
       const Block own = BlockAt(kRoot, j);
       return t == 0 ? own : RetryBlock(own, kRoot.key, t);
     }},
};

void WriteUntilClosed(const Family& family) {
  std::vector<uint32_t> words(size_t{1} << 14);
  uint64_t j = 0;
  do {
    for (size_t at = 0; at < words.size(); at += 4 * family.streams, ++j) {
      for (uint64_t i = 0; i < family.streams; ++i) {
        const Block block = family.block_at(i, j);
        for (int w = 0; w < 4; ++w) {
          words[at + w * family.streams + i] = block[w];
        }
      }
    }
  } while (std::fwrite(words.data(), sizeof(uint32_t), words.size(), stdout) ==
           words.size());
}

}  // namespace

int main(int argc, char** argv) {
  for (const Family& family : kFamilies) {
    if (argc == 2 && family.name == argv[1]) {
      WriteUntilClosed(family);
      return 0;
    }
  }
  std::fputs("usage: interleave raw|children|seeds|retries | READER\n", stderr);
  return 2;
}
