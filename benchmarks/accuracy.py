"""Print the accuracy figures of the docs: python -m benchmarks.accuracy DATA

DATA holds dev.pairs, dev.live, dev.clean, dev.comments and dev.mechanics, as .jsonl.gz. The output is Markdown.
"""

import argparse
import random
import re
import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from benchmarks import peers
from benchmarks.paper import PAPER, row
from gptad_lint import Finding, Session
from gptad_lint.core.rules import MECHANICS, RULES, WORDS
from gptad_lint.evaluation import corpus, results
from training.data import rows

PROFILES = {"default": ("default", "quiet", "thorough"), "deep": ("deep",)}  # each group differs only in thresholds
BANDS = (0.11, 0.2, 0.4, 0.6, 1.01)  # of confidence. Under the first, words with no repair would be findings too.
PER_PAGE = 25
LONGEST_FINDING = 5  # words
PAPER_SAMPLE = 2000
IN_CODE = "if a:\n  b()\n  # {}\n  c()\n"  # 4 lines, with the sentence after 4 columns


class Case(NamedTuple):
    """A sentence, what its labels say, and what the linter made of it."""

    label: str  # a pair's kind of error, or else "fine", "error" or "unsure"
    text: str
    errors: list[dict]
    good: str | None  # of a pair
    findings: Sequence[Finding] = ()
    fixed: str = ""

    def flagged(self, least: float) -> list[Finding]:
        return [finding for finding in self.findings if finding.score >= least]

    def hits(self, least: float) -> list[Finding]:
        """The findings on an error, or on the word before or after it."""
        spans = [match.span() for match in re.finditer(r"\S+", self.text)]
        found = []
        for error in self.errors:
            low = max((start for start, _ in spans if start < error["start"]), default=0)
            high = min((end for _, end in spans if end > error["end"]), default=len(self.text))
            found += [each for each in self.flagged(least) if each.column - 1 < high and each.end_column - 1 > low]
        return [each for each in found if len(each.text.split()) <= LONGEST_FINDING]

    def suggests_the_fix(self, least: float) -> bool:
        mended = (
            self.text[: each.column - 1] + each.suggestion + self.text[each.end_column - 1 :]
            for each in self.hits(least)
            if each.suggestion is not None
        )
        return words(self.good or "") in map(words, mended)

    def changes(self, to: str) -> set[tuple[str, ...]]:
        """Each as the sentence that it alone would give."""
        old, new = words(self.text), words(to)
        steps = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        return {(*old[:a], *new[c:d], *old[b:]) for step, a, b, c, d in steps if step != "equal"}


def words(text: str) -> list[str]:
    return text.replace("’", "'").split()


def labelled_case(row: dict) -> Case:
    return Case(row["label"], row["text"], [row, *row.get("more", [])] if row["label"] == "error" else [], None)


