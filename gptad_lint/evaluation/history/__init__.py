"""Find the one-word fixes in a repository's history, and measure the linter on them."""
