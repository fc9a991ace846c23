"""Clip a correct sentence as a comment might put it, so that the tagger learns what terse text may leave out."""

from random import Random

from gptad_lint.detectors.english.words import ARTICLES

# Each way of clipping is about as likely as not, so that the tagger sees every mix of them.
ARTICLE_KEPT, SUBJECT_DROPPED, LOWER_CASE_START, FULL_STOP_DROPPED = 0.6, 0.5, 0.3, 0.5
SUBJECTS = ("This", "It", "We", "You")
DROPPED_WITH_A_SUBJECT = ("is", "are", "can", "method", "function")


def clipped(text: str, random: Random) -> str:
    kept = [word for word in text.split(" ") if word.lower() not in ARTICLES or random.random() < ARTICLE_KEPT]
    if len(kept) > 3 and kept[0] in SUBJECTS and random.random() < SUBJECT_DROPPED:
        kept = kept[2:] if kept[1] in DROPPED_WITH_A_SUBJECT else kept[1:]
    text = " ".join(kept) or text
    first = text[0].lower() if text[1:2].islower() and random.random() < LOWER_CASE_START else text[0].upper()
    text = first + text[1:]
    return text.removesuffix(".") if len(text) > 1 and random.random() < FULL_STOP_DROPPED else text
