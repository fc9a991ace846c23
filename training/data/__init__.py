"""Build DATA: sentences and fixes from public repositories, with our labels."""
