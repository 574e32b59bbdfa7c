"""Simulated time series, with texts on their extremes, periods and trends."""

import random
from datetime import datetime, timedelta
from statistics import fmean
from typing import Any

from layout import PERCENT, Simulated, shaped
from topics import (
    CATEGORIES,
    MEASURES,
    Measure,
    place,
)
from wording import Writer, mark

_PARTS_OF_DAY = {6: "morning", 9: "morning", 15: "afternoon", 18: "evening", 21: "night"}


def series(w: Writer) -> Simulated:
    """Measures over time, by the hour, day, week, month or year."""
    rng = w.rng
    hours = rng.choice((3, 6, 6, 6, 24, 24, 168, 168, 730, 8766))
    size = {
        3: 24,
        6: rng.choice((16, 20, 24)),
        24: rng.choice((5, 7, 30)),
        168: rng.randint(20, 90),
    }.get(hours, 10)
    start = datetime(
        rng.randint(2008, 2024), rng.randint(1, 12), rng.randint(1, 28) if hours < 700 else 15
    )
    times = [start + timedelta(hours=hours * at) for at in range(size)]
    measures = rng.sample(
        MEASURES, rng.choice((1, 1, 2, 3, 5)) if hours > 24 else rng.randint(2, 6)
    )
    values = [_walk(measure, size, rng) for measure in measures]
    stamp = (
        "%Y-%m-%d %H:%M"
        if hours < 24
        else "%Y-%m-%d"
        if hours < 700
        else "%B %Y"
        if hours < 800
        else "%Y"
    )
    key = rng.choice(("date", "time", "period"))
    rows: list[dict] = [{key: time.strftime(stamp)} for time in times]
    data: dict[str, Any] = {"location": place(rng)}
    for measure, own in zip(measures, values, strict=True):
        key = rng.choice(measure.keys)
        if len(measures) == 1 and rng.random() < 0.7:
            key, data["title"] = "value", f"Reported {measure.names[0]}"
        for row, value in zip(rows, own, strict=True):
            row[key] = value
    kind, states = rng.choice(list(CATEGORIES.items())[:4])
    state, history = rng.choice(states.split(",")), []
    for row in rows if hours <= 24 else ():
        state = rng.choice(states.split(",")) if rng.random() < 0.3 else state
        history.append(row.setdefault(kind, state))
    data[rng.choice(("readings", "rows", "history", "items"))] = shaped(rows, rng)

    def period(at: int, fine: bool = False) -> tuple[str, str, list[int]]:
        """A preposition, a time around the row, and all the rows of that time."""
        weekdays = hours * size <= 168
        form = "%A" if weekdays and rng.random() < 0.85 else w.dates if hours <= 24 else stamp
        if hours == 168:
            form = rng.choice(("%B %Y", "%B %Y", "%B %-d, %Y") if fine else ("%B %Y", "%Y"))
        elif hours == 24 and not weekdays and not fine:
            form = "%B"
        name = times[at].strftime(form)
        own = [row for row, time in enumerate(times) if time.strftime(form) == name]
        if (
            hours < 24
            and (part := _PARTS_OF_DAY.get(times[at].hour))
            and rng.random() < 0.2 + 0.3 * fine
        ):
            name, own = (
                f"{name} {part}",
                [row for row in own if _PARTS_OF_DAY.get(times[row].hour) == part],
            )
        return "on" if "d" in form or "A" in form else "in", name, own

    clauses = []
    if rng.random() < 0.4:
        first, last = (
            mark(op, period(at, True)[1]) for op, at in (("earliest", 0), ("latest", -1))
        )
        lead = "<The data|This report|The chart|The outlook> <for|on> {p} <covers|shows|runs over> <the period|the figures|>"
        clauses.append(
            w.say(lead + " from {a} <to|until|through> {b}", p=data["location"], a=first, b=last)
        )
    for _ in range(rng.randint(2, 5)):
        at, which = rng.randrange(size), rng.randrange(len(measures))
        if hours < 24 and rng.random() < 0.35:
            clauses.append(_day(w, measures, values, history, times, at))
        elif history and rng.random() < 0.25:
            clauses.append(_states(w, history, states.split(","), at, period))
        else:
            clauses += _over_time(w, measures[which], values[which], at, period)
    return data, clauses


