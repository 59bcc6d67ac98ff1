// The numbers of main.cc, with nothing to link.

#include <philox/philox.h>

#include <cstdio>

int main() {
  const philox::State state = philox::State::FromSeed(42);
  for (int i = 0; i < 100000; ++i) {
    const float x = philox::ValueAt(philox::Normal<float>{}, state, i);
    std::fwrite(&x, sizeof(x), 1, stdout);
  }
}
