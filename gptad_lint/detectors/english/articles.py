"""Which of "a" and "an" a word takes."""

import re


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


def wrong_article(right: str) -> str:
    """The message."""
    return f'Use "{right}" before a {"vowel" if right.lower() == "an" else "consonant"} sound.'


def is_said_two_ways(word: str) -> bool:
    """Whether either article can be right: "a SQL query" or "an SQL query", "a FAQ" or "an FAQ", "a historic"."""
    capitals = re.match(r"[FHLMNRSX][A-Z]+", word)
    pronounceable = capitals and re.match(r"(?:.|S[CHKLMNPTW]|[FS][LR])[AEIOUY]", capitals[0])
    return bool(pronounceable or re.match(r"(?i)sql|histor|herb|x(?!ml)[a-z]|[\W_]", word))
