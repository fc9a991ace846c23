"""The rule and the message for an edit."""

from gptad_lint.detectors.repair import english
from gptad_lint.detectors.repair.edits import ARTICLES, Edit
from gptad_lint.detectors.repair.reading import Reading


def explain(edit: Edit, reading: Reading) -> tuple[str, str]:
    start, end, new = edit.change(reading)
    old, new = reading.text[start:end].strip(), new.strip()
    both = {old.lower(), new.lower()}
    if edit.repeat:
        return "repeated-word", f'"{old}" is repeated. Remove one.'
    if edit.tag == "delete":
        return "extra-word", f'"{old}" seems left over. Remove it.'
    if edit.tag[0] == "+":
        return "missing-word", f'A word seems to be missing. Add "{new}".'
    if edit.tag == "swap":
        return "word-order", f'These words seem the wrong way round. Use "{new}".'
    if edit.tag == "spell":
        return "spelling", f'"{old}" looks misspelled. Use "{new}".'
    if edit.tag in ("join", "split"):
        return "spelling", f'Write "{new}" as {"one word" if edit.tag == "join" else "two words"} here.'
    if both <= {*ARTICLES}:
        return "article", f'Use "{new}" before a {"vowel" if new.lower() == "an" else "consonant"} sound.'
    if edit.tag in english.FORMS or both <= english.AGREEMENT | {"be", "been", "being", "had"}:
        return "word-form", f'Use "{new}" here, not "{old}".'
    return "wrong-word", f'"{old}" looks like the wrong word. Use "{new}".'
