"""LaTeX. No macro is expanded and no file is read, so a command that the tables lack stands as a piece of code does."""

import re
import unicodedata

from gptad_lint.core.errors import UncheckableError
from gptad_lint.prose import evidence, limits
from gptad_lint.prose.blocks import Kind, Parsed, Sample
from gptad_lint.prose.formats.latex import tables
from gptad_lint.prose.formats.latex.extents import Groups, final_mark
from gptad_lint.prose.mapped import Mapped
from gptad_lint.prose.runs import Run

IN_A_PARAGRAPH = r"(?:[^$\\\n]|\\.|\n(?![ \t]*\n))"
TOKEN = rf"""(?P<comment>%.*(?:\n(?![ \t]*\n)[ \t]*)?) | (?P<blank>\n[ \t]*\n\s*)
    | (?P<display>\$\$(?s:.){{1,5000}}?\$\$ | \\\[(?s:.){{1,5000}}?\\\])
    | (?P<formula>\${IN_A_PARAGRAPH}++\$ | \\\((?s:.){{1,2000}}?\\\))
    | (?P<verbatim>\\(?:verb|Verb|lstinline|mintinline\{{\w+\}})\*?(?:\[[^\]\n]*\])?(?P<edge>[^\sA-Za-z{{]).*?(?P=edge)
        | (?P<short>[|SHORT])[^\n]{{1,200}}?(?P=short))
    | (?P<accented>\\(?P<accent>[`'^~=."]|[uvHckr](?=\{{))(?:\{{\\?(?P<braced>[A-Za-z])\}}|\\?(?P<letter>[A-Za-z])))
    | \\(?P<edge_word>begin|end)[ ]?\{{(?P<environment>[^{{}}\s]+?)\*?\}}
    | \\(?P<command>[A-Za-z@]+)\*? | (?P<line_break>\\\\\*?(?:\[[^\]\n]*\])?) | \\(?P<symbol>(?s:.))
    | (?P<mark>``|''|---?|[`~&{{}}$])"""
MARKS = {"``": '"', "''": '"', "`": "'", "--": "–", "---": "—", "~": " "}
KINDS: dict[str, Kind] = {"p": "paragraph", "h": "heading", "l": "label", "n": "note"}
DOCUMENT = re.compile(r"^[ \t]*\\begin\{document\}", re.MULTILINE)
SHORT_VERB = re.compile(r"\\(?:Make|Define)ShortVerb\*?\{?\\([^\w\s])")
OWN_LISTING = re.compile(r"\\(?:lstnewenvironment|DefineVerbatimEnvironment|newtcblisting|excludecomment)\{(\w+)\}")
LANGUAGE = re.compile(r"(?:\[[^\]\n]*\])?\{([\w+#-]+)\}.*|\[[^\]\n]*\blanguage=\{?([\w+#-]+).*")
DEFINED_NAME = re.compile(r"\s*\\(?:[A-Za-z@]+|.)(?:[^{}\n%]{0,60}(?=\{))?")  # with its parameters
CLOSERS = {"iffalse": re.compile(r"\\(?:fi|else)\b"), "makeatletter": re.compile(r"\\makeatother\b")}
SETTING = re.compile(r"(?:\A|,)\s*[\w -]+=")  # in a list of keys and values
LONGEST_SAMPLE = 500  # characters of an argument, by which it is judged
DIMENSION = re.compile(r" ?=? ?-?[\d.]+ ?(?:pt|em|ex|cm|mm|in|\\[a-z]+)\b")
REST_OF_LINE, STARTS_A_SENTENCE = re.compile(r"[ \t]*(?:%|\n|\Z)"), re.compile(r"\s*[A-Z][a-z]")


def is_prose(argument: str) -> bool:
    return bool(evidence.RUN_OF_WORDS.search(argument)) and not SETTING.search(argument)


