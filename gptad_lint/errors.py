"""The two failures that users are told of in one line."""


class LintError(Exception):
    """The run cannot go on. The message names the cause."""


class UncheckableError(LintError):
    """One file cannot be checked. The other files still are."""
