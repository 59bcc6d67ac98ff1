#!/usr/bin/env bash
# What must compile, and what must not, under each host compiler.
set -euo pipefail

for compiler in g++ clang++; do
  compile() { "$compiler" -I. -c -o /dev/null "$@"; }
  for flags in -std=c++17 "-std=c++20 -DOTHERS_FIRST"; do
    # shellcheck disable=SC2086
    compile $flags -Wall -Wextra -Wpedantic -Werror tests/toolchains/macros.cc
  done

  # Fast math is refused with a reason, but only where floats are made.
  if message=$(compile -std=c++17 -O2 -ffast-math tests/toolchains/macros.cc 2>&1); then
    echo "$compiler accepted -ffast-math"
    exit 1
  fi
  [[ $message == *"philox: -ffast-math"* ]]
  compile -std=c++17 -O2 -ffast-math -x c++ - <<<'
    #include <philox/philox.h>
    unsigned Word() { return philox::Engine(1)(); }'

  # Checks the statement $1, among variables of several types.
  check() {
    compile -std=c++17 -fsyntax-only -Wall -Werror -x c++ - <<<"
      #include <philox/philox.h>
      using namespace philox;
      enum Purpose { kNoise };
      void Use(State root, int n, unsigned long step, double x) { (void)($1); }"
  }
  check 'Binomial<int>{n, x}.p + Binomial<long>{step, x}.n'
  check 'FoldIn(root, 0, step, kNoise) == FoldIn(root, "a")'
  # Each of these would give a plausible wrong stream, or read past a string.
  for wrong in 'FoldIn(root, x)' 'FoldIn(root, n, x)' 'FoldIn(root, "layer", n)' \
    'State::FromSeed(x)' 'Engine(x).offset()' 'Subsequence(root, x)' \
    'TruncatedNormal<float>{100, 15}'; do
    if check "$wrong" 2>/dev/null; then
      echo "$compiler accepted $wrong"
      exit 1
    fi
  done

  # A distribution with the members $1 must be refused, with $2 in the message.
  explains() {
    if message=$(compile -std=c++17 -fsyntax-only -x c++ - 2>&1 <<<"
      #include <philox/philox.h>
      using namespace philox;
      struct Own { using Value = float; $1 };
      float Use(State state) { return ValueAt(Own{}, state, 0); }") || [[ $message != *"$2"* ]]; then
      echo "$compiler did not say '$2' of: $1"
      exit 1
    fi
  }
  explains '' 'A sampler needs'
  explains 'using Kind = Direct<uint32_t, variates::Uniform>;' 'A direct sampler needs'
  explains 'using Kind = Retrying<uint32_t, 1>;' 'A retrying sampler needs'
  explains 'using Kind = Retrying<uint32_t, 1, FirstTry::kFast>;' 'FirstTry::kFast needs'
  explains 'template <typename R> Own Prepare(const R&);' 'Prepare must be const'
  explains 'Own Prepare() const;' 'Prepare must take'
done