def _day(
    w: Writer,
    measures: list[Measure],
    values: list[list[float]],
    history: list[str],
    times: list[datetime],
    at: int,
) -> str:
    """A long sentence on one day or on all, in which most names and times limit nothing but their clause."""
    rng, day = w.rng, times[at].strftime("%A")
    whole = rng.random() < 0.3
    rows = [row for row, time in enumerate(times) if whole or time.date() == times[at].date()]
    timed = [row for row in rows if times[row].hour in _PARTS_OF_DAY]
    early, late = sorted(rng.sample(timed, 2))
    slots = {
        "d": day,
        "s": history[rng.choice(rows)],
        "t": history[rng.choice(rows)],
        "a": history[early],
        "b": history[late],
    }
    slots |= {"ta": _PARTS_OF_DAY[times[early].hour], "tb": _PARTS_OF_DAY[times[late].hour]}
    slots["n"] = w.count("none", len({time.date() for time in times}))
    lead = w.say(
        *(
            ("<Over the coming days|Over the next {n} days|In the next {n} days|Overall|This week>, <expect|there will be> <a mix of {s} and {t}|mostly {s}>",
             "<Conditions|Things> <will be|are> <generally|mostly> <moderate|quiet|changeable> <throughout the period|>")
            if whole else
            ("{d} <starts|will start|begins> with {a} <in the {ta}|>, <turning|shifting|giving way> to {b} <by the {tb}|in the {tb}|later>",
             "{d} <will see|brings|shows|saw> <{s}|a mix of {s} and {t}|{a} in the {ta}|{b} by {tb}>",
             "<On|By> {d}, <expect|there is|there will be> <{s}|{a} in the {ta} and {b} in the {tb}>",
             "<{s}|{s} and {t}> <is expected|will prevail|returns> on {d}<|, with {b} in the {tb}>")
        ),
        **slots,
    )  # fmt: skip
    tails = []
    for which in rng.sample(range(len(measures)), rng.randint(1, 2)):
        measure, own = measures[which], [values[which][row] for row in rows]

        def figure(op: str, value: float, measure: Measure = measure) -> str:
            return w.figure(op, value, measure, False)

        low, high, top = min(own), max(own), rows[own.index(max(own))]
        span = f"between {figure('x', low)[3:-1]} and {figure('x', high)[3:-1]}"
        other = rng.choice(measures).names[0]
        tails.append(
            w.say(
                "{m} <ranging|varying> from {lo} to {hi}",
                "{m} ranging from <|a low of> {lo} <at night|in the early morning|overnight> to <|a high of> {hi} <during the day|in the afternoon|by midday>",
                "{m} ranging from a high of <|around> {hi} <{top}|> to a low of <|around> {lo} <{bottom}|>",
                "{m} <|fluctuating|staying> {span}",
                "{m} ranging from <|a low of> {lo} to <|a high of> {hi} {top}",
                "{m} <peaking at|reaching|reaching up to|of up to|occasionally reaching up to|rising to a high of> {hi}",
                "{m} <dropping to|as low as|falling to a low of> {lo}",
                "{m} <lows|minimums> <reaching|around|near> {lo} and highs <around|of|near> {hi}",
                "<{m} around|a {m} of around|{m} near|{m} hovering around> {x}",
                "<moderate|light|steady> {other} <but|and> {m} <up to|reaching up to> {hi}",
                m=rng.choice(measure.names), lo=figure("least", low), hi=figure("greatest", high), other=other,
                span=mark("range", span), x=figure("cell", round(rng.choice(own))),
                top=f"on {mark('greatest', times[top].strftime('%A'))}" * whole,
                bottom=f"on {mark('least', times[rows[own.index(low)]].strftime('%A'))}" * whole,
            )
        )  # fmt: skip
    return (
        lead
        + rng.choice((", with ", ", with ", " and ", ", accompanied by "))
        + " and ".join(tails)
    )


def _walk(measure: Measure, size: int, rng: random.Random) -> list[float]:
    span, value = (measure.high - measure.low) * rng.uniform(0.03, 0.2), measure.draw(rng)
    drift, values = rng.gauss(0, 0.3), []
    for _ in range(size):
        value = measure.low + abs(value + span * rng.gauss(drift, 1) - measure.low)
        values.append(measure.rounded(value))
    return values


