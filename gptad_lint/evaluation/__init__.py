"""Measure and tune detectors on labelled corpora."""
