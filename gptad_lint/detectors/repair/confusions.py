"""Words that writers take for each other. Each is right somewhere, so only its sentence can tell.

Commas part the groups, and "_" joins the words of a phrase.
"""

from itertools import permutations

from gptad_lint.detectors.repair import english

GRAMMAR = """a an, a as at, an and any, a the, an the, an can, is are, was were, has have had, do does, don't doesn't,
isn't aren't, hasn't haven't, wasn't weren't, be been being, be is, be are, am are, am is, be by, this these,
that those, its it's it, you your you're, their there they're, the their, the they them then, the that, the to, the he,
then than that, where were we're, whose who's, lets let's let, to too two, to do, to so, of off, of or on, of if,
is it in if, is as, is has, as has, in on at, in into, in of, of for, to for, to of, to from, to with, to on, to at,
to in, to into, in for, on for, for from, of from, of with, by with, by from, by of, about of, about for, as of, as to,
from than, as than, as like, since for, during while, from form, with which, with without within, no not now, not note,
on one, ones once, one once, or are our, our out, or nor, or and, will with, we will well, can can't, may many, may my,
much many, less fewer, few little, who which, which whose, what that which, other others another, ever even every,
who how, how what, also all, by my, us use, itself themselves, it they, it them, its their, i me, he him, she her,
his her, we us, there these, very too, so such, do does did done doing, have having, is being"""
# Each also stands for its regular forms, where both words have them.
ALIKE = """affect effect, loose lose, accept except expect, advice advise, extend extent, ensure insure assure,
complement compliment, principal principle, precede proceed, device devise, breath breathe, break brake, bear bare,
allude elude, allusion illusion, adapt adopt, access assess excess, addition edition, alter altar, aide aid,
base bass, board bored, boarder border, brake bake, buy by, cache cash, canvas canvass, capital capitol, cell sell,
cent sent scent, censor sensor, cereal serial, chord cord, cite site sight, coarse course, collage college,
command commend comment, compile comply, compose comprise, confirm conform, conscience conscious, contact contract,
context contest content, council counsel, cue queue, currant current, decent descent dissent, defer differ,
defuse diffuse, deprecate depreciate, desert dessert, discreet discrete, dual duel, elicit illicit, eminent imminent,
emulate immolate, envelop envelope, exit exist, expand expend, fair fare, faze phase, flair flare, flaw flow,
flour flower, forth fourth, foreword forward, hole whole, hoard horde, idle idol ideal, imply infer, incite insight,
instance instant, intend indent intent, lead led, leak leek, lean learn, lessen lesson, lie lay, loop loot,
mail male, main mane, maintain mountain, manger manager, manor manner, marital martial, meat meet, medal metal,
miner minor, mode mood, moral morale, naval navel, pain pane, pair pare pear, passed past, patience patients,
peace piece, peak peek pique, pedal peddle, personal personnel, perspective prospective, plain plane, pole poll,
pore pour, pray prey, precedence precedents, presence presents, prescribe proscribe, raise rise, rap wrap, real reel,
reign rein rain, right write rite, role roll, root route, sale sail, scene seen, scrap scrape, seam seem,
sever server serve, shear sheer, shone shown, sing sign, sink sync, sole soul, some sum, stake steak,
stationary stationery, steal steel, statue status statute, stair stare, strait straight, strip stripe, sting string,
suit suite, tail tale, team teem, tear tier, threat thread treat, threw through, throne thrown, tick trick,
tide tied, tire tier, toe tow, trail trial, tread thread, trough through, tun tune, unit unite, untied united,
vain vein, vary very, verses versus, vial vile, waist waste, wait weight, waive wave, wander wonder, ware wear where,
weak week, weary wary, wont won't, wring ring, yolk yoke, bellow below, chose choose,
though through thought thorough tough, weather whether, later latter, here hear, know now, new knew,
quiet quite quit, witch which, wit with, fist first, filed field, fro for, ore or, doe does dose, tow two,
thing think, feel fill, live leave, safe save, sole solve, loss lose lost, cant can't, allowed aloud,
already all_ready, altogether all_together, always all_ways, anyone any_one, anyway any_way, apart a_part,
awhile a_while, everyday every_day, everyone every_one, maybe may_be, sometime sometimes some_time, into in_to,
onto on_to, beside besides, casual causal, costumer customer, defiantly definitely, dairy diary, angel angle,
bases basis, conversation conversion, dependant dependent, farther further, formally formerly, latest last,
loosing losing, pubic public, posses possess, preform perform, rouge rogue, respectably respectively respectfully,
singe single, summery summary, theses these, weighs weights, whit with, wold would, specially especially,
actual current, amount number, successive successful, temporal temporary, economic economical, historic historical,
minimal minimum, maximal maximum, optimal optional, sensible sensitive, eventually possibly, learn teach,
borrow lend, say tell, make do, remember remind, notice note, schema scheme, identity identify, filer filter,
clint client, contain constrain, defied defined, exiting existing exciting, massage message, mange manage, nest next,
overdue overdo, pacific specific, pervious previous, planed planned, polices policies, protect project,
provide prove, quires queries, recourse resource, reminder remainder, resent recent, revere reverse, sate state,
scrip script, sett set, sown shown, spit split, stared started, staring starting, tack track, tanks thanks,
tent tend, thee the, tree three, truing trying, wast was, whiter whether, wile while, worse worst, there's there_are,
here's here_are, good well, bad badly, hard hardly, late lately, near nearly, high highly, most almost, every all,
each all, alone along, among between, lose miss"""
# A noun or an adjective, and then its verb, where no regular ending makes one of the other.
DERIVED = """response respond, analysis analyze, analysis analyse, success succeed, choice choose, proof prove,
config configure, belief believe, relief relieve, sale sell, speech speak, growth grow, emphasis emphasize,
summary summarize, recovery recover, delivery deliver, discovery discover, entry enter, inquiry inquire, expiry expire,
failure fail, closure close, exposure expose, removal remove, approval approve, arrival arrive, retrieval retrieve,
renewal renew, proposal propose, refusal refuse, usage use, storage store, knowledge know, decision decide,
description describe, subscription subscribe, definition define, solution solve, resolution resolve, permission permit,
submission submit, extension extend, conversion convert, comparison compare, explanation explain, maintenance maintain,
receipt receive, complaint complain, constraint constrain, weight weigh, threat threaten, strength strengthen,
length lengthen, width widen, depth deepen, height high, length long, width wide, depth deep, strength strong,
half halve, shelf shelve, life live, apology apologize, priority prioritize, diagnosis diagnose,
synthesis synthesize, pursuit pursue, behavior behave, behaviour behave, division divide, inclusion include,
exclusion exclude, expansion expand, reduction reduce, production produce, introduction introduce, application apply,
consumption consume, assumption assume, registration register, recognition recognize, repetition repeat, gift give,
product produce, service serve, pressure press, signature sign, departure depart, truth true, safety safe,
difficulty difficult, security secure, privacy private, accuracy accurate, necessity necessary, simplicity simple,
complexity complex, clarity clear, ease easy, health healthy, danger dangerous, care careful, use useful, help helpful,
success successful, power powerful, option optional, addition additional, origin original, intent intend,
function functional, detail detailed, death dead, pride proud, luck lucky, fame famous, beauty beautiful"""
ENDINGS = [
    pair.split("/")
    for pair in """ent/ence ant/ance ent/ency ate/ation ize/ization ise/isation ify/ification ure/uration ire/iration
    ute/ution ete/etion ct/ction pt/ption rt/rtion ss/ssion ll/llation rm/rmation nt/ntation /ment /ance /ence
    able/ability ible/ibility ive/ion al/ality ar/arity id/idity""".split()
]


