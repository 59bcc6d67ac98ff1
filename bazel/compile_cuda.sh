#!/usr/bin/env bash
# compile_cuda.sh HEADERS UNUSED NVCC ARGUMENT...
# Runs nvcc, and then writes the lines of HEADERS that it did not read to UNUSED.
set -euo pipefail

headers=$1 unused=$2
shift 2
"$@" -MD -MF "$unused.d"
tr -s ' \\' '\n' <"$unused.d" | sed 's|^\./||' | sort -u | comm -13 - <(sort -u "$headers") >"$unused"
rm "$unused.d"
