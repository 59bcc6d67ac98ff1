"""Every use of PyTorch's private API, so that a new release has one file to be checked against."""

import torch

increment_versions = torch._C._increment_version
