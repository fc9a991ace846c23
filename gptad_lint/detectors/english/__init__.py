"""English as data. The tables are in `data/english/`, and can be edited without training again."""

Phrase = tuple[str, ...]  # units, in lower case
