"""A simulated basketball league: invented games, their summaries, and the truth of every span."""

from dataclasses import dataclass
from random import Random
from typing import Any

from grounding.alignment import Alignment
from grounding.corpus.document import Corpus
from grounding.corpus.league_writer import Tables, write_summary
from grounding.errors import GroundingError
from grounding.values import WEEKDAYS

GAMES = {"train": 200, "valid": 40, "test": 40}
STARTERS = ("G", "G", "F", "F", "C")
RESERVES = 3

_TEAMS = (
    ("Ashford", "Herons"),
    ("Brackwater", "Otters"),
    ("Caldermoor", "Comets"),
    ("Dunmarsh", "Lynxes"),
    ("Elmsgate", "Voyagers"),
    ("Fennick Bay", "Anchors"),
    ("Glenhollow", "Badgers"),
    ("Harrowick", "Falcons"),
    ("Ivelmouth", "Pilots"),
    ("Juniper Falls", "Foxes"),
    ("Kestwick", "Miners"),
    ("Larkhaven", "Sparks"),
)
_FIRST_NAMES = "Arlo Bram Cato Dario Emil Faris Gil Hugo Ivo Jonas Kofi Lev Milo Nuno Oren Pavel "
_FIRST_NAMES += "Quill Rafi Sami Teo Ulric Vito Wim Xavi Yuri Zeno"
_STEMS = "Ald Bex Corm Drav Esk Fal Grim Holm Ist Jarv Kell Lund Morv Nyst Orl Prest"
_ENDINGS = "enby ovic ander wright etti ucci"


@dataclass(frozen=True)
class League:
    """A split of the league. `truth` holds each document's spans, as `align` would give them."""

    corpus: Corpus
    truth: list[Alignment]


def simulate_league(split: str = "train", games: int | None = None, seed: int = 0) -> League:
    """Play and report `games` games. All splits and seeds share the teams and their players."""
    if split not in GAMES:
        raise GroundingError(f"the simulated league has no split {split!r}; use {', '.join(GAMES)}")
    random, rosters = Random(f"{split} {seed}"), _rosters()
    reports = [
        write_summary(f"{split}-{index}", _play(rosters, random), random)
        for index in range(GAMES[split] if games is None else games)
    ]
    corpus = Corpus([document for document, _ in reports], name=f"simulated league ({split})")
    return League(corpus, [truth for _, truth in reports])


def _rosters() -> dict[tuple[str, str], list[tuple[str, str]]]:
    random, size = Random(0), len(STARTERS) + RESERVES
    surnames = [stem + ending for stem in _STEMS.split() for ending in _ENDINGS.split()]
    random.shuffle(surnames)
    return {
        team: [(first, surnames.pop()) for first in random.sample(_FIRST_NAMES.split(), size)]
        for team in _TEAMS
    }


def _play(rosters: dict[tuple[str, str], list[tuple[str, str]]], random: Random) -> Tables:
    teams, players = [], []
    for side, (city, name) in zip(("home", "vis"), random.sample(_TEAMS, 2), strict=True):
        roster = random.sample(rosters[city, name], len(STARTERS) + RESERVES)
        positions = [*STARTERS, *[None] * RESERVES]
        lines = [_player(*pair, city, random) for pair in zip(roster, positions, strict=True)]
        teams.append({"_id": side, "NAME": name, "CITY": city} | _totals(lines, random))
        players += lines
    if teams[0]["PTS"] == teams[1]["PTS"]:
        return _play(rosters, random)
    return {"team": teams, "player": players, "game": [{"DAY": random.choice(WEEKDAYS)}]}


def _player(
    name: tuple[str, str], position: str | None, city: str, random: Random
) -> dict[str, Any]:
    minutes = random.randint(26, 42) if position else random.randint(10, 26)
    attempts = max(2, round(minutes * random.uniform(0.2, 0.6)))
    made = max(1, round(attempts * random.uniform(0.25, 0.68)))

    def per_minute(most: float) -> int:
        return round(minutes * random.uniform(0, most))

    return {
        "PLAYER_NAME": " ".join(name),
        "FIRST_NAME": name[0],
        "SECOND_NAME": name[1],
        "TEAM_CITY": city,
        "START_POSITION": position,
        "MIN": minutes,
        "PTS": 2 * made + random.randint(0, made),
        "FGM": made,
        "FGA": attempts,
        "REB": 1 + per_minute(0.2 if position == "G" else 0.38),
        "AST": per_minute(0.34 if position == "G" else 0.16),
        "STL": per_minute(0.11),
    }


def _totals(players: list[dict[str, Any]], random: Random) -> dict[str, int]:
    total = {stat: sum(p[stat] for p in players) for stat in ("PTS", "REB", "AST", "FGM", "FGA")}
    return {
        "WINS": random.randint(5, 55),
        "LOSSES": random.randint(5, 55),
        "PTS": total["PTS"],
        "FG_PCT": round(100 * total["FGM"] / total["FGA"]),
        "REB": total["REB"],
        "AST": total["AST"],
        "TOV": random.randint(6, 22),
    }
