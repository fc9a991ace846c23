"""Time whole processes side by side."""
