"""One module for each output format. Each has `write(outcome)`, which writes to standard output."""
