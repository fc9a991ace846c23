"""Print each stage of the repair detector for one sentence: python -m training.trace "It run fast." """

import argparse
from pathlib import Path
from typing import get_args

import numpy as np

from gptad_lint.core.candidates import Candidate, Scope, Sentence
from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.core.profile import DEFAULT_MODEL
from gptad_lint.core.text import units
from gptad_lint.detectors.repair import candidates, prefilter
from gptad_lint.detectors.repair.kinds import KEEP
from gptad_lint.detectors.repair.pipeline import RepairPipeline
from gptad_lint.detectors.repair.single_pass import Analysis, Passage, Proposals, SinglePass
from gptad_lint.detectors.repair.tagger import REAL, SYNTHETIC, TagProbabilities
from gptad_lint.model import backends, files
from gptad_lint.model.protocol import Request
from gptad_lint.prose.inline import mask_code
from gptad_lint.report.terminal import printable

TAGS_SHOWN, LEAST_SHOWN = 3, 0.005  # a little under what is followed up, to show a near miss


def show(line: str) -> None:
    print(printable(line))


def show_tags(passage: Passage, probabilities: TagProbabilities) -> None:
    show("1. Tagger: each unit's likeliest tags, by the real head and (in brackets) the synthetic one")
    names = probabilities.tags.names
    for unit, heads in zip(passage.context.sentence.units, probabilities.table, strict=True):
        best = heads.max(0)
        likely = [tag for tag in np.argsort(-best) if names[tag] != KEEP and best[tag] >= LEAST_SHOWN][:TAGS_SHOWN]
        tags = (f"{names[tag]} {heads[REAL, tag]:.2f} ({heads[SYNTHETIC, tag]:.2f})" for tag in likely)
        show(f"   {unit.text:14} {', '.join(tags)}".rstrip())


def show_edits(title: str, proposals: Proposals, notes: list[str]) -> None:
    show(title)
    for edit, note in zip(proposals.edits, notes, strict=True):
        show(f"   {note:14} {candidates.edited_text(proposals.passage.context, edit)}")


def show_candidates(title: str, text: str, found: list[Candidate]) -> None:
    show(title)
    for each in sorted(found, key=lambda each: -each.scores[0]):
        looked_up = f' ({each.scores[-1]:.2f} if the project often has "{each.word}")' if each.word else ""
        show(f'   {each.scores[0]:.2f} {each.rule}: "{text[each.start : each.end]}" to "{each.new}"{looked_up}')


def trace_family(single_pass: SinglePass, sentence: Sentence, proposals: Proposals) -> None:
    origins = [f"{edit.tag}, by rule" if edit in proposals.passage.ruled else edit.tag for edit in proposals.edits]
    show_edits(f"2. Candidates for {proposals.family}", proposals, origins)
    passed = single_pass.sift(proposals)
    chances = prefilter.probabilities(single_pass.prefilters[proposals.family], proposals.features)
    fates = ["kept" if passed and edit in passed.edits else "dropped" for edit in proposals.edits]
    show_edits("3. Prefilter", proposals, [f"{chance:.3f} {fate}" for chance, fate in zip(chances, fates, strict=True)])
    if passed and passed.settled is not None:
        show_candidates("The prefilter is sure", sentence.text, list(single_pass.rerank(passed)))
        return
    if passed and passed.ceiling < 1:
        show(f"   By the forecast, no confidence may pass {passed.ceiling:.2f}")
    for rescored in single_pass.rescore([passed] if passed else []):
        gains = [f"{gain:+.1f}" for gain in rescored.features.column("rescoring.total")]
        show_edits("4. Rescoring: GPT-2's difference in log probability", rescored, gains)
        show_candidates("5. Reranker", sentence.text, list(single_pass.rerank(rescored)))


def trace(single_pass: SinglePass, sentence: Sentence) -> None:
    found = units(sentence.text)
    for passage in single_pass.passages(sentence, Analysis(found, np.zeros(len(found)))):
        (probabilities,) = single_pass.tag([passage])
        show_tags(passage, probabilities)
        if not (proposed := list(single_pass.propose(passage, probabilities))):
            show("2. Candidates: none")
        for proposals in proposed:
            trace_family(single_pass, sentence, proposals)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.trace", description=__doc__)
    parser.add_argument("sentence", help="with any code in backticks")
    parser.add_argument(
        "--scope", choices=get_args(Scope), default="full", help="terse for a comment, fragment for a heading"
    )
    parser.add_argument("--model", type=Path, default=MODEL_DATA, metavar="FOLDER", help="such as WORK/model")
    args = parser.parse_args()
    try:
        model, _ = backends.load(files.locate(DEFAULT_MODEL), Request("cpu"))
        pipeline = RepairPipeline(SinglePass(model, args.model))  # type: ignore[arg-type]  # the pinned one is a `Gpt2`
    except (LintError, OSError) as error:
        parser.exit(2, f"error: {error}\n")
    sentence = Sentence(mask_code(args.sentence).text, args.scope)

    def on_the_models_thread(sentences: list[Sentence]) -> list[Analysis]:
        trace(pipeline.single_pass, sentence)
        return pipeline.analyse_part(sentences)

    (analysis,) = pipeline.model.run(on_the_models_thread, [sentence], lambda each: len(each.text))
    show_candidates("After later passes", sentence.text, analysis.candidates)


if __name__ == "__main__":
    main()
