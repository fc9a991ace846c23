"""Rebuild the data that ships in `gptad_lint/data/`."""
