"""The records that travel between the other packages, the rules, and the errors."""
