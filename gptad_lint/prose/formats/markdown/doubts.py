"""The stretches of a page that something else interprets: components, template tags and unknown containers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from gptad_lint.prose.blocks import Span
from gptad_lint.prose.formats import sphinx

# Elements and components whose content is known to be ordinary prose.
PROSE = sphinx.BOXES | frozenset(
    """a abbr article aside b blockquote body br center dd details div dl dt em figcaption figure footer header html i
    li main mark nav ol p section small span strong summary table tbody td tfoot th thead tr u ul
    tabs tabitem steps step card cardgrid accordion""".split()
)
NOT_ENGLISH_PROSE = re.compile(
    r"""\blang=["']?(?!en\b)\w|translate=["']?no|\bclass(?:Name)?=["'][^"']*(?:code|highlight|console|term|mermaid|math)"""
)
EDGES = re.compile(
    r"""<(?P<closes_element>/)?(?P<element>[A-Za-z][\w.:-]*)(?P<attributes>[^<>]{0,500})
      | \{%-?\s*(?P<closes_tag>end|/)?(?P<tag>[\w-]+)
      | \{\{[<%]\s*(?P<closes_shortcode>/)?\s*(?P<shortcode>[\w/-]+)
      | ^[ \t>]*(?:(?P<colons>:{3,})|/{3,})[ \t]*(?P<container>[^\n]*)
      | (?P<struck>~~[^~\n]{1,500}~~) | (?P<span>\[[^\[\]]{1,500}\]\{[^{}]*\blang=)""",
    re.VERBOSE | re.MULTILINE,
)


def is_prose_container(opening: str) -> bool:
    """Pandoc's are prose unless they name a language. MyST's have a rule of their own."""
    name = re.match(r"[\w-]*", opening)
    return not NOT_ENGLISH_PROSE.search(opening) and bool(opening[0] == "{" or (name and name[0].lower() in PROSE))


def edge(match: re.Match[str]) -> tuple[str, bool, bool]:
    """Its name, whether it closes, and whether what it opens is prose."""
    if name := match["element"]:
        is_prose = name.lower() in PROSE and not NOT_ENGLISH_PROSE.search(match["attributes"])
        return f"<{name.lower()}", bool(match["closes_element"]), is_prose
    if name := match["tag"] or match["shortcode"]:
        return f"%{name}", bool(match["closes_tag"] or match["closes_shortcode"]), False
    opening = match["container"].strip()
    return ":" if match["colons"] else "/", not opening, not opening or is_prose_container(opening)


def doubts(source: str) -> Iterator[Span]:
    opened: dict[str, list[int | None]] = defaultdict(list)
    for match in EDGES.finditer(source):
        if match["struck"] or match["span"]:
            yield match.span()
            continue
        name, closes, is_prose = edge(match)
        if not closes:
            opened[name].append(None if is_prose else match.start())
        elif opened[name] and (start := opened[name].pop()) is not None:
            yield start, match.end()
