"""English grammar as data: function words, inflection and articles."""

import re
from collections.abc import Callable, Iterable, Iterator

Phrase = tuple[str, ...]  # units, in lower case
# Words that get dropped, and that get left behind by an edit.
SMALL = """the a an to be is are it of in as for with by on at from that you we they have has been do does and or than
will can not if this was there which into about up out us one them its their your how when being were i""".split()

CLOSED = frozenset(
    """a an the and or but if as at by for from in into of on to with is are was were be been being has have had it its
    this these that those he she we you they them us i my our your their not no so than then there what which who
    can will may do does up out off also all any""".split()
)

MODALS = frozenset("can will should must may might could would cannot don't doesn't didn't won't can't".split())
PREPOSITIONS = frozenset("about as at by for from in into of on than to with".split())
NEVER_TOGETHER = [  # or hardly ever
    frozenset(kind.split())
    for kind in "the a an your its their our my, is are was were, can will should must may might would could".split(",")
]

# Next to one of these, a strange word is likely the name of something.
BEFORE_A_NAME = frozenset(
    """called named aka word term name keyword string fix fixed fixes correct corrected rename renamed replace replaced
    changed typed typing wrote says said reads""".split()
)
KINDS_OF_NAME = frozenset(
    """alias argument attribute binary branch call class column command constant crate daemon directive directory field
    flag folder function gem header key keyword label library macro method module option package param parameter plugin
    program property repo script service setting syscall system table tag tool utility variable""".split()
)

IRREGULAR_VERBS = """
    arise arose arisen, bear bore borne, beat beat beaten, become became, begin began begun, bend bent, bet bet,
    bid bid, bind bound, bite bit bitten, bleed bled, blow blew blown, break broke broken, bring brought,
    broadcast broadcast, build built, burst burst, buy bought, cast cast, catch caught, choose chose chosen, come came,
    cost cost, creep crept, cut cut, deal dealt, dig dug, do did done, draw drew drawn, drink drank drunk,
    drive drove driven, eat ate eaten, fall fell fallen, feed fed, feel felt, fight fought, find found,
    fly flew flown, forbid forbade forbidden, forget forgot forgotten, forgive forgave forgiven, freeze froze frozen,
    get got gotten, give gave given, go went gone, grow grew grown, hang hung, hear heard, hide hid hidden, hit hit,
    hold held, hurt hurt, keep kept, know knew known, lay laid, lead led, leave left, lend lent, let let, lose lost,
    make made, mean meant, meet met, mislead misled, mistake mistook mistaken, misunderstand misunderstood,
    offset offset, overcome overcame, overlay overlaid, override overrode overridden, overrun overran,
    overwrite overwrote overwritten, pay paid, put put, read read, rebind rebound, rebuild rebuilt, redo redid redone,
    redraw redrew redrawn, reread reread, rerun reran, resend resent, reset reset, rethrow rethrew rethrown,
    rewind rewound, rewrite rewrote rewritten, ride rode ridden, ring rang rung, rise rose risen, run ran, say said,
    see saw seen, seek sought, sell sold, send sent, set set, shake shook shaken, shoot shot, show showed shown,
    shrink shrank shrunk, shut shut, sing sang sung, sink sank sunk, sit sat, sleep slept, slide slid,
    speak spoke spoken, spend spent, spin spun, split split, spread spread, stand stood, steal stole stolen,
    stick stuck, strike struck, sweep swept, swim swam swum, swing swung, take took taken, teach taught,
    tear tore torn, tell told, think thought, throw threw thrown, unbind unbound, undergo underwent undergone,
    understand understood, undo undid undone, unset unset, unwind unwound, uphold upheld, upset upset,
    wake woke woken, wear wore worn, win won, withdraw withdrew withdrawn, withhold withheld, write wrote written"""
