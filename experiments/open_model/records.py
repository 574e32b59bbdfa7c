"""Simulated records, with texts on their properties."""

from datetime import datetime, timedelta
from typing import Any

from layout import Simulated, put
from topics import (
    FEATURES,
    ITEMS,
    MEASURES,
    PARTS,
    ROLES,
    person,
    place,
)
from wording import Writer, mark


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
            clauses.append(
                w.say("The {m} is {x}", m=slots["m"], x=mark("cell", f"between {low} and {high}"))
            )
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
    for _ in range(
        rng.choice((0, 0, 1, 2))
    ):  # one measure of several parts, known by other words too
        measure, parts = rng.choice(MEASURES), rng.choice(PARTS)
        values = [measure.draw(rng) for _ in parts]
        key, name = rng.choice(measure.keys).replace(".", " "), rng.choice(measure.names)
        for (part, *_), value in zip(parts, values, strict=True):
            cells[f"{part} {key}".strip()] = w.with_unit(str(value), measure)
        said = [
            w.say(
                "a {x} {p} {m}",
                "a {p} {m} of {x}",
                "{x} <for|at> the {p}",
                x=w.figure("cell", value, measure),
                p=rng.choice(own),
                m=name,
            )
            for own, value in zip(parts, values, strict=True)
        ]
        clauses.append(
            w.say(
                "{it} <has|offers|includes> {x}",
                it=it,
                x=w.listed(rng.sample(said, rng.randint(1, len(said)))),
            )
        )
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
        when = rng.choice(("on %A", "in %B %Y", "in %Y", "on " + w.dates, "on " + w.dates)).split(
            " ", 1
        )
        clauses.append(f"{it()} {verb} {when[0]} {mark('cell', moment.strftime(when[1]))}")
    for key, lead in rng.sample(_TIMED, rng.randint(0, 1)):
        moment = datetime(2020, 1, 1, rng.randrange(6, 22), rng.choice((0, 30)))
        cells[key] = moment.strftime("%H:%M")
        clauses.append(
            w.say(lead) + " " + mark("cell", moment.strftime(rng.choice(("%H:%M", "%-I:%M %p"))))
        )
    while phrases:
        some, phrases = phrases[: (size := rng.randint(1, 3))], phrases[size:]
        clauses.append(w.say("{it} <has|offers|features|comes with> {x}", it=it, x=w.listed(some)))
    data: Any = {}
    if typed and rng.random() < 0.6:
        data["specs"] = [
            {"name": k.replace("_", " ").title(), "value": v} for k, v in cells.items()
        ]
    else:
        for key, value in cells.items():
            put(data, key, value)
    return data, rng.sample(clauses, rng.randint(1, min(7, len(clauses))))


_DATED = [("launched", "launched"), ("release_date", "was released"), ("built", "was built")]
_DATED += [("last_inspection", "was inspected"), ("date", "took place")]
_TIMED = [
    ("closing_time", "<Doors close|It shuts> at"),
    ("departure", "<It leaves|Departure is> at"),
]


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
