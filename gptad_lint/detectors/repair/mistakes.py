"""Words and phrases that are hardly ever right, each with what is meant."""

from functools import cache

from gptad_lint.detectors.repair import english

MANGLED = """case and point>case in point, all intensive purposes>all intents and purposes, by in large>by and large,
one in the same>one and the same, first come first serve>first come first served, per say>per se,
sneak peak>sneak peek, free reign>free rein, baited breath>bated breath, deep seeded>deep seated,
mute point>moot point, due diligent>due diligence, do diligence>due diligence, bare in mind>bear in mind,
bare with>bear with, piece of mind>peace of mind, wet your appetite>whet your appetite, tow the line>toe the line,
make due>make do, without further adieu>without further ado, nip it in the butt>nip it in the bud,
in the mist of>in the midst of, for all intent and purposes>for all intents and purposes, vise versa>vice versa,
visa versa>vice versa, vice verse>vice versa, ad nauseum>ad nauseam, on route to>en route to, on mass>en masse,
de factor>de facto, add hoc>ad hoc, ex cetera>et cetera, trail and error>trial and error,
trial by error>trial and error, rule of thump>rule of thumb, rules of thumbs>rules of thumb,
rule of thumbs>rule of thumb, from the scratch>from scratch, from scratches>from scratch, out of box>out of the box,
under the hoods>under the hood, under hood>under the hood, behind the scene>behind the scenes,
behind scenes>behind the scenes, on the flight>on the fly, on fly>on the fly, in the other hand>on the other hand,
on other hand>on the other hand, in the other words>in other words, with other words>in other words,
in another words>in other words, in other word>in other words, in nutshell>in a nutshell,
as matter of fact>as a matter of fact, in the same time>at the same time, in the mean time>in the meantime,
in meantime>in the meantime, in the meanwhile>in the meantime, in regards to>in regard to,
with regards of>with regard to, in term of>in terms of, in despite of>in spite of, despite of>despite,
regardless to>regardless of, irregardless>regardless, according with>according to, accordingly to>according to,
in accordance to>in accordance with, on behave of>on behalf of, in behalf of>on behalf of, in lieu to>in lieu of,
in addition of>in addition to, as oppose to>as opposed to, as apposed to>as opposed to, as suppose to>as opposed to,
is suppose to>is supposed to, are suppose to>are supposed to, was suppose to>was supposed to,
not suppose to>not supposed to, could of>could have, should of>should have, would of>would have,
must of been>must have been, might of been>might have been, may of been>may have been, worse case>worst case,
worse comes to worse>worst comes to worst, by enlarge>by and large, last but not lease>last but not least,
last but not the least>last but not least, first of al>first of all, firstly of all>first of all, at lease>at least,
of coarse>of course, off course you>of course you, more then>more than, less then>less than, rather then>rather than,
other then>other than, side affect>side effect, side affects>side effects, take affect>take effect,
takes affect>takes effect, took affect>took effect, taking affect>taking effect, taken affect>taken effect,
no affect>no effect, an affect>an effect, in affect>in effect, into affect>into effect, the affect of>the effect of,
same affect>same effect, take in account>take into account, takes in account>takes into account,
taken in account>taken into account, take into the account>take into account, keep in the mind>keep in mind,
keep in minds>keep in mind, pay attention on>pay attention to, take a look on>take a look at,
have a look on>have a look at, take advantages of>take advantage of, takes advantages of>takes advantage of,
take care about>take care of, takes care about>takes care of, keep a track of>keep track of,
keep tracks of>keep track of, get rid off>get rid of, instead off>instead of, as follow>as follows,
as followed>as follows, as well than>as well as, as soon than>as soon as, each others>each other,
one anothers>one another, in details>in detail, in advanced>in advance, on purposes>on purpose,
by defaults>by default, per default>by default, for examples>for example, for instances>for instance,
in generally>in general, in particularly>in particular, in facts>in fact, at the first glance>at first glance,
in first place>in the first place, step by steps>step by step, up to day>up to date, state of art>state of the art,
once and a while>once in a while, once in awhile>once in a while, for awhile>for a while, now a days>nowadays,
nowaday>nowadays, a lots of>a lot of, alot>a lot, allot of>a lot of, lot's of>lots of, aswell>as well,
atleast>at least, incase>in case, infront>in front, inorder>in order, eachother>each other, everytime>every time,
noone>no one, nevermind>never mind, inspite>in spite, infact>in fact, upto>up to, ofcourse>of course,
thankyou>thank you, in tact>intact, in stead>instead, with out>without, through out>throughout, where as>whereas,
further more>furthermore, never the less>nevertheless, none the less>nonetheless, all though>although,
there fore>therefore, other wise>otherwise, be cause>because, how ever>however, it self>itself, your self>yourself,
them selves>themselves, our selves>ourselves, my self>myself, theirselves>themselves, before hand>beforehand,
mean while>meanwhile, straight forward>straightforward, peaked my interest>piqued my interest,
wreck havoc>wreak havoc, slight of hand>sleight of hand, escape goat>scapegoat, pre madonna>prima donna,
statue of limitations>statute of limitations, right of passage>rite of passage, beckon call>beck and call,
chock it up>chalk it up, pour over the>pore over the, with a grain of sand>with a grain of salt,
on tender hooks>on tenterhooks, in the throws of>in the throes of, hand and hand>hand in hand,
tongue and cheek>tongue in cheek, neck in neck>neck and neck, spur of moment>spur of the moment,
safe guard>safeguard, bare fruit>bear fruit, bear minimum>bare minimum, bear metal>bare metal, bear bones>bare bones,
fowl play>foul play, run a foul>run afoul, a whole nother>a whole other, all of the sudden>all of a sudden,
for sake of>for the sake of, for the shake of>for the sake of, to some extend>to some extent,
to a certain extend>to a certain extent, principal of least>principle of least, in principal>in principle,
as a pose to>as opposed to, do to the fact>due to the fact, weather or not>whether or not, wether>whether,
look forward to hear>look forward to hearing, looking forward to hear>looking forward to hearing,
looking forward for>looking forward to, worser>worse, gooder>better, badder>worse, goodest>best, criterias>criteria,
phenomenons>phenomena, datas>data, childrens>children, mens>men, womens>women, feets>feet, indiceses>indices,
analysises>analyses, parenthesises>parentheses, serieses>series, followings>following, belows>below, aboves>above,
anothers>others, everythings>everything, your's>yours, their's>theirs, our's>ours, her's>hers"""
UNCOUNTED = """information software hardware firmware malware spyware freeware equipment advice feedback knowledge
research evidence furniture luggage baggage homework housework progress traffic documentation guidance assistance
training stuff jargon punctuation maintenance legislation machinery scenery garbage rubbish music money weather
safety privacy bandwidth throughput uptime metadata telemetry tooling logging caching plumbing scaffolding boilerplate
syntax whitespace storage patience courage happiness wisdom fun luck news mail spam pollution transportation
accommodation vocabulary grammar access support help work code content
functionality infrastructure memory overhead""".split()
NEVER_PLURAL = UNCOUNTED[: UNCOUNTED.index("fun")]
HAS_A_PLURAL_OR_A_VERB = frozenset(
    "researches evidences progresses traffics stuffs weathers bandwidths syntaxes trainings".split()
)
DEGREES = {  # these need no help to compare
    "more": "better worse easier simpler quicker safer clearer cleaner cheaper stricter smarter",
    "most": "best worst easiest simplest fastest quickest safest clearest cleanest cheapest largest biggest smallest",
}
BEFORE_PARTICIPLE = "has have had having been be".split()
ALSO_RIGHT = frozenset("bore beat bit got rose saw spoke showed".split())  # as a noun, or as the participle
BEFORE_BARE_VERB = "let lets letting suggest suggests".split()
# Verbs with both pasts, and those whose regular past is another verb's.
ALSO_REGULAR = frozenset(
    "hang show bet bid broadcast cost see sing ring bear wake sit bite leave lead win feed fly wear".split()
)


