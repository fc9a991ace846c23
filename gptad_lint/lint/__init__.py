"""`Session`, and its steps: collect, cache, locate, select, fix."""
