"""From the text of one file to sentences whose every character knows its place in that text."""
