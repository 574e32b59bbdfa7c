"""Simulated data of five shapes, with texts written from known queries."""

import random
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from statistics import fmean
from typing import Any

from topics import (
    ACTIONS,
    CATEGORIES,
    FEATURES,
    ITEMS,
    MEASURES,
    PARTS,
    ROLES,
    Measure,
    distinct,
    person,
    place,
)
from wording import Writer, mark, unmarked

Simulated = tuple[Any, list[str]]
"""Data, and true clauses about it."""

_PERCENT = Measure([], [], ["#%", "# percent"], 0, 100, 1, [])
_PARTS_OF_DAY = {6: "morning", 9: "morning", 15: "afternoon", 18: "evening", 21: "night"}


def simulate(count: int, seed: int) -> Iterator[tuple[str, Any, list[tuple[int, int, str]]]]:
    """Texts with their data, and the operation behind each marked claim."""
    rng = random.Random(seed)
    for _ in range(count):
        writer = Writer(rng)
        data, clauses = rng.choice((record, record, series, series, series, ranking, log, log))(writer)
        text, marks = unmarked(writer.text(clauses))
        yield text, data, marks


def _put(row: dict, key: str, value: Any) -> None:
    *outer, last = key.split(".")
    for name in outer:
        row = row.setdefault(name, {})
    row[last] = value


def _shaped(rows: list[dict], rng: random.Random) -> Any:
    """Rows as an array of objects, or as a grid."""
    if rng.random() < 0.25:
        grid = [[key.replace("_", " ").replace(".", " ") for key in rows[0]]]
        return grid + [list(row.values()) for row in rows]
    nested: list[dict] = [{} for _ in rows]
    for row, own in zip(rows, nested, strict=True):
        for key, value in row.items():
            _put(own, key, value)
    return nested


def record(w: Writer) -> Simulated:
    """One thing's properties, as flat keys or a list of names and values."""
    rng, cells, clauses = w.rng, {"name": place(w.rng)}, []
    typed = rng.random() < 0.5
    it = lambda: rng.choice(("It", "It", cells["name"], "The " + rng.choice(("model", "site"))))  # noqa: E731
    phrases = []
    for measure in rng.sample(MEASURES, rng.randint(4, 14)):
        value = measure.draw(rng)
        cells[rng.choice(measure.keys)] = w.with_unit(str(value), measure) if typed else value
        slots = {"m": rng.choice(measure.names), "x": w.figure("cell", value, measure), "it": it}
        if slots["m"] in slots["x"] or (measure.units[-1] != "#" and rng.random() < 0.15):
            phrases.append(slots["x"])
        elif rng.random() < 0.4:
            phrases.append(w.say("a {m} of <|up to> {x}", "{x} of {m}", "a {x} {m}", **slots))
        elif rng.random() < 0.1 and value > 9:
            low, high = (w.with_unit(f"{value * by:.0f}", measure) for by in (0.8, 1.2))
            clauses.append(w.say("The {m} is {x}", m=slots["m"], x=mark("cell", f"between {low} and {high}")))
        else:
            clauses.append(
                w.say(
                    "<The|Its|> {m} <is|was|stands at|comes to|reached|falls to> {x} <|last year|in all>",
                    "{it} <has|reached|offers|recorded|boasts> <a|a maximum|a low|a total|an average> {m} of {x}",
                    "{m}: {x}",
                    "At {x}, the {m} is <notable|modest|typical>",
                    **slots,
                )
            )
    for _ in range(rng.choice((0, 0, 1, 2))):  # one measure of several parts, known by other words too
        measure, parts = rng.choice(MEASURES), rng.choice(PARTS)
        values = [measure.draw(rng) for _ in parts]
        key, name = rng.choice(measure.keys).replace(".", " "), rng.choice(measure.names)
        for (part, *_), value in zip(parts, values, strict=True):
            cells[f"{part} {key}".strip()] = w.with_unit(str(value), measure)
        said = [
            w.say("a {x} {p} {m}", "a {p} {m} of {x}", "{x} <for|at> the {p}", x=w.figure("cell", value, measure), p=rng.choice(own), m=name)
            for own, value in zip(parts, values, strict=True)
        ]
        clauses.append(w.say("{it} <has|offers|includes> {x}", it=it, x=w.listed(rng.sample(said, rng.randint(1, len(said))))))
    for key, names in rng.sample(FEATURES, rng.randint(0, 4)):
        holds = rng.random() < 0.5
        cells[key] = ("Yes" if holds else "No") if typed else holds
        clauses.append(_feature(w, rng.choice(names.split(",")), holds, it()))
    items = rng.sample(ITEMS, 5)
    key = rng.choice(("facilities", "extras", "features", "equipment"))
    cells[key] = ", ".join(items[:3]) if typed else items[:3]
    clauses += [_feature(w, "a " + items[0], True, it()), _feature(w, "a " + items[4], False, it())]
    for key in rng.sample(list(ROLES), rng.randint(1, 3)):
        if {key, *cells} >= {"city", "village"}:
            continue
        cells[key] = (place if key in ("city", "village", "maker") else person)(rng)
        clause = rng.choice(ROLES[key].split("|")).replace("@", mark("cell", cells[key]))
        clauses.append(clause.replace("It ", it() + " "))
    for key, verb in rng.sample(_DATED, rng.randint(0, 2)):
        moment = datetime(2005, 1, 1) + timedelta(days=rng.randrange(7000))
        cells[key] = moment.strftime(rng.choice(("%Y-%m-%d", "%d %B %Y")))
        when = rng.choice(("on %A", "in %B %Y", "in %Y", "on " + w.dates, "on " + w.dates)).split(" ", 1)
        clauses.append(f"{it()} {verb} {when[0]} {mark('cell', moment.strftime(when[1]))}")
    for key, lead in rng.sample(_TIMED, rng.randint(0, 1)):
        moment = datetime(2020, 1, 1, rng.randrange(6, 22), rng.choice((0, 30)))
        cells[key] = moment.strftime("%H:%M")
        clauses.append(w.say(lead) + " " + mark("cell", moment.strftime(rng.choice(("%H:%M", "%-I:%M %p")))))
    while phrases:
        some, phrases = phrases[: (size := rng.randint(1, 3))], phrases[size:]
        clauses.append(w.say("{it} <has|offers|features|comes with> {x}", it=it, x=w.listed(some)))
    data: Any = {}
    if typed and rng.random() < 0.6:
        data["specs"] = [{"name": k.replace("_", " ").title(), "value": v} for k, v in cells.items()]
    else:
        for key, value in cells.items():
            _put(data, key, value)
    return data, rng.sample(clauses, rng.randint(1, min(7, len(clauses))))


