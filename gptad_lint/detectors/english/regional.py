"""British and American spellings."""

import re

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
