"""Slips of the hand and of the ear."""

import re
from random import Random

KEYBOARD = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
SOUNDS = [
    pair.split() for pair in "ance ence,ant ent,able ible,ie ei,c s,er or,er ar,ly ally,tion sion,ph f,y i".split(",")
]


def typo(word: str, random: Random) -> str:
    at = random.randrange(random.random() < 0.9, len(word))
    head, letter, tail = word[:at], word[at], word[at + 1 :]
    row = next((row for row in KEYBOARD if letter in row), "e")
    beside = random.choice(row[max(0, row.find(letter) - 1) : row.find(letter) + 2] or "e")
    vowel = random.choice("aeiou")
    one, other = random.sample(random.choice(SOUNDS), 2)
    options = {
        head + tail: 35,
        head + tail[:1] + letter + tail[1:]: 16,
        head + letter * 2 + tail: 8,
        head + letter + random.choice([beside, vowel, random.choice(word)]) + tail: 14,
        head + (vowel if letter in "aeiou" else beside) + tail: 14,
        head + tail[1:]: 3,
        re.sub(r"(.)\1", r"\1", word, count=1): 25,
        word.replace(one, other, 1): 25,
        word + "e": 0.1,
    }
    chosen = {each: weight for each, weight in options.items() if each != word and re.fullmatch(r"\w+('\w+)?", each)}
    return random.choices(list(chosen), list(chosen.values()))[0]
