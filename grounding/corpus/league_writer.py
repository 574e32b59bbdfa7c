"""The simulated league's reporter, who notes the cell behind every word.

In a wording, `a|b_c` is "a" or "b c". `w.PTS` states the cell PTS of the row in role `w`, and
`w.PTS:points` is a word about that cell. The roles are `w` (winner), `l` (loser), `t` (either
team), `p` and `q` (players) and `g` (the game). `#` is a number that no table holds.
"""

import re
from dataclasses import dataclass, field
from random import Random
from typing import Any, Literal

from grounding.alignment import Alignment, Span
from grounding.corpus.document import Document
from grounding.corpus.pointers import step

Tables = dict[str, list[dict[str, Any]]]
Roles = dict[str, tuple[str, int]]

CLOSE_GAME, ROUT = 5, 20  # margins in points
GOOD_SHOOTING, POOR_SHOOTING = 50, 43  # percentages

_SLOT = re.compile(r"([wltpqg])\.([A-Z_]+)(\.delta)?(?::(.+))?")
_SMALL_NUMBERS = "zero one two three four five six seven eight nine".split()  # noqa: SIM905
_SINGULARS = {"boards": "board", "rebounds": "rebound", "assists": "assist", "steals": "steal"}
_STATS = ("REB", "AST", "STL", "MIN")
_POSITIONS = {"G": "guard", "F": "forward", "C": "center", None: "reserve"}

_RESULTS = (
    "The w.CITY w.NAME ( w.WINS - w.LOSSES ) w.PTS.delta:{verb} the l.CITY l.NAME "
    "( l.WINS - l.LOSSES ) w.PTS - l.PTS on g.DAY .",
    "The w.CITY w.NAME w.PTS.delta:{verb} the l.CITY l.NAME , w.PTS - l.PTS , back on g.DAY .",
    "On g.DAY , the w.NAME w.PTS.delta:{verb} the l.NAME by w.PTS.delta w.PTS.delta:points .",
    "w.CITY w.PTS.delta:{verb} l.CITY w.PTS - l.PTS on g.DAY .",
)
_TEAM_LINES = (
    "The t.NAME t.FG_PCT:shot {judged} t.FG_PCT t.FG_PCT:percent from the t.FG_PCT:field|floor .",
    "t.CITY t.TOV:committed t.TOV t.TOV:turnovers .",
    "The t.NAME had|recorded t.AST t.AST:assists and t.TOV t.TOV:turnovers between them all .",
    "As a team , t.CITY t.REB:collected t.REB t.REB:rebounds .",
    "The t.NAME are now t.WINS - t.LOSSES .",
)
_BEST_SCORER = "p.PLAYER_NAME led the t.NAME with p.PTS p.PTS:points {more} ."
_PLAYER_LINES = (
    "{name} p.PTS:scored p.PTS p.PTS:points {more} .",
    "{name} added|had|finished_with p.PTS p.PTS:points {more} .",
    "{name} p.PTS:scored p.PTS p.PTS:points on p.FGM - of - p.FGA p.FGM:shooting .",
    "{name} had p.PTS p.PTS:points ( p.FGM - p.FGA p.FGM:FG ) in p.MIN p.MIN:minutes .",
    "For p.TEAM_CITY , {name} contributed p.PTS p.PTS:points {more} .",
)
_BENCH_LINE = "p.PLAYER_NAME had|added p.PTS p.PTS:points off the p.START_POSITION:bench ."
_PAIR_LINE = "p.PLAYER_NAME and q.PLAYER_NAME had p.PTS and q.PTS p.PTS:points , respectively ."
_MORE = (
    "and p.REB p.REB:rebounds|boards",
    "and p.AST p.AST:assists",
    ", p.REB p.REB:rebounds and p.AST p.AST:assists",
    ", p.AST p.AST:assists and p.STL p.STL:steals",
    "in p.MIN p.MIN:minutes",
)
_FOLLOW_UPS = (
    "He also p.REB:grabbed|pulled_down p.REB p.REB:rebounds|boards .",
    "He p.AST:dished_out p.AST p.AST:assists as well .",
    "p.SECOND_NAME also had p.STL p.STL:steals in p.MIN p.MIN:minutes .",
)
_ASIDES = (
    "The t.NAME will travel|rest before their next game .",
    "t.CITY will be back at home next week .",
    "The t.NAME have # games left on their road trip .",
    "p.SECOND_NAME missed # games last season with a sore knee|ankle|back .",
    "The crowd|coach was on edge all evening .",
    "It was the kind of night that fans will remember|forget .",
)


