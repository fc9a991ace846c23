"""The language server: a client of `Session`, on pygls."""