def groups(table: str) -> list[list[str]]:
    return [[each.replace("_", " ") for each in group.split()] for group in table.split(",")]


def partners(grouped: list[list[str]]) -> dict[str, list[str]]:
    found: dict[str, dict[str, None]] = {}
    for group in grouped:
        for one, other in permutations(group, 2):
            found.setdefault(one, {})[other] = None
    return {word: list(others) for word, others in found.items()}


SMALL_WORDS, LOOKALIKES, KIN = (partners(groups(table)) for table in (GRAMMAR, ALIKE, DERIVED))


def alike(word: str) -> list[str]:
    """What the word may be a slip for. Some of these are no words."""
    found = list(LOOKALIKES.get(word, ()))
    for base in english.bases(word):
        if base != word and base in LOOKALIKES and base not in english.CLOSED:
            others = (other for other in LOOKALIKES[base] if other.isalpha() and other not in english.CLOSED)
            found += english.inflected_like(word, base, others)
    return list(dict.fromkeys(found))


def derived(word: str) -> list[str]:
    """The same word as another part of speech. Some of these are no words."""
    found = list(KIN.get(word, ()))
    for pair in ENDINGS:
        for old, new in (pair, pair[::-1]):
            if word.endswith(old) and len(stem := word.removesuffix(old)) + len(min(pair, key=len)) > 4:
                found.append(stem + new)
    for base in english.bases(word):  # "it responses" and "was successed"
        if base != word:
            found += english.inflected_like(word, base, KIN.get(base, ()))
    return list(dict.fromkeys(found))
