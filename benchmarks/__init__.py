"""Measure accuracy and speed, and rebuild the paper's tables."""
