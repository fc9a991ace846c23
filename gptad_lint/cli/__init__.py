"""The command: a client of `Session`, and the only code that touches signals, the environment and exit codes."""
