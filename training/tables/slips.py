"""Write the table of the misspellings that projects mended in files of any kind: python -m training.tables.slips CLONES

The rules for code read it, and no stage of training does, so it is made apart from them, for the shipped lexicon.
"""

import argparse
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from gptad_lint.checks.code.lexicon import SLIPS
from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.english import tables
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.misspellings import Misspellings
from gptad_lint.project.history import History
from training.data import repositories, respellings
from training.tables import misspellings

LONGEST_NAME = 6  # letters. A word so short may be a name in one program and a slip in another, as "thead" is.
HEADER = """# Made by python -m training.tables.slips, from the histories of {} training projects.
# A misspelling that they mended, and its repair.

"""


def slips(mined: dict[str, respellings.Mined], scowl: Path) -> dict[str, str]:
    """Those that the list of `--fix` lacks. `mined` is by project."""
    real, obscure = (misspellings.scowl_words(scowl, each) for each in (misspellings.REAL, misspellings.OBSCURE))
    lexicon, known = Lexicon.load(MODEL_DATA), Misspellings.load(MODEL_DATA).repairs
    # A word that some project put in is meant, whatever another did with it.
    put_in = Counter(new for own in mined.values() for new in {new for _, new in own.respelled})
    fixers: misspellings.Fixers = defaultdict(lambda: defaultdict(set))
    for repo, own in mined.items():
        for old, new in own.respelled:
            if old not in real and old not in known and not lexicon.is_listed(old):
                fixers[old][new].add(repo)
    users = Counter({word: lexicon.entry(word).projects + put_in[word] for word in fixers})
    users.update(word for word in fixers if len(word) <= LONGEST_NAME for own in mined.values() if word in own.kept)
    repairs = misspellings.agreed_repairs(fixers, users, real, obscure)
    return {old: new for old, new in repairs.items() if len(old) > LONGEST_NAME or len(fixers[old][new]) > 1}


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.tables.slips", description=__doc__)
    parser.add_argument("clones", type=Path, metavar="CLONES", help="where each is cloned, as OWNER+NAME")
    parser.add_argument("--only", nargs="+", metavar="REPO", help="take only these of the training projects")
    parser.add_argument("--scowl", type=Path, default=Path("/usr/share/dict/scowl"), help="SCOWL's word lists")
    args, mined = parser.parse_args(), {}
    try:
        for listed in repositories.read(repositories.LIST):
            if listed.split == "train" and (not args.only or listed.repo in args.only):
                with closing(History(repositories.clone(listed, args.clones))) as history:
                    mined[listed.repo] = respellings.mine(history, listed.commit)
        lines = (f"{old}, {new}\n" for old, new in sorted(slips(mined, args.scowl).items()))
        (tables.FOLDER / SLIPS).write_text(HEADER.format(len(mined)) + "".join(lines), "utf-8")
    except (LintError, OSError) as error:
        parser.exit(2, f"error: {error}\n")


if __name__ == "__main__":
    main()