def _over_time(w: Writer, measure: Measure, values: list[float], at: int, period: Any) -> list[str]:
    """One or two clauses on a measure, over all rows or over one period."""
    rng, everything = w.rng, list(range(len(values)))
    lead, name, rows = period(at)
    scoped = len(rows) > 2 and rng.random() < 0.4
    rows = rows if scoped else everything
    own = [values[row] for row in rows]
    top, bottom = (values.index(pick(own), rows[0]) for pick in (max, min))

    def figure(op: str, value: float, hedge: bool = True) -> Any:
        return lambda: w.figure(op, value, measure, hedge)

    def when(op: str, row: int) -> Any:
        def written() -> str:
            lead, name, _ = period(row, True)
            return f"{lead} {mark(op, name)}"

        return written

    def span() -> str:
        low, high = (w.figure("x", value, measure, False)[3:-1] for value in (min(own), max(own)))
        return mark("range", f"between {low} and {high}")

    other = rng.randrange(len(values))
    early, late = sorted((at, other))
    rose, moved = own[-1] > own[0], values[late] > values[early]
    slots = {
        "m": rng.choice(measure.names),
        "max": figure("greatest", max(own)), "min": figure("least", min(own)),
        "hi": figure("greatest", max(own), False), "lo": figure("least", min(own), False),
        "mean": figure("mean", fmean(own)), "sum": figure("sum", sum(own)), "span": span,
        "first": figure("first", own[0]), "last": figure("last", own[-1]),
        "x": figure("cell", values[at]), "at": when("cell", at),
        "near": lambda: "around " + mark("cell", w.with_unit(f"{rng.choice(own):.0f}", measure)),
        "a": figure("cell", values[early]), "ta": when("cell", early),
        "b": figure("cell", values[late]), "tb": when("cell", late),
        "tmax": when("greatest", top), "tmin": when("least", bottom), "end": when("latest", rows[-1]),
        "dmax": lambda: mark("greatest", period(top)[1]), "dmin": lambda: mark("least", period(bottom)[1]),
        "best": (measure.extremes or ["highest"])[0], "worst": (measure.extremes or ["lowest"])[-1],
        "trend": lambda: mark("change", w.say("<rose|increased|grew|climbed>" if rose else "<fell|declined|decreased|dropped>")),
        "noun": lambda: mark("change", w.say("<rise|increase|growth>" if rose else "<fall|decline|decrease>")),
        "went": lambda: mark("difference", w.say("<rose|increased|climbed>" if moved else "<fell|dropped|declined>")),
        "gap": figure("difference", abs(values[late] - values[early])),
        "pct": lambda: w.figure("growth", abs(100 * values[late] / (values[early] or 1) - 100), PERCENT),
        "cap": lambda: mark("range", w.with_unit(f"{max(own) + abs(max(own)) * rng.uniform(0, 0.1) + 0.6:.0f}", measure)),
        "floor": lambda: mark("range", w.with_unit(f"{min(own) - abs(min(own)) * rng.uniform(0, 0.1) - 0.6:.0f}", measure)),
        "up1": figure("none", (fmean(own) + max(own)) / 2, False), "up2": figure("greatest", max(own), False),
        "usual": lambda: mark("cell", w.with_unit(f"{sorted(own)[len(own) * 3 // 4] + 1:.0f}", measure)),
        "some": lambda: mark("none", w.say("<rising|falling|increasing|dropping|higher|lower>")),
    }  # fmt: skip
    templates = [
        "{m} <will range|ranged|ranges|varied|will vary|is expected to range|fluctuated> from {lo} to {hi}",
        "{m} <will be|was|remained> <moderate|variable|fairly stable>, <ranging|varying> from <|a low of|around> {lo} <to|to a high of|up to> {hi}",
        "<Expect|There were|We saw> <changing|mixed> conditions with {m} <ranging|varying> <from {lo} to {hi}|{span}>",
        "{m} <ranged|varied|will fluctuate|stayed|will remain|was> {span}",
        "{m} <peaked at|reached a high of|hit a maximum of|will reach up to|topped out at|occasionally reached up to> {hi}",
        "<Conditions were|It will be> <uneven|changeable>, with {m} <reaching up to|reaching|peaking at|as high as|of up to> {hi}",
        "{m} <bottomed out at|fell to a low of|dropped as low as|hit a minimum of|will dip to> {lo}",
        "The <highest|maximum|peak> {m} <was|is|will be> {max}<| and the lowest {min}>",
        "The <lowest|minimum> {m} <was|is|will be> {min}",
        "{m} <had|will see|showed> <highs|a high> of {max} and <lows|a low> of {min}",
        "{m} <stayed|will be> <steady|mild>, with <highs|daily highs|daytime values|peaks> <ranging|> from {up1} to {up2}",
        "{m} <will generally stay|mostly remained|was usually> below {usual}",
        "{m} <averaged|had a mean of|was on average> {mean}",
        "The <average|mean> {m} <was|is> {mean}",
        "{m} <hovered|stayed|will be|was> {near}",
        "<Total|Combined|Overall> {m} <was|came to> {sum}",
        "{m} <totalled|added up to> {sum}",
        "{m} <stayed|will remain|remained> <below {cap}|under {cap}|above {floor}>",
        "{m} <started|began|opened> at {first} and <ended|finished> at {last}",
        "{m} <kept changing|was uneven>, <at times|sometimes|occasionally|briefly> {some} <slightly|for a while|before recovering>",
    ]
    if scoped:
        clause = w.say(*templates, **slots)
        if rng.random() < 0.2:
            return [w.say("{d} <was|looks|will be> <different|notable|mixed>", d=name), clause]
        scope = f"{lead} {name}"
        return [rng.choice((f"{scope[0].upper()}{scope[1:]}, {clause}", f"{clause} {scope}"))]
    timed = [
        "{m} <peaked|was highest|will peak|reached its peak|is highest> {tmax}",
        "{m} <was lowest|bottomed out|will be at its lowest> {tmin}",
        "{m} <peaked at|reached a peak of|hit a high of|reached a maximum of> {max} {tmax}",
        "The data <shows|indicates> <swings|variation> in {m}, <with a peak of|peaking at> {max} {tmax}<| and a low of {min} {tmin}>",
        "{m} ranged from {lo} <{tmin}|> to {hi} {tmax}",
        "{m} will range from {lo} to {hi}, with the <highest|{best}> <values|{m}|readings> <expected|> {tmax}",
        "The {best} <day|period|time> <was|will be|is likely to be> {dmax}<|, and the {worst} {dmin}|, at {max}>",
        "{dmin} <had|will have|saw> the <lowest|{worst}> {m}<|, at {min}>",
        "{m} <was|stood at|reached|will be|came to> {x} {at}",
        "{at}, {m} <was|stood at|had reached|will be> {x}",
        "<There was|We saw> a <spike|dip|change> in {m} {at}",
        "The <latest|current|final|most recent> {m} <is|was> {last}<| {end}>",
        "{m} <|steadily|gradually> {trend} <over time|over the period|overall|throughout>",
        "The data shows a <steady|gradual|clear|> {noun} in {m} <over time|over the period|>",
    ]
    if early != late and values[early] != values[late] and values[early] > 0:
        timed += [
            "{m} {went} from {a} {ta} to {b} {tb}",
            "{m} {went} to {b} {tb}, <from|compared with> {a} {ta}",
            "{m} was {b} {tb}, a <change|difference> of <{gap}|{pct}> <from|compared to> the figure {ta}",
            "Compared with the figure {ta}, {m} {went} <by|> <{gap}|{pct}> {tb}",
        ]
    clause = w.say(*templates[:3], *templates, *timed, *timed[:10], **slots)
    return [
        w.say("{c} <||||throughout the period|over the whole period|during this time>", c=clause)
    ]


