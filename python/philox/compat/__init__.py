"""The streams of other libraries."""

from philox.compat import tensorflow

__all__ = ["tensorflow"]
