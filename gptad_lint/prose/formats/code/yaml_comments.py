"""The comments of YAML: what starts with a hash between the tokens of PyYAML's scanner."""

import re
from typing import Any

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats.code.found import Found, cannot_parse

COMMENT = re.compile(r"#.*")
# Files have these, though YAML forbids some and takes the others for line ends.
ODD_CHARACTER = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]")
TAB_BEFORE_A_COMMENT = re.compile(r"^[ \t]+(?=#|$)", re.MULTILINE)  # allowed, but refused by the scanner


def scannable(source: str) -> str:
    """Of the same length."""
    return TAB_BEFORE_A_COMMENT.sub(lambda blank: " " * len(blank[0]), ODD_CHARACTER.sub("x", source))


def loader() -> Any:
    import yaml

    return yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader


def failure(source: str, error: Any) -> UncheckableError:
    return cannot_parse(source, (error.context_mark or error.problem_mark).index)


def scan(source: str) -> Found:
    import yaml

    openers = (
        yaml.BlockMappingStartToken,
        yaml.BlockSequenceStartToken,
        yaml.FlowMappingStartToken,
        yaml.FlowSequenceStartToken,
    )
    closers = yaml.BlockEndToken, yaml.FlowMappingEndToken, yaml.FlowSequenceEndToken
    text = scannable(source)
    comments: list[Span] = []
    done = depth = 0
    try:
        for token in yaml.scan(text, loader()):
            depth += isinstance(token, openers) - isinstance(token, closers)
            limits.check_depth(depth)
            limits.check_time()
            start = token.start_mark.index
            if isinstance(token, yaml.ScalarToken) and token.style in ("|", ">"):  # its first line may have a comment
                start = line_end if (line_end := text.find("\n", start)) >= 0 else len(text)
            comments += [comment.span() for comment in COMMENT.finditer(text, done, start)]
            done = max(done, token.end_mark.index)
    except yaml.MarkedYAMLError as error:
        raise failure(source, error) from error
    return Found(comments)
