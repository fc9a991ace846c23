"""Synthetic errors. What each kind of edit contributes is defined with that kind."""