def lint_project(session: Session, cases: list[Case], rest: list[str]) -> list[Case]:
    """As Markdown paragraphs in a git repository, beside the project's other sentences."""
    with tempfile.TemporaryDirectory() as folder:
        pages = [Path(folder, f"{first}.md") for first in range(0, len(cases), PER_PAGE)]
        for page in pages:
            page.write_text("".join(f"{case.text}\n\n" for case in cases[int(page.stem) :][:PER_PAGE]), "utf-8")
        Path(folder, "rest.md").write_text("\n\n".join(rest), "utf-8")
        for command in ("init", "--quiet"), ("add", "."):
            subprocess.run(["git", *command], cwd=folder, check=True)
        outcome, found = session.check_paths(pages), defaultdict(list)
        for finding in outcome.findings:
            found[int(Path(finding.path).stem) + finding.line // 2].append(finding)
        if unchecked := outcome.unchecked + session.fix_paths(pages).unchecked:
            raise SystemExit(f"not checked: {unchecked}")
        fixed = [line for page in pages for line in page.read_text("utf-8").split("\n")[:-1:2]]
    return [case._replace(findings=found[at], fixed=fixed[at]) for at, case in enumerate(cases)]


def lint_all(data: Path, profile: str, device: str) -> list[Case]:
    """One run at the lowest threshold serves all, since a stricter one only drops the findings under it."""
    cases: dict[str, list[Case]] = defaultdict(list)
    rest: dict[str, list[str]] = defaultdict(list)
    for each in rows.read(data, "dev.pairs"):
        cases[each["repo"]].append(Case(each["kind"], each["bad"], each["edits"], each["good"]))
    for each in rows.read(data, "dev.live"):
        cases[each["repo"]].append(labelled_case(each))
    labelled = {case.text for its_cases in cases.values() for case in its_cases}
    for each in rows.read(data, "dev.clean"):
        rest[each["repo"]] += [each["text"]] * (each["text"] not in labelled)
    session = Session(profile=profile, threshold=BANDS[0], device=device, disable=RULES.keys() - WORDS.keys())
    return [case for repo in sorted(cases) for case in lint_project(session, cases[repo], rest[repo])]


def lint_mechanics(data: Path, profile: str, device: str) -> Iterator[Case]:
    """A finding at a place where editors would disagree counts neither way."""
    others = RULES.keys() - {*MECHANICS, "name-case"}
    session = Session(profile=profile, threshold=BANDS[0], device=device, disable=others)
    for _, group in groupby(sorted(rows.read(data, "dev.mechanics"), key=itemgetter("repo")), itemgetter("repo")):
        own = list(group)
        cases = [Case("error" if each["errors"] else "fine", each["text"], each["errors"], None) for each in own]
        for each, case in zip(own, lint_project(session, cases, []), strict=True):
            unsure = set(case._replace(errors=each["unsure"]).hits(0)) - set(case.hits(0))
            yield case._replace(findings=[finding for finding in case.findings if finding not in unsure])


def lint_comments(data: Path, profile: str, device: str) -> Iterator[Case]:
    """Each project's, as the comments of one Python file. The data does not say which were in docstrings."""
    session = Session(profile=profile, code=True, device=device, disable=RULES.keys() - WORDS.keys())
    labelled = sorted(rows.read(data, "dev.comments"), key=itemgetter("repo"))
    for own in (list(group) for _, group in groupby(labelled, itemgetter("repo"))):
        with tempfile.TemporaryDirectory() as folder:
            source, found = "".join(IN_CODE.format(each["text"]) for each in own), defaultdict(list)
            subprocess.run(["git", "init", "--quiet"], cwd=folder, check=True)
            for each in session.check_text(source, Path(folder, "a.py")):
                found[each.line // 4].append(replace(each, column=each.column - 4, end_column=each.end_column - 4))
        yield from (labelled_case(each)._replace(findings=found[at]) for at, each in enumerate(own))


def share(values: Iterable[object], digits: int = 1) -> str:
    truths = [bool(value) for value in values]
    return f"{sum(truths) / len(truths):.{digits}%}" if truths else "n/a"


def table(*headings: str) -> None:
    print()
    row(*headings)
    row("---", *["--:"] * (len(headings) - 1))


def split(cases: list[Case]) -> tuple[list[Case], list[Case], list[Case]]:
    """The pairs, the correct sentences, and those that were published with an error."""
    fine, wrong = ([case for case in cases if case.label == label] for label in ("fine", "error"))
    return [case for case in cases if case.good], fine, wrong


def figures(cases: list[Case], least: float) -> list[str]:
    pairs, fine, wrong = split(cases)
    mended = (case for case in pairs if len(case.errors) == 1 and case.hits(least))
    suggests = any(each.suggestion for case in pairs for each in case.findings)
    return [
        share(case.hits(least) for case in pairs if case.label != "spelling"),
        share(case.hits(least) for case in pairs if case.label == "spelling"),
        share((case.flagged(least) for case in fine), 2),
        share((case.errors for case in fine + wrong if case.flagged(least)), 0),
        share(case.suggests_the_fix(least) for case in mended) if suggests else "",
        share((case.hits(least) for case in wrong), 0),
    ]


def print_profiles(cases: list[Case], names: Iterable[str], ltex: Path | None, harper: Path | None) -> None:
    table(
        "", "Threshold", "Grammar errors caught", "Spelling errors caught", "False alarms", "Precision",
        "Suggestion is the real fix", "Published errors caught",
    )  # fmt: skip
    for name in names:
        least = Session(profile=name).profile().thresholds("sentence")["threshold"]
        row(f"`{name}`", f"{least:g}", *figures(cases, least))
    for name, found in peers.findings([case.text for case in cases], ltex, harper).items():
        row(name, "", *figures([case._replace(findings=own) for case, own in zip(cases, found, strict=True)], 0))


def print_mechanics(cases: list[Case], names: Iterable[str]) -> None:
    errors = [case._replace(errors=[error]) for case in cases for error in case.errors]
    kinds = sorted({case.errors[0]["kind"] for case in errors})
    table("", "Caught", *kinds, "False alarms")
    for name in names:
        least = Session(profile=name).profile().thresholds("sentence")["threshold"]
        by_kind = (share((case.hits(least) for case in errors if case.errors[0]["kind"] == kind), 0) for kind in kinds)
        false_alarms = share((set(case.flagged(least)) - set(case.hits(least)) for case in cases), 2)
        row(f"`{name}`", share(case.hits(least) for case in errors), *by_kind, false_alarms)
    print_calibration(cases)


def print_comments(cases: list[Case]) -> None:
    _, fine, wrong = split(cases)
    table("Comments and docstrings", "Share", "Of")
    row("Errors caught", share(case.hits(0) for case in wrong), f"{len(wrong):,}")
    row("False alarms", share((case.findings for case in fine), 2), f"{len(fine):,}")


def print_fixes(pairs: list[Case], fine: list[Case]) -> None:
    right = [change in case.changes(case.good or "") for case in pairs for change in case.changes(case.fixed)]
    mendable = [case for case in pairs if case.label in ("spelling", "repeated-word")]
    mended = [words(case.fixed) == words(case.good or "") for case in mendable]
    altered = [case for case in fine if case.fixed != case.text]
    table("`--fix`", "Share", "Count")
    row("Spelling errors and doubled words that it mends", share(mended), f"{sum(mended):,} of {len(mended):,}")
    row("Its changes that are the maintainers' own", share(right), f"{sum(right):,} of {len(right):,}")
    row("Correct sentences that it alters", f"{len(altered) / len(fine):.2%}", f"{len(altered)} of {len(fine):,}")
    for case in altered:
        print(f"\nAltered: {case.text}\nTo: {case.fixed}")


def print_calibration(published: list[Case]) -> None:
    table("Confidence", "Findings", "Real")
    for low, high in pairwise(BANDS):
        real = [each in case.hits(low) for case in published for each in case.flagged(low) if each.score < high]
        row(f"{low:g} to {min(high, 1):g}", str(len(real)), share(real, 0))


def print_paper(data: Path, device: str) -> None:
    session, published = Session(device=device), corpus.load(data / "dev.live.jsonl.gz")
    sample = published._replace(items=random.Random(0).sample(published.items, min(PAPER_SAMPLE, len(published.items))))
    profiles = [session.profiles.for_detector(name) for name in PAPER]
    measured = results.measure(session, sample, profiles)
    table("Detector", "Sentences with an error that it flags", "False alarms")
    for profile in profiles:
        level = results.levels_of(sample.items, measured[profile.detector])[0]
        flags = results.result(sample.name, profile, level).ranking.flags
        row(f"`{profile.detector}`", share(flags[level.labels]), share(flags[~level.labels]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--profile", choices=PROFILES, default="default")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--no-paper", action="store_true", help="leave out the paper's six detectors")
    parser.add_argument("--ltex", type=Path, help="the folder of LTeX+, to add LanguageTool and codespell")
    parser.add_argument("--harper", type=Path, metavar="FOLDER", help="where npm has installed harper.js")
    args = parser.parse_args()
    cases = lint_all(args.data, args.profile, args.device)
    pairs, fine, wrong = split(cases)
    print(f"{len(pairs):,} fixed errors. Published sentences: {len(fine):,} correct, {len(wrong):,} with an error.")
    print_profiles(cases, PROFILES[args.profile], args.ltex, args.harper)
    print_fixes(pairs, fine)
    print_calibration(fine + wrong)
    print_comments(list(lint_comments(args.data, args.profile, args.device)))
    print_mechanics(list(lint_mechanics(args.data, args.profile, args.device)), PROFILES[args.profile])
    if not args.no_paper:
        print_paper(args.data, args.device)


if __name__ == "__main__":
    main()