@dataclass
class _Summary:
    """The words written so far, with their truth."""

    tables: Tables
    random: Random
    tokens: list[str] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)

    def say(self, wording: str, roles: Roles) -> None:
        """Add one sentence."""
        self.starts.append(len(self.tokens))
        for piece in wording.split():
            if slot := _SLOT.fullmatch(piece):
                self._fill(*roles[slot[1]], column=slot[2], delta=slot[3] or "", words=slot[4])
            else:
                self.tokens += self._spell(self.random.randint(2, 14) if piece == "#" else piece)
        first = self.tokens[self.starts[-1]]
        self.tokens[self.starts[-1]] = first[0].upper() + first[1:]

    def _fill(self, table: str, position: int, column: str, delta: str, words: str | None) -> None:
        rows = self.tables[table]
        value = rows[position][column]
        if delta:
            value -= rows[1 - position][column]
        kind: Literal["number", "string", "category", "word"]
        if column in ("DAY", "START_POSITION"):
            kind = "category"
        else:
            kind = "word" if words else "string" if isinstance(value, str) else "number"
        said = self._spell(words or value)
        if value == 1:
            said = [_SINGULARS.get(word, word) for word in said]
        start, row = len(self.tokens), str(rows[position].get("_id", position))
        self.tokens += said
        operands = [position, 1 - position] if delta else [position]
        self.spans.append(
            Span(
                start=start,
                end=len(self.tokens),
                text=" ".join(said),
                tag=f"{table}.{column}{delta}",
                row=row,
                value=value,
                cells=[f"/tables/{table}/{at}{step(column)}" for at in operands],
                kind=kind,
                probability=1.0,
            )
        )

    def _spell(self, choices: str | int) -> list[str]:
        if isinstance(choices, str):
            return self.random.choice(choices.split("|")).replace("_", " ").split()
        in_words = choices < len(_SMALL_NUMBERS) and self.random.random() < 0.5
        return [_SMALL_NUMBERS[choices] if in_words else str(choices)]


def write_summary(id: str, tables: Tables, random: Random) -> tuple[Document, Alignment]:
    """A game's document, and the truth of its spans."""
    summary, teams = _Summary(tables, random), tables["team"]
    winner = int(teams[1]["PTS"] > teams[0]["PTS"])
    roles = {"w": ("team", winner), "l": ("team", 1 - winner), "g": ("game", 0)}
    margin = abs(teams[0]["PTS"] - teams[1]["PTS"])
    summary.say(random.choice(_RESULTS).format(verb=_result_verbs(margin)), roles)
    for side in (winner, 1 - winner):
        _report_team(summary, side)
    document = Document(id, summary.tokens, summary.starts, tables)
    return document, Alignment(id=id, tokens=summary.tokens, spans=summary.spans)


def _result_verbs(margin: int) -> str:
    if margin <= CLOSE_GAME:
        return "edged|edged|beat"
    return "routed|blew_out|routed|defeated" if margin >= ROUT else "defeated|beat"


def _report_team(summary: _Summary, side: int) -> None:
    random, team, players = summary.random, summary.tables["team"][side], summary.tables["player"]
    own = [row for row, player in enumerate(players) if player["TEAM_CITY"] == team["CITY"]]
    best, second, third, fourth, *_ = sorted(own, key=lambda row: -players[row]["PTS"])
    roles = {"t": ("team", side), "p": ("player", best)}
    summary.say(random.choice(_TEAM_LINES).format(judged=_judged(team["FG_PCT"])), roles)
    summary.say(_BEST_SCORER.format(more=random.choice(_MORE[:3])), roles)
    _report_player(summary, second)
    if random.random() < 0.3:
        summary.say(_PAIR_LINE, {"p": ("player", third), "q": ("player", fourth)})
    else:
        _report_player(summary, third)
    reserve = random.choice([row for row in own if players[row]["START_POSITION"] is None])
    if reserve not in (best, second, third, fourth) and random.random() < 0.6:
        summary.say(_BENCH_LINE, {"p": ("player", reserve)})
    if random.random() < 0.7:
        summary.say(random.choice(_ASIDES), roles)


def _judged(percentage: int) -> str:
    if percentage >= GOOD_SHOOTING:
        return "an t.FG_PCT:efficient|impressive"
    return "a t.FG_PCT:dismal|meager" if percentage <= POOR_SHOOTING else ""


def _report_player(summary: _Summary, row: int) -> None:
    random, roles = summary.random, {"p": ("player", row)}
    position = _POSITIONS[summary.tables["player"][row]["START_POSITION"]]
    name = f"p.START_POSITION:{position} " * (random.random() < 0.25) + "p.PLAYER_NAME"
    more = random.choice(_MORE)
    summary.say(random.choice(_PLAYER_LINES).format(name=name, more=more), roles)
    fresh = [line for line in _FOLLOW_UPS if not any(s in line and s in more for s in _STATS)]
    if fresh and random.random() < 0.4:
        summary.say(random.choice(fresh), roles)