PASTS = {base: pasts for base, *pasts in map(str.split, IRREGULAR_VERBS.split(","))}
IRREGULAR_NOUNS = """analysis analyses, axis axes, basis bases, child children, criterion criteria, foot feet,
half halves, hypothesis hypotheses, index indices, leaf leaves, life lives, man men,
matrix matrices, parenthesis parentheses, person people, phenomenon phenomena, vertex vertices, woman women"""
PLURALS = dict(map(str.split, IRREGULAR_NOUNS.split(",")))
BASES = {past: base for base, pasts in PASTS.items() for past in pasts if past != base}
BASES |= {many: one for one, many in PLURALS.items()}
FORMS = ("base", "s", "ed", "ing", "adverb", "adjective", "possessive")


def inflect(base: str) -> Iterator[tuple[str, str]]:
    """Each spelling that a form of `base` might have, with the form's name."""
    yield base, "base"
    stem = base[:-1] + "i" if re.search("[^aeiou]y$", base) else base
    yield (
        PLURALS.get(base) or (stem + "es" if stem != base or re.search("(s|x|z|ch|sh|[gd]o)$", base) else base + "s"),
        "s",
    )
    doubled = [base + base[-1]] if re.search("(qu|[^aeiou])[aeiou][^aeiouwxy]$", base) else []
    for past in PASTS.get(base) or [root + "ed" for root in (stem.removesuffix("e"), *doubled)]:
        yield past, "ed"
    short_and_doubled = doubled and len(re.findall("[aeiouy]+", base)) == 1
    for root in doubled if short_and_doubled else (re.sub("(?<!e)e$", "", base), *doubled):
        yield root + "ing", "ing"


def bases(word: str) -> Iterator[str]:
    yield word
    if word in BASES:
        yield BASES[word]
    for ending in ("s", "es", "ed", "ing"):
        if word.endswith(ending) and len(root := word.removesuffix(ending)) > 1:
            for base in (root, root + "e", root[:-1], root[:-1] + "y"):
                if any(form == word for form, _ in inflect(base)):
                    yield base


def inflected_like(word: str, base: str, others: Iterable[str]) -> list[str]:
    """Each of `others`, in the form that `word` is of `base`."""
    names = {name for form, name in inflect(base) if form == word}
    return [form for other in others for form, name in inflect(other) if name in names]


def other_forms(word: str, is_word: Callable[[str], bool]) -> dict[str, str]:
    """The word's other forms, each with its name in `FORMS`."""
    if word in CLOSED or len(word) < 2:
        return {}
    if word.endswith("'s"):
        return {form: name for form, name in inflect(word[:-2]) if name in ("base", "s") and is_word(form)}
    found: dict[str, str] = {}
    for base in bases(word):
        if is_word(base) and len(base) > 1 and (base not in CLOSED or base in PASTS):
            for form, name in inflect(base):
                if is_word(form):
                    found.setdefault(form, name)
                if form == word and name in ("base", "s"):
                    found.setdefault(f"{base}'s", "possessive")
    if word.endswith("ly"):
        related = [(form, "adjective") for form in (word[:-2], word[:-3] + "y", word[:-1] + "e", word[:-4])]
    else:
        related = [(form, "adverb") for form in (word + "ly", word[:-1] + "ily", word[:-1] + "y", word + "ally")]
    for form, name in related:
        adjective, adverb = sorted((word, form), key=lambda each: each.endswith("ly"))
        regular = re.sub("ic$", "ical", re.sub("(?<=[^aeiou])le$", "", re.sub("y$", "i", adjective))) + "ly"
        if adverb in (regular, adjective + "ly") and len(adjective) > 3 and is_word(form):
            found.setdefault(form, name)
    found.pop(word, None)
    return found


BRITISH = [
    (re.compile(pattern), american)
    for pattern, american in (
        (r"(?<=\w{3})([iy])s(?=(e|ed|es|ing|er|ers|able|ation|ations|ational)$)", r"\1z"),
        (r"(?<=\w{3})our(?=(s|ed|ing|al|able|ably|ite|ites|hood|hoods|less|ful|ize\w*)?$)", "or"),
    )
]
VARIANT_LETTERS = re.compile(r"(?<=l)l|(?<=\w\w)(?:[ao](?=e)|(?<=og)ue|(?<=amm)e|(?<=ward)s$|e(?=ment|able))")


def americanise(word: str) -> str:
    for pattern, american in BRITISH:
        word = pattern.sub(american, word)
    return word


