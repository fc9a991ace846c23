"""One module for each job that the command line can ask for. Each has `run(args)`, which gives the exit code."""
