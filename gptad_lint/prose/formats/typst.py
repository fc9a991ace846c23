"""Typst, whose markup, code and formulas nest in one another. No code is run, so a call stands as inline code does."""

import re

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import limits
from gptad_lint.prose.blocks import Kind, Parsed, Sample
from gptad_lint.prose.mapped import Mapped
from gptad_lint.prose.runs import Run

NAME = r"[^\W\d][\w-]*"
STRING = r'"(?:[^"\\]|\\(?s:.))*+"'
# What markup and code have in common.
EITHER = r"""(?P<comment>//.*|/\*) | (?P<formula>\$) | (?P<open>\[) | (?P<close>\])
    | (?P<raw>(?P<fence>`{3,})(?P<language>[\w+\#-]*)(?P<body>(?s:.*?))(?P=fence) | `[^`]*`) | (?P<unclosed>`)"""
MARKUP = re.compile(
    rf"""(?P<address>https?://[^\s<>\[\]]*[^\s<>\[\].,;:!?'")]) | {EITHER}
      | (?P<blank>\n[ \t]*(?=\n)) | (?:^|(?<=\[))[ \t]*(?P<marker>=+|[-+/]|\d+\.)[ \t]+
      | \\(?P<escaped>u\{{[\da-fA-F]+\}}|\S) | (?P<space>\\|~) | (?P<code>\#(?=[\w({{\["]))
      | (?P<reference>@\w(?:[\w:.-]*\w)?(?:\[[^\[\]]*\])?) | (?P<nothing><[\w:.-]+>|-\?|(?<![^\W_])[*_]|[*_](?![^\W_]))
      | (?P<dash>---?)""",
    re.VERBOSE | re.MULTILINE,
)
CODE = re.compile(rf"{STRING} | {EITHER} | (?P<call>{NAME})?(?P<opens>[({{]) | (?P<ends>[)}};\n]) | {NAME}", re.VERBOSE)
IN_A_FORMULA = re.compile(rf"\\(?s:.)|{STRING}|//.*|(?P<code>#{NAME}(?=[(\[]))|(?P<end>\$)")
NESTED_COMMENT, FINAL_MARK = re.compile(r"/\*|\*/"), re.compile(r"[.,;]\s+\$\Z")
LONGEST_ENDING = 40  # characters from that mark to the end of its formula
HEAD = re.compile(rf"{NAME}(?:\.{NAME})*|{STRING}|\d[\w.%]*(?<!\.)")
FIELD, ELSE = re.compile(rf"\.{NAME}"), re.compile(r"[ \t]*else\b[ \t]*(?P<again>if\b)?")
TERM, REST_OF_LINE = re.compile(r"[^:\n]*(?=:)"), re.compile(r"[ \t]*(?:<[\w:.-]+>[ \t]*)?(?:\n|\Z)")
STATEMENTS, BRANCHES = ("let", "set", "show", "import", "include", "return"), ("if", "for", "while")
# Their content goes on with the sentence.
IN_A_SENTENCE = frozenset("emph strong text link underline overline highlight smallcaps upper lower box".split())
UNSEEN = frozenset("footnote h v metadata label index".split())  # they leave no word in it
KINDS: dict[str, Kind] = {
    "table": "cell", "grid": "cell", "cell": "cell", "header": "label", "heading": "heading", "list": "item",
    "enum": "item", "figure": "note", "footnote": "paragraph", "quote": "paragraph", "align": "paragraph",
    "block": "paragraph", "columns": "paragraph", "page": "paragraph", "par": "paragraph", "if": "paragraph",
}  # fmt: skip