class Scanner:
    def __init__(self, source: str) -> None:
        self.source, self.parsed, self.groups = source, Parsed(), Groups(source)
        self.token = re.compile(TOKEN.replace("SHORT", re.escape("".join(SHORT_VERB.findall(source)))), re.VERBOSE)
        self.own_listings = set(OWN_LISTING.findall(source))
        self.environments: list[tuple[str, int]] = []  # those that are open, each with its start
        self.body = document.start() if (document := DOCUMENT.search(source)) else 0
        self.depth = 0

    def block(self, start: int, end: int, kind: Kind, is_doubtful: bool = False) -> None:
        self.read(start, end, run := Run(self.source, self.parsed, kind, is_doubtful))
        run.flush()

    def known_command(self, token: re.Match[str], command: tables.Command, run: Run) -> int:
        at = token.end()
        if command.effect == "break":
            run.flush(run.kind if run.is_empty else None)
        for letter in command.arguments:
            if not (argument := self.groups.argument(at, is_raw=letter == "k" or token["command"] == "href")):
                break
            start, at = argument
            if letter == "t":
                self.read(start + 1, at - 1, run)
            elif letter == "k":
                self.parsed.unseen.append(argument)
            elif letter in KINDS:
                self.block(start + 1, at - 1, KINDS[letter], run.is_doubtful)
        if command.effect == "placeholder":
            run.put(token.start(), at)
        return at

    def arguments(self, at: int, may_be_prose: bool) -> int:
        """Those that follow with no space. One that is plainly prose is read, though it may be meant for a machine."""
        while self.source.startswith(("[", "{"), at) and (argument := self.groups.argument(at)):
            start, at = argument
            if may_be_prose and is_prose(self.source[start + 1 : min(at, start + LONGEST_SAMPLE)]):
                self.block(start + 1, at - 1, "note", is_doubtful=True)
        return self.groups.after_options(at) if self.source.startswith("[", at) else at

    def definition(self, at: int) -> int:
        at = name.end() if (name := DEFINED_NAME.match(self.source, at)) else at
        while argument := self.groups.argument(at):
            at = argument[1]
        return self.groups.after_options(at)

    def item(self, token: re.Match[str], run: Run) -> int:
        run.flush("item")
        end = self.groups.after_options(token.end())
        if (start := self.source.find("[", token.end(), end)) >= 0:
            self.block(start + 1, end - 1, "label", run.is_doubtful)
            run.kind = "note"  # it may go on from its label
        return end

    def command(self, token: re.Match[str], limit: int, run: Run) -> int:
        name, (start, end) = token["command"], token.span()
        if name in tables.COMMANDS:
            return self.known_command(token, tables.COMMANDS[name], run)
        if name in tables.LETTERS:
            run.put(start, end, tables.LETTERS[name])
            return end
        if name == "item":
            return self.item(token, run)
        if tables.DEFINING.fullmatch(name):
            return self.definition(end)
        if name in CLOSERS and (closer := CLOSERS[name].search(self.source, end, limit)):
            self.parsed.unseen.append((start, closer.end()))
            return closer.end()
        if (
            name in tables.TYPEWRITER
            and self.source[start - 1 : start] == "{"
            and (last := self.groups.end_of(start - 1))
        ):
            run.put(start, last)
            return last
        if dimension := DIMENSION.match(self.source, end):
            return dimension.end()
        end = self.arguments(end, may_be_prose=start >= self.body)
        if not (run.is_empty and REST_OF_LINE.match(self.source, end)):  # alone above a paragraph, it is no part of it
            run.put(start, end)
        return end

    def end_of_environment(self, token: re.Match[str]) -> re.Match[str]:
        name = token["environment"]
        if closer := re.compile(rf"\\end ?\{{{re.escape(name)}\*?\}}").search(self.source, token.end()):
            return closer
        line = self.source.count("\n", 0, token.start()) + 1
        raise UncheckableError(f'the environment "{name}" on line {line} is never closed, so the rest cannot be read')

    def display(self, start: int, end: int, run: Run) -> None:
        run.put_formula(start, end, mark := final_mark(self.source, start, end))
        if mark is None and STARTS_A_SENTENCE.match(self.source, end):
            run.flush()

    def note_environments(self, run: Run) -> None:
        names = [name for name, _ in self.environments]
        inner = names[-1] if names else ""
        run.usual = run.kind = (
            "cell" if tables.TABLES.fullmatch(inner) else "item" if inner in tables.LISTS else "paragraph"
        )
        run.is_doubtful = not all(name in tables.PROSE or tables.TABLES.fullmatch(name) for name in names)

    def begin(self, token: re.Match[str], run: Run) -> int:
        name, (start, end) = token["environment"], token.span()
        if name in tables.FORMULAS:
            self.display(start, end := self.end_of_environment(token).end(), run)
            return end
        run.flush()
        if tables.NOT_PROSE.fullmatch(name) or name in self.own_listings:
            closer = self.end_of_environment(token)
            if (language := LANGUAGE.match(self.source, end)) and language.end() < closer.start():
                code = Mapped.at(self.source[language.end() : closer.start()], language.end())
                self.parsed.samples.append(Sample(code, language[1] or language[2]))
            if name in ("comment", "thebibliography", "otherlanguage", "verse", "poem"):
                self.parsed.unseen.append((start, closer.end()))
            self.parsed.regions.append((start, closer.end()))
            return closer.end()
        limits.check_depth(len(self.environments))
        self.environments.append((name, start))
        self.note_environments(run)
        if name == "frame" and self.source.startswith("{", at := self.groups.after_options(end)):
            return self.known_command(token, tables.Command("break", "h"), run) if self.groups.end_of(at) else at
        return self.arguments(end, may_be_prose=False)

    def end(self, token: re.Match[str], run: Run) -> int:
        run.flush()
        names = [name for name, _ in self.environments]
        if token["environment"] in names:
            index = len(names) - 1 - names[::-1].index(token["environment"])
            self.parsed.regions.append((self.environments[index][1], token.end()))
            del self.environments[index:]
            self.note_environments(run)
        if token["environment"] == "document":
            self.parsed.unseen.append((token.end(), len(self.source)))
            return len(self.source)
        return token.end()

    def mark(self, token: re.Match[str], run: Run) -> None:
        start, end = token.span()
        if token[0] == "&" or (token["line_break"] and run.usual == "cell"):
            run.flush()
        elif token["line_break"]:
            if STARTS_A_SENTENCE.match(self.source, end):  # as in an address, or on a title page
                run.flush()
            run.put(start, end, " ")
        elif (symbol := token["symbol"]) is None:
            if token[0] in MARKS:
                run.put(start, end, MARKS[token[0]])
            elif token[0] == "{" and self.source[start - 1 : start].isalpha() and self.source[end : end + 1].isalpha():
                run.put(start, end)  # what has an argument in its middle is no word
        elif symbol in "%$&#_{}":
            run.put(start, end, symbol)
        elif symbol in " \n\t,;:":
            run.put(start, end, " ")

    def step(self, token: re.Match[str], limit: int, run: Run) -> int:
        """Gives where to go on."""
        start, end = token.span()
        if token["command"]:
            return self.command(token, limit, run)
        if token["environment"]:
            return (self.begin if token["edge_word"] == "begin" else self.end)(token, run)
        if token["comment"]:
            self.parsed.unseen.append((start, end))
            self.parsed.comment(Mapped.at(token[0].rstrip(), start))
        elif token["blank"]:
            run.flush()
        elif token["display"]:
            self.display(start, end, run)
        elif token["formula"]:
            run.put_formula(start, end, None)
        elif token["verbatim"]:
            run.put(start, end)
        elif token["accented"]:
            letter = (token["braced"] or token["letter"]) + tables.ACCENTS[token["accent"]]
            run.put(start, end, unicodedata.normalize("NFC", letter)[0])
        else:
            self.mark(token, run)
        return end

    def read(self, at: int, limit: int, run: Run) -> None:
        self.depth += 1
        limits.check_depth(self.depth)
        while at < limit and (token := self.token.search(self.source, at, limit)):
            limits.check_time()
            run.keep(at, token.start())
            at = self.step(token, limit, run)
        run.keep(at, limit)
        self.depth -= 1


def parse(source: str, variant: str) -> Parsed:
    scanner = Scanner(source)
    scanner.read(0, scanner.body, Run(source, Parsed(), "paragraph"))  # of the preamble, only titles are prose
    scanner.block(scanner.body, len(source), "paragraph")
    parsed = scanner.parsed
    parsed.invariants.append(lambda: [source.count(special) for special in "_^#&"])  # which TeX refuses in text
    parsed.add_regions_by_layout(source)
    return parsed
