"""The language model: fetch it, pick the device, batch, run. `files` and `machine` import no torch."""