class Scanner:
    """Each method starts just after an opener, and gives where its construct ends."""

    def __init__(self, source: str) -> None:
        self.source, self.parsed, self.depth = source, Parsed(), 0

    def never_closed(self, what: str, start: int) -> UncheckableError:
        line = self.source.count("\n", 0, start) + 1
        return UncheckableError(f"the {what} on line {line} is never closed, so the rest cannot be read")

    def comment(self, token: re.Match[str]) -> int:
        end, depth = token.end(), int(token[0] == "/*")
        while depth:
            if not (mark := NESTED_COMMENT.search(self.source, end)):
                raise self.never_closed("comment", token.start())
            end, depth = mark.end(), depth + (1 if mark[0] == "/*" else -1)
        self.parsed.unseen.append((token.start(), end))
        self.parsed.comment(Mapped.at(self.source[token.start() : end], token.start()))
        return end

    def formula(self, start: int) -> int:
        at = start
        while token := IN_A_FORMULA.search(self.source, at):
            if token["end"]:
                return token.end()
            at = self.calls(token.end(), "", None) if token["code"] else token.end()
        raise self.never_closed("formula", start)

    def content(self, start: int, function: str) -> int:
        """What is given to a function of the writer's own may be anything, and is never fixed."""
        run = Run(self.source, self.parsed, KINDS.get(function, "note"), is_doubtful=function not in KINDS)
        end = self.markup(start, run)
        run.flush()
        return end

    def code(self, start: int, function: str, is_statement: bool = False, is_condition: bool = False) -> int:
        """Up to the closing bracket. A statement ends with its line, and a condition before its body."""
        self.depth += 1
        limits.check_depth(self.depth)
        at = start
        while token := CODE.search(self.source, at):
            limits.check_time()
            is_body = is_condition and token[0][-1] in "[{" and self.source[token.end() - 2] in " )"
            if is_body or token["close"] or (token["ends"] and (is_statement or token[0] in ")}")):
                self.depth -= 1
                return token.end() - 1 if is_statement else token.end()
            at = self.inside_code(token, function)
        if not is_statement:
            raise self.never_closed("bracket", start)
        self.depth -= 1
        return len(self.source)

    def inside_code(self, token: re.Match[str], function: str) -> int:
        if token["unclosed"]:
            raise self.never_closed("raw text", token.start())
        if token["comment"]:
            return self.comment(token)
        if token["formula"]:
            return self.formula(token.end())
        if token["open"]:
            return self.content(token.end(), function)
        return self.code(token.end(), token["call"] or function) if token["opens"] else token.end()

    def calls(self, at: int, function: str, run: Run | None) -> int:
        """The arguments and fields that follow with no space. Content goes into `run`, if there is one."""
        while True:
            if self.source.startswith(("(", "{"), at):
                at = self.code(at + 1, function)
            elif self.source.startswith("[", at):
                at = self.markup(at + 1, run) if run else self.content(at + 1, function)
            elif field := FIELD.match(self.source, at):
                at = field.end()
            else:
                return at

    def branches(self, at: int) -> int:
        has_a_condition = True
        while True:
            at = self.code(at, "", is_statement=True, is_condition=True) if has_a_condition else at
            if not (otherwise := ELSE.match(self.source, at := self.calls(at, "if", None))):
                return at
            at, has_a_condition = otherwise.end(), bool(otherwise["again"])

    def expression(self, start: int, run: Run) -> int:
        """`start` is that of its hash."""
        head = HEAD.match(self.source, start + 1)
        name, at = (head[0], head.end()) if head else ("", start + 1)
        if name == "context":
            return self.expression(at, run) if self.source.startswith(" ", at) else at
        if name in STATEMENTS:
            return self.code(at, "", is_statement=True)
        after_arguments = self.code(at + 1, name) if name in IN_A_SENTENCE and self.source.startswith("(", at) else at
        if name in IN_A_SENTENCE and self.source.startswith("[", after_arguments):
            return self.calls(after_arguments, name, run)
        end = self.branches(at) if name in BRANCHES else self.calls(after_arguments, name.rpartition(".")[2], None)
        starts_its_line = not self.source[max(0, start - 80) : start].rpartition("\n")[2].strip()
        is_a_block = starts_its_line and REST_OF_LINE.match(self.source, end)
        if is_a_block and (run.is_empty or name in KINDS.keys() - UNSEEN or name.endswith("break")):
            run.flush(run.kind if run.is_empty else None)
        elif name not in UNSEEN:
            run.put(start, end)
        return end + self.source.startswith(";", end)

    def marker(self, token: re.Match[str], run: Run) -> int:
        run.flush("heading" if token["marker"][0] == "=" else "item")
        if token["marker"] == "/" and (term := TERM.match(self.source, token.end())) and not MARKUP.search(term[0]):
            self.parsed.add(Mapped.at(term[0], term.start()), "label")
            run.kind = "note"
            return term.end() + 1
        return token.end()

    def raw(self, token: re.Match[str], run: Run) -> None:
        if "\n" not in (token["body"] or ""):
            return run.put(*token.span())
        self.parsed.regions.append(token.span())
        self.parsed.samples.append(Sample(Mapped.at(token["body"], token.start("body")), token["language"]))
        return run.flush()

    def step(self, token: re.Match[str], run: Run) -> int:
        start, end = token.span()
        if token["unclosed"] or token["comment"]:
            return self.inside_code(token, "")
        if token["code"]:
            return self.expression(start, run)
        if token["marker"]:
            return self.marker(token, run)
        if token["formula"]:
            end = self.formula(end)
            mark = FINAL_MARK.search(self.source, max(start + 2, end - LONGEST_ENDING), end)
            run.put_formula(start, end, mark.start() if mark else None)
        elif token["raw"]:
            self.raw(token, run)
        elif token["blank"]:
            run.flush()
        elif token["address"] or token["reference"] or len(token["escaped"] or "") > 1:
            self.parsed.unseen.append((start, end))
            run.put(start, end)
        elif not token["nothing"]:
            run.put(start, end, token["escaped"] or {"--": "–", "---": "—", "[": "[", "]": "]"}.get(token[0], " "))
        return end

    def markup(self, start: int, run: Run, is_top: bool = False) -> int:
        self.depth += 1
        limits.check_depth(self.depth)
        at, brackets = start, 0
        while True:
            limits.check_time()
            token = MARKUP.search(self.source, at)
            stop = token.start() if token else len(self.source)
            if run.kind == "heading" and run.usual != "heading" and (line_end := self.source.find("\n", at, stop)) >= 0:
                run.keep(at, line_end)
                run.flush()
                at = line_end
            run.keep(at, stop)
            if not token and not is_top:
                raise self.never_closed("bracket", start)
            if not token or (token["close"] and not brackets and not is_top):
                self.depth -= 1
                return token.end() if token else stop
            brackets += bool(token["open"]) - bool(token["close"])
            at = self.step(token, run)


def parse(source: str, variant: str) -> Parsed:
    scanner = Scanner(source)
    scanner.markup(0, run := Run(source, scanner.parsed, "paragraph"), is_top=True)
    run.flush()
    scanner.parsed.add_regions_by_layout(source)
    return scanner.parsed
