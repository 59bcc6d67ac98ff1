#!/usr/bin/env bash
# Runs the interpreter $1 as a Bazel test, on the arguments that follow.
set -euo pipefail

export PYTHONPATH=$PWD/python PYTHONDONTWRITEBYTECODE=1 TMPDIR=$TEST_TMPDIR
export PYTEST_ADDOPTS="-p no:cacheprovider --junitxml=$XML_OUTPUT_FILE"
export GLOO_SOCKET_IFNAME=lo
exec "$@"
