"""What main.cc does, through the Python package."""

import sys

import philox

state = philox.seed(42)
sys.stdout.buffer.write(philox.normal(state, size=50_000, dtype="float32"))
philox.save("run.philox", {"noise": state})
resumed = philox.load("run.philox")["noise"]
sys.stdout.buffer.write(philox.normal(resumed, size=50_000, dtype="float32"))
