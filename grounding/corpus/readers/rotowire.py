"""RotoWire (Wiseman, Shieber and Rush 2017): basketball box scores with their summaries."""

import hashlib
import shutil
import tarfile
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from grounding.corpus.document import Document, Origin, Tables
from grounding.corpus.pointers import step
from grounding.corpus.readers.json_files import json_list
from grounding.corpus.readers.sources import at, open_bytes, suffix_of
from grounding.corpus.sentences import sentence_starts
from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.values import WEEKDAYS

SPLITS = ("train", "valid", "test")
ARCHIVE_URL = (
    "https://raw.githubusercontent.com/harvardnlp/boxscore-data/"
    "1d9c8873b43c90200a285d8e135c19d88c603320/rotowire.tar.bz2"
)
ARCHIVE_BLOB_ID = "695f3be8269528b5b401836ff091203872185846"
_FIELDS = ("home_line", "vis_line", "box_score", "day")  # the others repeat these
_GAME_ORIGIN = (Origin("", {"DAY": "/day"}),)


def holds_games(file: Path) -> bool:
    """Whether a file starts as RotoWire's do."""
    if suffix_of(file) != ".json" or not file.is_file():
        return False
    with at(file), open_bytes(file) as stream:
        start = stream.read(2**16)
    return b'"box_score"' in start and (b'"home_line"' in start or b'"PLAYER_NAME"' in start)


def read_rotowire(path: Path, split: str) -> Iterator[Document]:
    """The games of `path/SPLIT.json`, or of the file `path`, whose name is then the split."""
    file = path if path.is_file() else path / f"{split}.json"
    if not file.is_file():
        raise GroundingError(
            f"{file} does not exist; data.path must be a folder that holds {split}.json"
        )
    for index, (place, game) in enumerate(json_list(file)):
        try:
            tokens, tables = game["summary"], _tables(game)
            if not isinstance(tokens, list) or not set(map(type, tokens)) <= {str}:
                raise TypeError("summary must be a list of strings")
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else error
            raise GroundingError(f"{place} is not a RotoWire game: {cause}") from error
        data, starts = {field: game[field] for field in _FIELDS}, sentence_starts(tokens)
        origins = _origins(game, tables)
        yield Document(f"{file.stem}-{index}", tokens, starts, tables, data=data, origins=origins)


def _origins(game: Mapping[str, Any], tables: Tables) -> dict[str, Sequence[Origin]]:
    return {
        "team": [_team_origin(side, frozenset(game[side])) for side in ("home_line", "vis_line")],
        "player": [_player_origin(row["_id"]) for row in tables["player"]],
        "game": _GAME_ORIGIN,
    }


@lru_cache
def _team_origin(side: str, keys: frozenset[str]) -> Origin:
    return Origin(step(side), {key.removeprefix("TEAM-"): step(key) for key in keys})


@lru_cache
def _player_origin(row: str) -> Origin:
    return Origin("/box_score", {}, step(row))


def _tables(game: Mapping[str, Any]) -> Tables:
    # The files list their keys in no order, so sorting gives every split the same schema.
    teams = [
        {"_id": side} | {key.removeprefix("TEAM-"): line[key] for key in sorted(line)}
        for side, line in (("home", game["home_line"]), ("vis", game["vis_line"]))
    ]
    box = dict(sorted(game["box_score"].items()))
    players = [
        {"_id": row} | {column: cells.get(row) for column, cells in box.items()}
        for row in sorted(box["PLAYER_NAME"], key=int)
    ]
    day = WEEKDAYS[datetime.strptime(game["day"], "%m_%d_%y").weekday()]
    return {"team": teams, "player": players, "game": [{"DAY": day}]}


def fetch_rotowire(cache: Path, url: str = ARCHIVE_URL, blob_id: str = ARCHIVE_BLOB_ID) -> Path:
    """The folder of the official files, which are downloaded and verified the first time."""
    folder = cache / "rotowire"
    if all((folder / f"{split}.json").is_file() for split in SPLITS):
        return folder
    archive = _download(url, folder)
    try:
        _verify(archive, url, blob_id)
        with tarfile.open(archive) as members:
            for split in SPLITS:
                source = members.extractfile(f"rotowire/{split}.json")
                assert source is not None
                with replacing(folder / f"{split}.json") as scratch, scratch.open("wb") as file:
                    shutil.copyfileobj(source, file)
    finally:
        archive.unlink(missing_ok=True)
    return folder


def _download(url: str, folder: Path) -> Path:
    import pooch

    pooch.get_logger().setLevel("WARNING")  # it would advise a SHA-256; git's id does that job
    try:
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=30)
        return Path(pooch.retrieve(url, None, "rotowire.tar.bz2", folder, downloader=downloader))
    except OSError as error:
        raise GroundingError(
            f"cannot download {url} to {folder} ({type(error).__name__}).\nFetch and unpack it "
            "elsewhere, and give data.path=DIR, the folder with train.json, valid.json, test.json"
        ) from error


def _verify(archive: Path, url: str, blob_id: str) -> None:
    content = archive.read_bytes()
    found = hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()
    if found != blob_id:
        raise GroundingError(
            f"the download of {url} is damaged or altered (git blob {found}, not {blob_id});\n"
            "try again, or give data.path=DIR"
        )
