"""English words that tell what is claimed of the data, by class. None belongs to a domain."""

from enum import IntEnum


class Cue(IntEnum):
    """A class of words with one effect on a claim."""

    (GREATEST, LEAST, HIGH, LOW, MEAN, SUM, COUNT, FIRST, LAST, RANGE, REACH, STAY, RANK) = range(
        13
    )
    (MORE, LESS, RISE, FALL, EQUAL, BEATS, LOSES, DIFFERENCE, SHARE, TIMES) = range(13, 23)
    (NOT, ONLY, ALL, MOSTLY, SOME, OTHER, EACH, SAME_ORDER, MAYBE) = range(23, 32)
    (THAN, FROM, TO, BY, OF, AT, BEFORE, AFTER, AND, BUT, WITH, BE, THE, PRESENT) = range(32, 46)


_WORDS = {
    Cue.GREATEST: "highest greatest largest biggest most maximum max peak peaked peaks peaking top "
    "best longest strongest heaviest fastest tallest busiest warmest hottest richest deepest "
    "widest record highs",
    Cue.LEAST: "lowest least smallest fewest minimum min bottom bottomed bottoming trough worst "
    "shortest weakest lightest slowest cheapest quietest coldest coolest calmest poorest lows",
    Cue.HIGH: "high up spike spiked spiking",
    Cue.LOW: "low down",
    Cue.MEAN: "average averaged averages averaging mean typical typically hover hovers hovered "
    "hovering",
    Cue.SUM: "total totals totalled totaled totalling totaling combined together altogether sum "
    "overall cumulative aggregate",
    Cue.COUNT: "number count there occasions",
    Cue.FIRST: "first earliest initial initially start starts started starting begin begins began "
    "beginning opening opened opener",
    Cue.LAST: "last latest final finally end ends ended ending current currently recent closing",
    Cue.RANGE: "range ranges ranged ranging vary varies varied varying fluctuate fluctuates "
    "fluctuated fluctuating between span spans spanning",
    Cue.REACH: "reach reaches reached reaching hit hits hitting touched",
    Cue.STAY: "stay stays stayed staying remain remains remained remaining throughout "
    "consistently stable steady constant",
    Cue.RANK: "rank ranks ranked ranking place placed position",
    Cue.MORE: "more higher greater larger bigger longer stronger heavier faster taller warmer "
    "exceed exceeds exceeded exceeding surpassed surpasses outpaced outperformed ahead",
    Cue.LESS: "less fewer lower smaller shorter weaker lighter slower cheaper colder cooler behind "
    "trailed trails",
    Cue.RISE: "rise rises rose risen rising increase increases increased increasing grow grows "
    "grew grown growing growth climb climbs climbed climbing upward surge surged jumped gained "
    "improved",
    Cue.FALL: "fall falls fell fallen falling decrease decreases decreased decreasing decline "
    "declines declined declining drop drops dropped dropping dip dips dipped dipping downward "
    "shrank reduced reduction plunged",
    Cue.EQUAL: "same equal equally identical tie tied draw drew level unchanged",
    Cue.BEATS: "beat beats beating defeated defeats defeating win wins won winning victory "
    "victorious",
    Cue.LOSES: "lose loses lost losing loss",
    Cue.DIFFERENCE: "difference gap margin change changed points",
    Cue.SHARE: "share proportion percentage accounted accounts account accounting represented "
    "represents representing constituted comprised",
    Cue.TIMES: "times twice double doubled triple tripled ratio fold",
    Cue.NOT: "no not never none neither nor without lack lacks lacked lacking n't cannot absence "
    "absent unavailable prohibited forbidden banned",
    Cue.ONLY: "only sole lone solely",
    Cue.ALL: "all every always entire whole both",
    Cue.MOSTLY: "mostly mainly predominantly generally usually majority largely primarily",
    Cue.SOME: "some occasional occasionally several few sometimes including include includes "
    "particularly especially",
    Cue.OTHER: "other another additional further next previous prior second third remainder rest",
    Cue.EACH: "each per apiece",
    Cue.SAME_ORDER: "respectively",
    Cue.MAYBE: "if would could might may target estimated excluding",
    Cue.THAN: "than compared versus vs against relative over",
    Cue.FROM: "from since",
    Cue.TO: "to until through till",
    Cue.BY: "by",
    Cue.OF: "of among",
    Cue.AT: "at in on during for",
    Cue.BEFORE: "before earlier",
    Cue.AFTER: "after later following followed then",
    Cue.AND: "and or",
    Cue.BUT: "but while whereas although though however despite yet except instead",
    Cue.WITH: "with which who where when",
    Cue.BE: "be is are was were been being has have had",
    Cue.THE: "the a an its their",
    Cue.PRESENT: "allowed permitted available included provided supported enabled welcome",
}

CUES = {word: cue for cue, words in _WORDS.items() for word in words.split()}

SIGNS = {Cue.MORE: 1, Cue.RISE: 1, Cue.BEATS: 1, Cue.EQUAL: 0}
SIGNS |= {Cue.LESS: -1, Cue.FALL: -1, Cue.LOSES: -1}
"""The classes that claim the sign of a difference."""

OPPOSITES = {Cue.MORE: Cue.LESS, Cue.RISE: Cue.FALL, Cue.BEATS: Cue.LOSES, Cue.GREATEST: Cue.LEAST}
OPPOSITES |= {second: first for first, second in OPPOSITES.items()}


def words_of(cue: Cue) -> list[str]:
    """A class's words, the plainest first."""
    return _WORDS[cue].split()
