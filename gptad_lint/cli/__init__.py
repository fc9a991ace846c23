"""The command: a client of `Session`, and the only code that changes settings of the whole process."""
