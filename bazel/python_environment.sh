#!/usr/bin/env bash
# Prints the interpreter that runs the Python tests, after installing it and
# bazel/packages/python.txt. Set PHILOX_PYTHON to use an interpreter of your own.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=bazel/setup.sh
source "$here/setup.sh"

if [[ -n ${PHILOX_PYTHON:-} ]]; then
  command -v "$PHILOX_PYTHON"
  exit
fi

packages=$here/packages/python.txt
prefix=$cache/python-$(sha256sum <"$packages" | cut -c1-8)
mkdir -p "$cache"
exec {lock}>"$prefix.lock"
flock "$lock"
if [[ ! -e $prefix/complete ]]; then
  rm -rf "$prefix"
  if conda_client >/dev/null; then
    # PyPI's torch brings gigabytes of CUDA libraries.
    conda_install "$prefix" python=3.12 pip "pytorch-cpu>=2.11"
  else
    apt_install_list <(printf '%s\n' python3-dev python3-venv)
    python3 -m venv "$prefix"
  fi
  "$prefix/bin/python" -m pip install --quiet --requirement "$packages" >&2
  touch "$prefix/complete"
fi
echo "$prefix/bin/python"
