"""The language model: fetch it, pick the device, batch, run. Only `backends` and `networks` import torch."""
