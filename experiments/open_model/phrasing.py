"""The words of the simulated reports. None of them belongs to a domain."""

import random
import re

# `(a|b)` is a choice. `[NAME]` is filled in by `describing.Describer`.
SENTENCES = {
    "cell": "[At] (the |)[measure] (was|is|stood at|came to|reached) [cell]|(The |)[measure] [at] (was|is) [cell]|[Row] (had|has|recorded|shows) [cell] [measure]|[Row] (had|has) a [measure] of [cell]",
    "top": "(The|Its) [highest] [measure][in] (was|is) [top]|[Measure][in] [peaked] at [top]|[Measure][in] (reached|hit|saw) a [peak] of [top]",
    "top at": "(The|Its) [highest] [measure][in] (was|is) [top](,|) [at holder]|[Measure][in] [peaked] at [top] [at holder]|[Measure][in] (reached|hit|saw) a [peak] of [top] [at holder]|[Measure][in] [peaked] [at holder], at [top]",
    "summit": "[Measure][in] [topped] at [own cell] [at own]|[Measure][in] (reached|hit|saw) a [summit] of [own cell] [at own]|(The|Its) [superlative] [measure][in] (was|is|was recorded) [at own], (at|with) [own cell]",
    "two rows": "[Row] (had|has|recorded) [cell] [measure](, while|, and|;) [other] (had|has|) [before]|[Measure] (was|is) [cell] [at] and [before] [at other]|(For|In|By) [measure], (they include|there is|we have) [row] with [cell] and [other] with [before]|[Other] and [row] (had|have) [before] and [cell] [measure](, respectively|)",
    "two columns": "[At](,|) [measure] (was|is) [cell](, with| and) [second] (of|at) [second cell]|[Row] (had|has) [cell] [measure] and [second cell] [second]",
    "crossed": "[Whose] (had|has|accounts for) [crossed] [which] (|[things])|There (were|are) [crossed] [which] [things] for [whose]|[crossed] [things] (for|of|from) [whose] (were|are) [which]",
    "holder": "[Holder] (had|has|recorded) the [highest] [measure][in](|, at [top]|, with [top])|[Measure][in] (was|is) [highest] [at holder]|[Measure][in] [peaked] [at holder]",
    "extreme": "[Own] (had|has|recorded) the [superlative] [measure][in](|, at [top])|[Measure][in] (was|is) [superlative] [at own]",
    "range": "[Measure][in] (ranged|ranges|varied|went) from [min] to [max]|[Measure][in] (varied|fluctuated|ranged|stayed) between [min] and [max]|[Measure][in] had a (high|maximum) of [max] and a (low|minimum) of [min]",
    "range at": "[Measure][in] (ranged|ranges|varied) from [min] [at least] to [max] [at most]|[Measure][in] had a (high|maximum) of [max] [at most] and a (low|minimum) of [min] [at least]",
    "season": "[Measure] [peaked] [in season](|, at [top])|[Measure] (reached|hit|saw) a [peak] of [top] [in season]|[Measure] (was|is) [superlative] [in own season]|[Measure] [topped] at [own cell] [in own season]",
    "seasons": "[Measure] [moved] (from|between) [one season] (to|and) [next season]|There was a [move] in [measure] from [one season] to [next season]",
    "among": "[Whose] (had|has|saw|includes) [present](| and [also present])|There (was|is) [present] [for whose]|[For whose], there (was|is) [present](| and [also present])",
    "labelled": "[Row] (was|is|had|has) [its label](|, with [cell] [measure])|[At], [measure] (was|is) [cell], with [its label]",
    "span": "(Over|Across|During|In) (the|these|the last|the past|the next) [span], [measure] (averaged|had a mean of) [mean]|The (data|log|record|report|period) (covers|spans|runs for|lasts) [span]|(Over|Across|During) (the|the last|the coming) [span], [measure] (varied|was steady at times|had ups and downs)|[Measure] [peaked] at [top] (over|during|within) (the|these|the whole) [span]",
    "sum": "(The total|Total|Combined|Overall) [measure][in] (was|is|came to) [sum]|[Measure][in] (totalled|added up to|sums to) [sum]|There (were|are) [sum] [measure][in] (in total|in all|altogether)",
    "mean": "The (average|mean) [measure][in] (was|is) [mean]|[Measure][in] (averaged|averages|hovered around) [mean]|On average, [measure][in] (was|is) [mean]",
    "median": "The median [measure][in] (was|is) [median]|[Measure][in] had a median of [median]",
    "count": "There (are|were) [count] [things][in](| in total)|The (data|table|list|result) (has|shows|lists|contains) [count] [things][in]|[count] [things] (are listed|were found|were returned)[in]",
    "above": "[above] [things][in] (had|have) [measure] (above|over|of more than) [bound]|[Measure][in] (was|is) (above|over) [bound] [above] times",
    "compare": "[Row] (had|has) (a |)[higher] [measure] than [other]|[Measure] (was|is) [higher] [at] than [at other]|[Measure] [at] (was|is) [gap] [higher] than [at other]",
    "change": "[Measure] [rose] from [before] [at other] to [cell] [at]|[Measure] [rose] (by |)[growth] (from|between) [other] (to|and) [row]|[At] [measure] [rose] to [cell](|, from [before] [at other])|There was a [rise] in [measure] from [other] to [row]",
    "trend": "[Measure][in] [trend](| over the period| overall| over time)|(Overall, t|T)here (is|was) a [trend noun] in [measure][in]|[Measure] (started|began) at [first] and (ended|finished) at [last]|The (data|series|record) (runs|covers the time) from [start] to [end]",
    "again": "[Row] (is listed|comes next|stands out). (It|They) (had|has|recorded) [cell] [measure]|[Row] (is listed|comes next|stands out). (Its|Their) [measure] (was|is) [cell]|\n\n## [Row]\n\n[Measure] (was|is) [cell]",
    "every": "[Every] [things][in] (had|have) [measure] (above|over) [bound]",
    "portion": "[Portion] [things] (are|were|have|had|) [label]",
    "both": "[Grew] [things] (grew|rose|increased|went up|improved)(|| from [earlier] to [measure])|[Shrank] [things] (fell|declined|shrank|went down)(|| from [earlier] to [measure])|(The figure|[Measure]|It) (grew|rose|increased|was up) (in|for|across) [grew] [things]|(The figure|[Measure]|It) (fell|dropped|decreased|was down) (in|for|across) [shrank] [things]",
    "share": "[Row] (made up|accounts for|had) [share] of (the total |all |)[measure]",
    "rank": "[Row] (ranks|came|is) [rank] (in|by|for) [measure]|[Row] (had|has) the [rank] (highest|largest) [measure]",
    "period": "[Period], [row] (was|came to|stood at|had) [amount]|[Row] (was|came to|totalled|recorded) [amount] [period]",
    "titled": "[Period], [row] (had|recorded|reported) [subject] of [amount]|[Subject] [at] (was|were|came to) [amount] [period]",
}
TOPS = {
    "highest": [
        ("highest", "lowest"),
        ("largest", "smallest"),
        ("greatest", "least"),
        ("maximum", "minimum"),
    ],
    "peaked": [
        ("peaked", "bottomed out"),
        ("topped out", "dipped lowest"),
        ("was highest", "was lowest"),
    ],
    "peak": [("peak", "low"), ("high", "low"), ("maximum", "minimum"), ("peak", "trough")],
    "higher": [
        ("higher", "lower"),
        ("more", "less"),
        ("greater", "smaller"),
        ("larger", "smaller"),
    ],
    "rose": [
        ("rose", "fell"),
        ("increased", "decreased"),
        ("grew", "declined"),
        ("climbed", "dropped"),
        ("went up", "went down"),
    ],
    "rise": [("rise", "fall"), ("increase", "decrease"), ("jump", "drop"), ("gain", "decline")],
}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()
MONTHS = (
    "January February March April May June July August September October November December".split()
)
CARDINALS = dict(enumerate("two three four five six seven eight nine ten".split(), 2))
UNITS = {"hours": 1 / 24, "days": 1, "weeks": 7, "months": 30.4, "years": 365.25}
_CHOICE = re.compile(r"\(([^()]*)\)")
_TOP_CHOICE = re.compile(r"\|(?![^()]*\))")


def chosen(patterns: str, rng: random.Random) -> str:
    """One of the patterns, with each of its choices made."""
    pattern = rng.choice(_TOP_CHOICE.split(patterns))
    return _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), pattern)


def mark(words: str, query: str, false: str | None) -> str:
    return f"{{{words} @ {query}{f' ~ {false}' if false and false != words else ''}}}"