def regular_pasts(base: str) -> list[str]:
    return [base.removesuffix("e") + "ed", base + base[-1] + "ed"][: 2 - base.endswith("e")]


@cache
def table() -> dict[english.Phrase, list[english.Phrase]]:
    pairs = [entry.split(">") for entry in MANGLED.split(",")]
    plurals = ([form, noun] for noun in NEVER_PLURAL for form, name in english.inflect(noun) if name == "s")
    pairs += (pair for pair in plurals if pair[0] not in HAS_A_PLURAL_OR_A_VERB)
    for base, pasts in english.PASTS.items():
        wrong = [] if base in ALSO_REGULAR else regular_pasts(base)
        wrong += [
            past + "ed" for past in pasts if past.endswith(("en", "wn", "ght", "ilt", "ent")) and past != "resent"
        ]
        pairs += ([form, past] for form in wrong for past in pasts if form not in pasts)
    pairs += ([f"{more} {form}", form] for more, forms in DEGREES.items() for form in forms.split())
    for past, participle in (
        pasts for pasts in english.PASTS.values() if len(pasts) == 2 and pasts[0] not in ALSO_RIGHT
    ):
        pairs += ([f"{verb} {past}", f"{verb} {participle}"] for verb in BEFORE_PARTICIPLE if past != participle)
    pairs += ([f"{verb} {whom} to", f"{verb} {whom}"] for verb in BEFORE_BARE_VERB for whom in ("you", "us", "them"))
    pairs += ([one + "s", many] for one, many in english.PLURALS.items() if one in ("child", "criterion", "woman"))
    found: dict[english.Phrase, list[english.Phrase]] = {}
    for wrong_words, right_words in pairs:
        found.setdefault(tuple(wrong_words.split()), []).append(tuple(right_words.split()))
    return found


@cache
def by_first_word() -> dict[str, list[tuple[english.Phrase, english.Phrase]]]:
    found: dict[str, list[tuple[english.Phrase, english.Phrase]]] = {}
    for wrong, rights in table().items():
        found.setdefault(wrong[0], []).extend((wrong, right) for right in rights)
    return found
