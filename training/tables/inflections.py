"""Write the table of the words whose forms break the regular rules: python -m training.tables.inflections

The source is the NIH's SPECIALIST Lexicon, as the package LemmInflect has it. Every stage of training reads the table,
so it is made apart from them, for the words of the shipped lexicon.
"""

from lemminflect import getAllInflections

from gptad_lint.core.files import MODEL_DATA
from gptad_lint.detectors.english import tables
from gptad_lint.detectors.english.inflection import TABLE, Forms, regular_forms
from gptad_lint.detectors.english.words import MODALS
from gptad_lint.detectors.repair.lexicon import Lexicon

FUNCTION_WORDS = MODALS | {"be", "ought", "shall"}  # the source has "would" as a past tense
PREFIXES = ("re", "un", "pre", "over", "mis")  # docs coin verbs with these: "rethrow", "unset", "prebuilt"
MISSING_PLURALS = {"person": ["people"]}  # the source has it as a word of its own
HEADER = """# Made by python -m training.tables.inflections, from the SPECIALIST Lexicon; see NOTICE.
# A word, its forms in "s" or its plurals, its past tenses, its irregular participles, and its forms in "ing".

"""


def in_the_source(base: str, *tags: str) -> list[str]:
    found = getAllInflections(base)
    return list(dict.fromkeys(form for tag in tags for form in found.get(tag, ()) if form.isalpha()))


def plurals(base: str, lexicon: Lexicon) -> list[str]:
    """Beside a regular one, only those that docs use, and that are no other word, as "cola" is."""
    found = list(filter(lexicon.is_listed, (form for form in in_the_source(base, "NNS", "VBZ") if form != base)))
    regular = [form for form in found if form in regular_forms(base).s]
    no_other_words = (form for form in found if form == found[0] or not getAllInflections(form))
    used = (form for form in no_other_words if lexicon.entry(form).projects > 1)
    return [*used, *regular] if regular else found


def pasts_and_participles(base: str, lexicon: Lexicon) -> tuple[list[str], list[str]]:
    """A verb such as "dream" counts as regular, since "dreamt" would seem to mend "dreamed"."""
    regular, pasts, participles = regular_forms(base).pasts, in_the_source(base, "VBD"), in_the_source(base, "VBN")
    if not pasts or (pasts[0].endswith("ed") and len(pasts[0]) > len(base)):
        in_ed = [form for form in pasts if form.endswith("ed") and lexicon.is_listed(form)]  # as in "panicked"
        return [*in_ed, *regular], [form for form in participles if form.endswith("n") and form != base]
    also_regular = (form for form in pasts + participles if form in regular)
    return [pasts[0], *also_regular], [form for form in participles if form not in regular] or pasts[:1]


def listed_forms(base: str, lexicon: Lexicon) -> Forms:
    """Where the source has none, it is the regular one."""
    regular = regular_forms(base)
    s_forms = [*MISSING_PLURALS.get(base, ()), *(plurals(base, lexicon) or regular.s)]
    gerunds = [*filter(lexicon.is_usual, in_the_source(base, "VBG")), *regular.ing]
    return Forms(*(tuple(dict.fromkeys(own)) for own in (s_forms, *pasts_and_participles(base, lexicon), gerunds)))


def irregular_words(lexicon: Lexicon) -> dict[str, Forms]:
    bases = (word for word in lexicon.usual if word.isalpha() and len(word) > 1 and word not in FUNCTION_WORDS)
    listed = {base: listed_forms(base, lexicon) for base in bases}
    found = {base: forms for base, forms in listed.items() if [*map(set, forms)] != [*map(set, regular_forms(base))]}
    for base, forms in list(found.items()):
        for prefix in PREFIXES if forms.participles else ():
            coined, its_forms = prefix + base, Forms(*(tuple(prefix + each for each in own) for own in forms))
            of_a_verb = {*its_forms.ing, *its_forms.participles} - {coined}
            is_a_verb = coined in lexicon.entries and any(form in lexicon.entries for form in of_a_verb)
            if is_a_verb and not any(map(lexicon.is_listed, regular_forms(coined).pasts)):
                found.setdefault(coined, its_forms)
    return found


if __name__ == "__main__":
    irregular = sorted(irregular_words(Lexicon.load(MODEL_DATA)).items())
    lines = (", ".join([base, *(" ".join(own) or "-" for own in forms)]) + "\n" for base, forms in irregular)
    (tables.FOLDER / TABLE).write_text(HEADER + "".join(lines), "utf-8")