def look_like_variants(one: str, other: str) -> bool:
    """Whether two words differ only as regional spellings do."""

    def skeleton(word: str) -> str:
        word = VARIANT_LETTERS.sub("", americanise(word)).replace("mm", "m")
        word = re.sub(r"(?<=[tb])re(?=s?$)", "er", re.sub(r"(?<=en)c(?=es?$|ed$)|(?<=acti)c", "s", word))
        return re.sub(r"(?<=(?:arn|urn|pel|oil))t$", "ed", word).replace("artef", "artif").replace("grey", "gray")

    return min(len(one), len(other)) > 3 and skeleton(one) == skeleton(other)


def article_for(word: str) -> str | None:
    """The indefinite article, where the spelling leaves no doubt of the first sound."""
    if word.isupper() or not word[:2].isalpha():
        return None
    word = word.lower()
    if re.match(r"hour|honest|hono|heir", word):
        return "an"
    if re.match(r"uname$|euler|euid|oner|us[br]|u[dt][fp]", word):
        return None
    if re.match(r"u[rst][aeiou]|un(?:i[qotfvcx]|ary|anim)|ubiq|uk|eu|ewe|once|one", word):
        return "a"
    if re.match(r"[aeio]|un[^i]|u[^aeiou][^aeiou]", word):
        return "an"
    if re.match(r"[bcdgjkpqtvwyz]|[flmnrs][aeiouy]|h[aeou]|s[chklmnpt][aeiouyr]|f[lr]", word):
        return "a"
    return None


def is_said_two_ways(word: str) -> bool:
    """Whether either article can be right: "a SQL query" or "an SQL query", "a FAQ" or "an FAQ", "a historic"."""
    capitals = re.match(r"[FHLMNRSX][A-Z]+", word)
    pronounceable = capitals and re.match(r"(?:.|S[CHKLMNPTW]|[FS][LR])[AEIOUY]", capitals[0])
    return bool(pronounceable or re.match(r"(?i)sql|histor|herb|x(?!ml)[a-z]|[\W_]", word))


PREFIX = re.compile(r"un|re|de|pre|non|sub|multi|auto|mis|over|under|inter|co|meta|post|super|micro|hyper|bi|semi|anti")
SUFFIX = re.compile(r"(able|ability|ness|ers?|ors?|less|ful|ish|ly|ize[sd]?|ization|ify|ified|wise|ing|ed|s|y|like)$")


def derivations(word: str, is_word: Callable[[str], bool]) -> list[bool]:
    """Whether the word could be a coinage: by a prefix, by a suffix, or of two words."""
    prefix, suffix = PREFIX.match(word), SUFFIX.search(word)
    stems = [word[: suffix.start()] + ending for ending in ("", "e")] if suffix else []
    return [
        bool(prefix and is_word(word[prefix.end() :])),
        any(len(stem) > 2 and is_word(stem) for stem in stems),
        any(is_word(word[:at]) and is_word(word[at:]) for at in range(3, len(word) - 2)),
    ]


EITHER_NUMBER = re.compile(
    r"(?i:\w*ware|\w*data|\w*media|series|species|means|staff|team|crew|personnel|none)|[A-Z]\w*[A-Z]\w*s"
)
BEFORE_VERB = re.compile(r"\w+ly|also|often|always|never|still|then|now|which|that|\W+")
AGREEMENT = frozenset("is are was were has have do does don't doesn't this these that those".split())


def takes_either_number(words_before: list[str]) -> bool:
    """Whether a verb after these words may be singular or plural: "the data are", "middleware run", "DevTools is"."""
    subject = next((word for word in reversed(words_before) if not BEFORE_VERB.fullmatch(word)), "")
    return bool(EITHER_NUMBER.fullmatch(subject))


def coined_from(word: str, is_word: Callable[[str], bool]) -> str:
    """The stem of a well-formed coinage such as "stemmer" or "slugification", if this is one."""
    match = re.fullmatch(r"(\w{4,}?)(ers?|able|ification|ness)", word)
    stems = [match[1], re.sub(r"(.)\1$", r"\1", match[1])] if match else []
    return next((stem for stem in stems if len(stem) > 3 and is_word(stem)), "")
