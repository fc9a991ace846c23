"""Measure speed, and rebuild the paper's tables."""