def _states(w: Writer, history: list[str], states: list[str], at: int, period: Any) -> str:
    """A clause on a category over time."""
    rng = w.rng
    lead, name, rows = period(at)
    state = history[at]
    days = [period(row)[1] for row in range(len(history)) if history[row] == state]
    days = list(dict.fromkeys([name, *rng.sample(days, min(2, len(days)))]))[: rng.randint(1, 3)]
    templates = [
        "<There will be|There was|Expect> <|some|periods of|occasional> {s} {days}",
        "{s} <is expected|is likely|was reported|will return|is possible> <|mainly|particularly> {days}",
        "{day} <brings|saw|will see|starts with> {s}",
        "<The period|The week> <saw|will bring> <a mix of conditions|changes>, with {s} {days}",
        "<Overall|At times>, <there is|expect> {s}",
    ]
    absent = [one for one in states if all(history[row] != one for row in rows)]
    templates += ["<There will be|There was> no {n} {on}", "No {n} is expected {on}"] * bool(absent)
    if len(rows) > 1 and len({history[row] for row in rows}) == 1:
        templates += ["{day} <saw|will have> {e} <all day|the whole time|throughout>"] * 2
    return w.say(
        *templates, s=mark("any", state), e=mark("all", state), day=mark("any", name),
        n=lambda: mark("any", rng.choice(absent)), on=f"{lead} {name}",
        days=f"{lead} {w.listed([mark('any', day) for day in days])}",
    )  # fmt: skip
