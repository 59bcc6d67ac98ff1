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
done