_DATED = [("launched", "launched"), ("release_date", "was released"), ("built", "was built")]
_DATED += [("last_inspection", "was inspected"), ("date", "took place")]
_TIMED = [("closing_time", "<Doors close|It shuts> at"), ("departure", "<It leaves|Departure is> at")]


def _feature(w: Writer, name: str, holds: bool, it: str) -> str:
    bare = name.removeprefix("a ").removeprefix("an ")
    if holds:
        return w.say(
            "{it} <has|offers|includes|supports|comes with|features> {x}",
            "{bare} <is|are> <available|included|allowed|welcome|provided>",
            "<Customers|Users|Visitors> can <use|enjoy> {x}",
            it=it, x=name, bare=bare,
        )  # fmt: skip
    return w.say(
        "{it} <lacks|does not have|doesn't offer|does not support|comes without> {x}",
        "{bare} <is|are> not <available|included|allowed|provided>",
        "<There is|{it} has> no {bare}",
        it=it, x=name, bare=bare,
    )  # fmt: skip


def series(w: Writer) -> Simulated:
    """Measures over time, by the hour, day, week, month or year."""
    rng = w.rng
    hours = rng.choice((3, 6, 6, 6, 24, 24, 168, 168, 730, 8766))
    size = {3: 24, 6: rng.choice((16, 20, 24)), 24: rng.choice((5, 7, 30)), 168: rng.randint(20, 90)}.get(hours, 10)
    start = datetime(rng.randint(2008, 2024), rng.randint(1, 12), rng.randint(1, 28) if hours < 700 else 15)
    times = [start + timedelta(hours=hours * at) for at in range(size)]
    measures = rng.sample(MEASURES, rng.choice((1, 1, 2, 3, 5)) if hours > 24 else rng.randint(2, 6))
    values = [_walk(measure, size, rng) for measure in measures]
    stamp = "%Y-%m-%d %H:%M" if hours < 24 else "%Y-%m-%d" if hours < 700 else "%B %Y" if hours < 800 else "%Y"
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
    data[rng.choice(("readings", "rows", "history", "items"))] = _shaped(rows, rng)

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
        if hours < 24 and (part := _PARTS_OF_DAY.get(times[at].hour)) and rng.random() < 0.2 + 0.3 * fine:
            name, own = f"{name} {part}", [row for row in own if _PARTS_OF_DAY.get(times[row].hour) == part]
        return "on" if "d" in form or "A" in form else "in", name, own

    clauses = []
    if rng.random() < 0.4:
        first, last = (mark(op, period(at, True)[1]) for op, at in (("earliest", 0), ("latest", -1)))
        lead = "<The data|This report|The chart|The outlook> <for|on> {p} <covers|shows|runs over> <the period|the figures|>"
        clauses.append(w.say(lead + " from {a} <to|until|through> {b}", p=data["location"], a=first, b=last))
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
    w: Writer, measures: list[Measure], values: list[list[float]], history: list[str], times: list[datetime], at: int
) -> str:
    """A long sentence on one day or on all, in which most names and times limit nothing but their clause."""
    rng, day = w.rng, times[at].strftime("%A")
    whole = rng.random() < 0.3
    rows = [row for row, time in enumerate(times) if whole or time.date() == times[at].date()]
    timed = [row for row in rows if times[row].hour in _PARTS_OF_DAY]
    early, late = sorted(rng.sample(timed, 2))
    slots = {"d": day, "s": history[rng.choice(rows)], "t": history[rng.choice(rows)], "a": history[early], "b": history[late]}
    slots |= {"ta": _PARTS_OF_DAY[times[early].hour], "tb": _PARTS_OF_DAY[times[late].hour]}
    lead = w.say(
        *(
            ("<Over the coming days|Overall|This week>, <expect|there will be> <a mix of {s} and {t}|mostly {s}>",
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
    return lead + rng.choice((", with ", ", with ", " and ", ", accompanied by ")) + " and ".join(tails)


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
        "pct": lambda: w.figure("growth", abs(100 * values[late] / (values[early] or 1) - 100), _PERCENT),
        "cap": lambda: mark("range", w.with_unit(f"{max(own) + abs(max(own)) * rng.uniform(0, 0.1) + 0.6:.0f}", measure)),
        "floor": lambda: mark("range", w.with_unit(f"{min(own) - abs(min(own)) * rng.uniform(0, 0.1) - 0.6:.0f}", measure)),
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
    return [w.say("{c} <||||throughout the period|over the whole period|during this time>", c=clause)]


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


def ranking(w: Writer) -> Simulated:
    """Named rows with a category and some measures."""
    rng, size = w.rng, w.rng.choice((2, 4, 5, 6, 8, 12))
    names = distinct(rng.choice((place, person)), size, rng)
    kind, options = rng.choice(list(CATEGORIES.items())[4:])
    groups = [rng.choice(options.split(",")) for _ in names]
    measures = rng.sample(MEASURES, rng.randint(1, 4))
    values = [[measure.draw(rng) for _ in names] for measure in measures]
    keys = [rng.choice(measure.keys) for measure in measures]
    rows = [
        {"name": names[at], kind: groups[at]} | {k: v[at] for k, v in zip(keys, values, strict=True)}
        for at in range(size)
    ]
    things = rng.choice(("branches", "entries", "candidates", "products", "sites"))
    clauses = []
    for _ in range(rng.randint(1, 5)):
        which, (a, b) = rng.randrange(len(measures)), rng.sample(range(size), 2)
        clauses.append(_compared(w, measures[which], values[which], names, groups, a, b, things))
    return {things: _shaped(rows, rng)}, clauses


def _compared(
    w: Writer, measure: Measure, values: list[float], names: list[str], groups: list[str],
    a: int, b: int, things: str,
) -> str:  # fmt: skip
    def figure(op: str, value: float) -> Any:
        return lambda: w.figure(op, value, measure)

    more, peers = values[a] > values[b], [v for v, g in zip(values, groups, strict=True) if g == groups[a]]
    bar = round(values[b], -1) if values[b] > 50 else round(values[b])
    slots = {
        "m": w.rng.choice(measure.names), "A": names[a], "B": names[b], "g": groups[a], "things": things,
        "a": figure("cell", values[a]), "b": figure("cell", values[b]),
        "max": figure("greatest", max(values)), "min": figure("least", min(values)),
        "top": mark("greatest", names[values.index(max(values))]),
        "bottom": mark("least", names[values.index(min(values))]),
        "gtop": mark("greatest", names[values.index(max(peers))]),
        "best": (measure.extremes or ["top"])[0], "worst": (measure.extremes or ["lowest"])[-1],
        "mean": figure("mean", fmean(values)), "sum": figure("sum", sum(values)),
        "gsum": figure("sum", sum(peers)), "plus": figure("plus", values[a] + values[b]),
        "gap": figure("difference", abs(values[a] - values[b])),
        "more": lambda: mark("difference", w.say("<more|higher|greater>" if more else "<less|lower|fewer>")),
        "beat": lambda: mark("difference", w.say("<beat|defeated|outperformed|won against>" if more else "<lost to|trailed>")),
        "times": lambda: mark("ratio", f"{values[a] / (values[b] or 1):.1f}"),
        "pct": lambda: w.figure("growth", abs(100 * values[a] / (values[b] or 1) - 100), _PERCENT),
        "rank": lambda: w.ordinal("rank", 1 + sum(value > values[a] for value in values)),
        "all": lambda: w.count("count", len(values)), "n": lambda: w.count("count", len(peers)),
        "over": lambda: w.count("count", sum(value > bar for value in values)),
        "bar": lambda: mark("none", w.with_unit(str(bar), measure)), "only": mark("count", "only"),
    }  # fmt: skip
    templates = [
        "{A} <has|had|recorded|reported> <a {m} of {a}|{a} in {m}>",
        "The {m} <of|at|for> {A} <is|was> {a}<|, against {b} for {B}|, and that of {B} {b}>",
        "{A} and {B} <had|reported> {m} of {a} and {b}<, respectively| respectively|>",
        "{A}, <in|under|listed as> {g}, has a {m} of {a}",
        "{A} <is in|belongs to|falls under> {g}",
        "{top} <has|had|recorded> the <highest|most|greatest|largest> {m}<|, at {max}| with {max}>",
        "{bottom} <has|had|recorded> the <lowest|least|smallest> {m}<|, at {min}| ({min})>",
        "The {best} <by|in> {m} <is|was> {top}<|, and the {worst} {bottom}>",
        "<Among|Within> {g}, {gtop} has the highest {m}",
        "{m} ranges from {min} <at|for> {bottom} to {max} <at|for> {top}",
        "The <average|mean> {m} <is|was> {mean}",
        "<Total|Combined> {m} <is|was|came to> {sum}",
        "The {g} {things} have a <total|combined> {m} of {gsum}",
        "{A} and {B} <together have|have a combined> {m} of {plus}",
        "{A} <ranks|is|came|placed> {rank} <in|by|for> {m}",
        "{A} has the {rank} <highest|largest> {m}",
        "<There are|The list has|It covers> {all} {things}",
        "{n} <of the|> {things} <are|were> <in|listed as|> {g}",
        "{over} {things} <have|had> {m} <above|over|of more than> {bar}",
    ]
    templates += ["{A} is the {only} one <in|under> {g}"] * (len(peers) == 1)
    if values[a] != values[b] and min(values[a], values[b]) > 0:
        templates += [
            "{A} <has|had> {more} {m} than {B}",
            "The {m} of {A} <is|was> <{gap}|{pct}||> {more} than <that of|> {B}",
            "{A} {beat} {B} <in|on> {m}<| by {gap}|, {a} to {b}>",
            "The <gap|difference> in {m} between {A} and {B} <is|was> {gap}",
            "{A} has {times} times the {m} of {B}",
        ]
    return w.say(*templates, **slots)


def log(w: Writer) -> Simulated:
    """Events: who did what, for which side and when."""
    rng, actions = w.rng, w.rng.choice(ACTIONS)
    sides = [f"{name} {rng.choice(('', 'Group', 'Works', 'North'))}".strip() for name in distinct(place, 2, rng)]
    people = distinct(person, 12, rng)
    minutes = sorted(rng.sample(range(1, 120), rng.randint(5, 20)))
    events = [(minute, rng.randrange(12), rng.choice(actions), rng.randrange(6)) for minute in minutes]
    when, side, who, partner = (
        rng.choice(keys) for keys in (
            ("minute", "time.elapsed", "offset"), ("side", "group.name", "company"),
            ("person", "member.name", "actor"), ("partner", "helper.name", "support"),
        )
    )  # fmt: skip
    helped = lambda actor, other: people[2 * other + actor % 2] if other % 2 and 2 * other + actor % 2 != actor else None  # noqa: E731
    rows = [
        {when: minute, side: sides[actor % 2], who: people[actor], partner: helped(actor, other), "type": action[0]}
        for minute, actor, action, other in events
    ]
    tally = Counter(sides[actor % 2] for _, actor, action, _ in events if action == actions[0])
    day = datetime(2020, 1, 1) + timedelta(days=rng.randrange(1500))
    data = {
        "date": day.strftime("%Y-%m-%d"), "venue": f"{place(rng)} Hall", "chair": person(rng),
        "sides": {
            key: {"name": name, "winner": tally[name] == max(tally.values(), default=0)}
            for key, name in zip(("host", "guest"), sides, strict=True)
        },
        rng.choice(("result", "score", "tally")): {"host": tally[sides[0]], "guest": tally[sides[1]]},
        "stages": {
            stage: {"host": rng.randint(0, tally[sides[0]]), "guest": rng.randint(0, tally[sides[1]])}
            for stage in rng.sample(("interval", "opening", "overtime"), rng.randint(0, 2))
        },
        "events": _shaped(rows, rng),
    }  # fmt: skip
    ahead, behind = sorted(sides, key=lambda name: -tally[name])
    level = tally[ahead] == tally[behind]
    clauses = [
        w.say(
            "{a} and {b} <finished in a|settled for a> {x}-{y} {draw} <at {v}|> <on {d}|>" if level else
            "{a} <{beat} {b} {x}-{y}|secured a {x}-{y} {win} over {b}|{won} {x}-{y} against {b}> <at {v}|> <on {d}|>",
            "{a} <met|faced> {b} at {v} on {d}, <chaired|overseen> by {c}",
            "{h} <hosted|met> {g} at {v}, <with the contest ending|and it finished|for a final score of|with {a} taking it> <{x}-{y}|{hx}-{gx}>",
            h=sides[0], g=sides[1], hx=mark("cell", tally[sides[0]]), gx=mark("cell", tally[sides[1]]),
            a=ahead, b=behind, x=mark("cell", tally[ahead]), y=mark("cell", tally[behind]),
            v=data["venue"], d=w.date(day), c=data["chair"], draw=mark("difference", rng.choice(("draw", "tie"))),
            beat=mark("difference", rng.choice(("beat", "defeated"))), won=mark("difference", "won"),
            win=mark("difference", rng.choice(("win", "victory"))),
        )
    ]  # fmt: skip
    for minute, actor, action, other in sorted(rng.sample(events, rng.randint(2, 5))):
        alike = [event for event in events if event[2] == action]
        own = [event for event in alike if event[1] % 2 == actor % 2]
        rival = [event for event in alike if event[1] % 2 != actor % 2]
        team = lambda found: w.listed(list(dict.fromkeys(people[event[1]] for event in found[:4])))  # noqa: E731
        slots = {
            "p": people[actor], "s": sides[actor % 2], "o": sides[1 - actor % 2], "e": action[1],
            "did": rng.choice(action[2].split(",")), "h": helped(actor, other),
            "t": rng.choice((f"in the {w.ordinal('cell', minute)} minute", f"after {mark('cell', minute)} minutes")),
            "n": w.count("count", len(own)), "k": w.count("count", len(rival)), "total": w.count("count", len(alike)),
            "mine": w.count("count", sum(event[1] == actor for event in alike)),
            "part": w.count("none", rng.randint(1, max(len(alike) - 1, 1))), "only": mark("count", rng.choice(("only", "lone"))),
            "first": mark("earliest", people[alike[0][1]]), "last": mark("latest", people[alike[-1][1]]),
            "team": team(own), "others": team(rival or own), "no": mark("any", action[1] + "s"),
        }  # fmt: skip
        templates = [
            "{p} {did} <for {s}|> <{t}|>",
            "{s}'s {p} {did} <{t}|>",
            "{s} <responded|followed|pressed on> with a {e} <from|by> {p} <{t}|>",
            "<A|Another> {e} <came|followed> {t}<, by| from| through> {p} <of {s}|>",
            "{s} <had|made|recorded|received> {n} {e}s<|, by {team}| in total>",
            "<There were|The day saw|It featured> <a total of|> {total} {e}s",
            "{e}s <came from|went to|were recorded for> {team} <of|for> {s}",
            "{p} <had|made|accounted for> {mine} {e}s",
            "The <first|opening> {e} <came from|was by|went to> {first}",
            "{last} <had|made> the <last|final> {e}",
            "<Both sides|They> <had|made> <several|multiple|a few> {e}s <throughout|along the way|>",
            "<In the closing stages|In the second session|Early on|After the break>, there were {part} <more|> {e}s",
        ]
        templates += ["{p} {did} <{t}|>, <helped|supported|partnered> by {h}"] * bool(slots["h"]) * 2
        templates += ["{s}'s {only} {e} came from {p}"] * (len(own) == 1) * 2
        templates += [
            "{s} had {n} {e}s<,|> <and|while> {o} <had|> {k}",
            "There were many {e}s, with <{n} for {s} and {k} for {o}|{s} <making|receiving> {n} and {o} {k}>",
            "{e}s went to {team} <of|for> {s}<,|> and <to|> {others} <of|for> {o}",
        ] if rival else ["{o} had no {no}"]  # fmt: skip
        clauses.append(w.say(*templates, **slots))
    return data, clauses
