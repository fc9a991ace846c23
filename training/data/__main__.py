"""Build the training data from public repositories at pinned commits: python -m training.data DATA"""

import argparse
import os
import pickle
import sys
from pathlib import Path

from gptad_lint.cli.arguments import positive
from gptad_lint.core.errors import LintError
from gptad_lint.core.files import digest, write_atomically
from gptad_lint.lint.versions import of_packages
from gptad_lint.project.git import GitError
from training.data import build, labelling, repositories, sentences
from training.data.repositories import Listed
from training.processes import parallel_map


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m training.data", description=__doc__)
    add = parser.add_argument
    add("data", type=Path, metavar="DATA", help="the folder to write")
    add(
        "--repositories",
        type=Path,
        default=repositories.LIST,
        metavar="FILE",
        help="repo, split, commit and url, in TSV",
    )
    add("--only", nargs="+", metavar="REPO", help="take only these of the list")
    add("--labels", type=Path, default=labelling.FOLDER, metavar="FOLDER")
    add("--clones", type=Path, metavar="FOLDER", help="where each is cloned, as OWNER+NAME (default DATA/clones)")
    add("--from-build", type=Path, metavar="OLD", help="take the sentences of an earlier build, and clone nothing")
    add("--jobs", type=positive, default=os.cpu_count(), metavar="N", help="processes")
    return parser.parse_args()


def found_in_git(listed: Listed, with_comments: bool, args: argparse.Namespace) -> build.Found:
    """It is stored, so that a build that was stopped goes on, and new labels need no new mining."""
    key = digest(
        listed,
        with_comments,
        of_packages("core", "prose", "project", "evaluation"),
        Path(sentences.__file__).read_bytes(),
    ).hex()
    if not (stored := args.data / "mined" / key).exists():
        found = build.from_git(listed, args.clones or args.data / "clones", with_comments)
        write_atomically(stored, pickle.dumps(found))
    return pickle.loads(stored.read_bytes())


def run(args: argparse.Namespace) -> int:
    chosen = [each for each in repositories.read(args.repositories) if not args.only or each.repo in args.only]
    if unknown := set(args.only or ()) - {each.repo for each in chosen}:
        raise LintError(f"{args.repositories} does not list {min(unknown)}")
    all_labels = {name: labelling.read(args.labels, name) for name in labelling.SETS}
    labels = {each: {name: all_labels[name].get(each.repo, {}) for name in labelling.SETS} for each in chosen}
    earlier = build.from_build(args.from_build) if args.from_build else None
    (args.data if earlier else args.data / "mined").mkdir(parents=True, exist_ok=True)

    def gather(listed: Listed) -> build.Parts | None:
        try:
            found = earlier[listed.repo] if earlier else found_in_git(listed, bool(labels[listed]["comments"]), args)
        except GitError as error:
            print(f"{listed.repo}: left out: {error}", file=sys.stderr, flush=True)
            return None
        parts = build.parts_of(found, labels[listed])
        matched, total = build.label_counts(parts, labels[listed])
        counts = f"{len(parts['clean']):,} sentences, {len(parts['pairs']):,} fixes, {matched:,} of {total:,} labels"
        print(f"{listed.repo}: {counts}", flush=True)
        return parts

    projects = {
        each: parts for each, parts in zip(chosen, parallel_map(gather, chosen, args.jobs), strict=True) if parts
    }
    build.write(args.data, projects)
    counts = [build.label_counts(parts, labels[each]) for each, parts in projects.items()]
    matched, total = sum(found for found, _ in counts), sum(wanted for _, wanted in counts)
    print(f"{len(projects)} of {len(chosen)} repositories; {matched:,} of their {total:,} labels found their sentence")
    return 0 if len(projects) == len(chosen) else 1


if __name__ == "__main__":
    try:
        sys.exit(run(parse()))
    except (LintError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
