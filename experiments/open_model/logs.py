"""Simulated lists of events, with texts on who did what and when."""

from collections import Counter
from datetime import datetime, timedelta

from layout import Simulated, shaped
from topics import (
    ACTIONS,
    distinct,
    person,
    place,
)
from wording import Writer, mark


def log(w: Writer) -> Simulated:
    """Events: who did what, for which side and when."""
    rng, actions = w.rng, w.rng.choice(ACTIONS)
    sides = [
        f"{name} {rng.choice(('', 'Group', 'Works', 'North'))}".strip()
        for name in distinct(place, 2, rng)
    ]
    people = distinct(person, 12, rng)
    minutes = sorted(rng.sample(range(1, 120), rng.randint(5, 20)))
    events = [
        (minute, rng.randrange(12), rng.choice(actions), rng.randrange(6)) for minute in minutes
    ]
    when, side, who, partner = (
        rng.choice(keys) for keys in (
            ("minute", "time.elapsed", "offset"), ("side", "group.name", "company"),
            ("person", "member.name", "actor"), ("partner", "helper.name", "support"),
        )
    )  # fmt: skip

    def helped(actor, other):
        return (
            people[2 * other + actor % 2] if other % 2 and 2 * other + actor % 2 != actor else None
        )

    rows = [
        {
            when: minute,
            side: sides[actor % 2],
            who: people[actor],
            partner: helped(actor, other),
            "type": action[0],
        }
        for minute, actor, action, other in events
    ]
    tally = Counter(sides[actor % 2] for _, actor, action, _ in events if action == actions[0])
    day = datetime(2020, 1, 1) + timedelta(days=rng.randrange(1500))
    data = {
        "date": day.strftime("%Y-%m-%d"), "venue": f"{place(rng)} Hall",
        "round": f"Round {(stage := rng.randint(1, 30))}", "chair": person(rng),
        "status": {"state": "Finished", rng.choice(("elapsed", "length")): 120},
        "sides": {
            key: {"name": name, "winner": tally[name] == max(tally.values(), default=0)}
            for key, name in zip(("host", "guest"), sides, strict=True)
        },
        rng.choice(("result", "score", "tally")): {"host": tally[sides[0]], "guest": tally[sides[1]]},
        "stages": {
            stage: {"host": rng.randint(0, tally[sides[0]]), "guest": rng.randint(0, tally[sides[1]])}
            for stage in rng.sample(("interval", "opening", "overtime"), rng.randint(0, 2))
        },
        "events": shaped(rows, rng),
    }  # fmt: skip
    ahead, behind = sorted(sides, key=lambda name: -tally[name])
    level = tally[ahead] == tally[behind]
    clauses = [
        w.say(
            "{a} and {b} <finished in a|settled for a> {x}-{y} {draw} <at {v}|> <on {d}|>" if level else
            "{a} <{beat} {b} {x}-{y}|secured a {x}-{y} {win} over {b}|{won} {x}-{y} against {b}> <at {v}|> <on {d}|> <||in Round {r}>",
            "{a} <met|faced> {b} at {v} on {d}, <chaired|overseen> by {c}",
            "{h} <hosted|met> {g} at {v}, <with the contest ending|and it finished|for a final score of|with {a} taking it> <{x}-{y}|{hx}-{gx}>",
            r=stage, h=sides[0], g=sides[1], hx=mark("cell", tally[sides[0]]), gx=mark("cell", tally[sides[1]]),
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

        def team(found: list[tuple]) -> str:
            return w.listed(list(dict.fromkeys(people[event[1]] for event in found[:4])))

        slots = {
            "p": people[actor], "s": sides[actor % 2], "o": sides[1 - actor % 2], "e": action[1],
            "did": rng.choice(action[2].split(",")), "h": helped(actor, other),
            "t": rng.choice((f"in the {w.ordinal('cell', minute)} minute", f"after {mark('cell', minute)} minutes")),
            "n": w.count("count", len(own)), "k": w.count("count", len(rival)), "total": w.count("count", len(alike)),
            "mine": w.count("count", sum(event[1] == actor for event in alike)),
            "part": w.count("none", rng.randint(1, max(len(alike) - 1, 1))), "only": mark("count", rng.choice(("only", "lone"))),
            "first": mark("earliest", people[alike[0][1]]), "last": mark("latest", people[alike[-1][1]]),
            "nth": w.ordinal("none", rng.randint(1, 3)), "none": mark("none", action[1] + "s"),
            "long": mark("cell", 120), "some": w.count("none", rng.randint(5, 11)),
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
            "{p} <had|made|accounted for> {mine} {e}s<| for {s}>",
            "{s} <had|made|produced> {n} {e}s<,|> <through|from|including those of|with> {team}",
            "<There were|It saw> <a total of|> {total} {e}s, <given to|involving|shared by> {s}'s {team}",
            "{s} made <several|a number of> {e}s, <including|with|among them> {team}",
            "{p} {did} <in|during|early in|late in> the {nth} <session|stage|period|shift>",
            "{p} <added|made|had> <a|their|the day's> {nth} {e} <{t}|>",
            "No <further|more|other> {none} <followed|were seen|came> <after the break|until late on|in the closing stages>",
            "It <began|opened|went on> <with no|without any> {none} <until the interval|for a long time|at first>",
            "<Both sides|They> <had|made> {part} {e}s <each|apiece>",
            "{s} <had|made> {n} {e}s, {part} <of which came from|of them by|from> {p}",
            "{s} <added|managed|had> {part} <more|further|additional> {e}s <later|after the break|>",
            "<After a quiet {nth} session|Early in the {nth} stage>, {p} {did} <for {s}|> {t}",
            "The <host|guest> side <was|looked> <busy|sharp>, <as|when> {p} {did} {t}",
            "It <ended|concluded|closed> after {long} minutes<| with no extension>",
            "{s} <was left with|carried on with|fielded> {some} <people|members> after the {e} <of|by> {p}",
            "The <first|opening> {e} <came from|was by|went to> {first}",
            "{last} <had|made> the <last|final> {e}",
            "<Both sides|They> <had|made> <several|multiple|a few> {e}s <throughout|along the way|>",
            "<In the closing stages|In the second session|Early on|After the break>, there were {part} <more|> {e}s",
        ]
        templates += (
            ["{p} {did} <{t}|>, <helped|supported|partnered> by {h}"] * bool(slots["h"]) * 2
        )
        templates += ["{s}'s {only} {e} came from {p}"] * (len(own) == 1) * 2
        templates += [
            "{s} had {n} {e}s<,|> <and|while> {o} <had|> {k}",
            "There were many {e}s, with <{n} for {s} and {k} for {o}|{s} <making|receiving> {n} and {o} {k}>",
            "{e}s went to {team} <of|for> {s}<,|> and <to|> {others} <of|for> {o}",
        ] if rival else ["{o} had no {no}"]  # fmt: skip
        clauses.append(w.say(*templates, **slots))
    return data, clauses
