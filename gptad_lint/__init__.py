"""Find the wrong word in a project's docs."""

__version__ = "0.1.0"
