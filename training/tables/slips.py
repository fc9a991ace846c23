"""Write the table of the misspellings that projects mended in files of any kind: python -m training.tables.slips CLONES

The rules for code read it, and no stage of training does, so it is made apart from them, for the shipped lexicon.
"""

import argparse
import re
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from rapidfuzz.distance import OSA

from gptad_lint.checks.code.lexicon import PIECE_USERS, SLIPS
from gptad_lint.core.dictionary import ORDINARY
from gptad_lint.core.errors import LintError
from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.english import tables
from gptad_lint.detectors.repair.lexicon import Lexicon
from gptad_lint.detectors.repair.misspellings import Misspellings
from gptad_lint.project.history import History
from training.data import repositories, respellings
from training.tables import misspellings

LONGEST_NAME = 6  # letters. A word so short may be a name in one program and a slip in another, as "thead" is.
# So many projects outweigh a large dictionary, which has "formated" and "substract", and need not agree on the repair.
MANY_FIXERS = 4
FEWEST_FIXERS = 2  # where the repair is jargon, which no dictionary confirms
MOST_KEEPERS_PER_FIXER = 1.25  # a slip lingers in old files, but a name such as "referer" is kept far more often
SHORTEST = 4  # letters, of a word that is let in on those grounds
ACCEPTED = range(61)  # SCOWL's levels at which even a seldom-used variant is right, as "homogenous" is
UNSETTLED = re.compile(r"e(?=able|ing)|(?<=i)[sz](?=e|ing|a)|(?<=l)l")  # "parseable", "serialise", "marshalling"
MANY_WRITERS = 10  # projects whose pages have such a form, for it to be right whatever a dictionary says
ENDINGS = ("ed", "ly", "al")  # that are added to the wrong word, as in "splitted" and "oftenly"
HEADER = """# Made by python -m training.tables.slips, from the histories of {} training projects.
# A misspelling that they mended, and its repair.

"""


def are_formed_alike(word: str, repair: str) -> bool:
    return UNSETTLED.sub("", word) == UNSETTLED.sub("", repair)


def is_variant(word: str, repair: str, lexicon: Lexicon) -> bool:
    """Writers differ on how to form a word that no small dictionary has."""
    return are_formed_alike(word, repair) and lexicon.entry(repair).level > ORDINARY


def is_a_longer_name(word: str, repair: str) -> bool:
    """As "pyproject", "icontainer" and "definedin" are. A commit that mends typos may rename things too."""
    before, found, after = word.partition(repair)
    is_prefixed = bool(before) and not repair.startswith(before)  # and not typed twice
    is_suffixed = len(after) > 1 and not repair.endswith(after) and not after.endswith(ENDINGS)
    return bool(found) and (is_prefixed or is_suffixed)


def is_in_good_use(word: str, repair: str, lexicon: Lexicon) -> bool:
    """However many projects have changed it."""
    is_usual_variant = are_formed_alike(word, repair) and lexicon.entry(word).projects >= MANY_WRITERS
    return is_usual_variant or is_a_longer_name(word, repair)


def widely_mended(
    fixers: misspellings.Fixers, keepers: Counter[str], lexicon: Lexicon, real: set[str], accepted: set[str]
) -> dict[str, str]:
    """Those that are surely wrong, though `--fix` could not be trusted with them."""
    found = {}
    for word, by_repair in fixers.items():
        repair = max(sorted(by_repair), key=lambda each: len(by_repair[each]))
        count = len(set().union(*by_repair.values()))
        is_jargon = repair not in real and lexicon.entry(repair).projects >= PIECE_USERS
        needed = FEWEST_FIXERS if is_jargon and word not in real and len(word) > LONGEST_NAME else MANY_FIXERS
        is_mended = count >= needed and (repair in real or is_jargon)
        is_kept = max(keepers[word], lexicon.entry(word).projects) >= MOST_KEEPERS_PER_FIXER * count
        is_meant = is_kept or word in accepted or repair.startswith(word) or is_variant(word, repair, lexicon)
        if is_mended and not is_meant and len(word) >= SHORTEST and OSA.distance(word, repair) <= 2:
            found[word] = repair
    return found


def slips(mined: dict[str, respellings.Mined], scowl: Path) -> dict[str, str]:
    """Those that the list of `--fix` lacks. `mined` is by project."""
    levels = (ACCEPTED, misspellings.REAL, misspellings.OBSCURE)
    accepted, real, obscure = (misspellings.scowl_words(scowl, each) for each in levels)
    lexicon, known = Lexicon.load(MODEL_DATA), Misspellings.load(MODEL_DATA).repairs
    # A word that some project put in is meant, whatever another did with it.
    put_in = Counter(new for own in mined.values() for new in {new for _, new in own.respelled})
    fixers: misspellings.Fixers = defaultdict(lambda: defaultdict(set))
    for repo, own in mined.items():
        for old, new in own.respelled:
            if old not in known and not lexicon.is_listed(old):
                fixers[old][new].add(repo)
    users = Counter({word: lexicon.entry(word).projects + put_in[word] for word in fixers})
    keepers = Counter(word for word in fixers for own in mined.values() if word in own.kept)
    users.update({word: count for word, count in keepers.items() if len(word) <= LONGEST_NAME})
    repairs = misspellings.agreed_repairs({old: fixers[old] for old in fixers.keys() - real}, users, real, obscure)
    agreed = {old: new for old, new in repairs.items() if len(old) > LONGEST_NAME or len(fixers[old][new]) > 1}
    found = widely_mended(fixers, keepers, lexicon, real, accepted) | agreed
    return {old: new for old, new in found.items() if not is_in_good_use(old, new, lexicon)}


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
