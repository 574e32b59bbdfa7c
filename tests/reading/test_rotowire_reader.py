import io
import json
import subprocess
import tarfile
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from grounding import GroundingError, read_corpus
from grounding.corpus.readers.rotowire import SPLITS, fetch_rotowire

GAME = {
    "summary": ["Arlo", "scored", "9", ".", "Good", "."],
    "day": "12_31_16",
    "home_line": {"TEAM-NAME": "Herons", "TEAM-PTS": "90"},
    "vis_line": {"TEAM-PTS": "80", "TEAM-NAME": "Otters"},
    "box_score": {"PLAYER_NAME": {"10": "Bram", "2": "Arlo"}, "PTS": {"2": "9", "10": "N/A"}},
}


def test_a_game_becomes_three_tables(tmp_path):
    (tmp_path / "valid.json").write_text(json.dumps([GAME]))
    [game] = read_corpus(tmp_path, split="valid")
    assert (game.id, game.tokens, game.sentence_starts) == ("valid-0", GAME["summary"], [0, 4])
    assert game.tables == {
        "team": [
            {"_id": "home", "NAME": "Herons", "PTS": "90"},
            {"_id": "vis", "NAME": "Otters", "PTS": "80"},
        ],
        "player": [
            {"_id": "2", "PLAYER_NAME": "Arlo", "PTS": "9"},
            {"_id": "10", "PLAYER_NAME": "Bram", "PTS": "N/A"},
        ],
        "game": [{"DAY": "Saturday"}],
    }
    assert read_corpus(tmp_path / "valid.json").documents == [game]


def test_a_generators_lines_keep_their_tokens(tmp_path):
    (tmp_path / "train.json").write_text(json.dumps([GAME]))
    (tmp_path / "out.txt").write_text("Kidd-Gilchrist had 3Pt .\n")
    [game] = read_corpus(tmp_path, texts=tmp_path / "out.txt")
    assert game.tokens == ["Kidd-Gilchrist", "had", "3Pt", "."]
    (tmp_path / "out.txt").write_text("He had 9, on 3-of-4.\n")
    [game] = read_corpus(tmp_path, texts=tmp_path / "out.txt")
    assert " ".join(game.tokens) == "He had 9 , on 3 - of - 4 ."


def test_missing_splits_and_broken_games(tmp_path):
    with pytest.raises(GroundingError, match="folder that holds train.json"):
        read_corpus(tmp_path)
    (tmp_path / "train.json").write_text(json.dumps([GAME, {"summary": []}]))
    with pytest.raises(GroundingError, match="entry 1 is not a RotoWire game.*home_line"):
        read_corpus(tmp_path)


@pytest.fixture
def served(tmp_path, monkeypatch):
    """An archive on a loopback server: its URL, its blob id as git gives it, and its file."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    archive, content = tmp_path / "rotowire.tar.bz2", json.dumps([GAME]).encode()
    with tarfile.open(archive, "w:bz2") as members:
        for split in SPLITS:
            member = tarfile.TarInfo(f"rotowire/{split}.json")
            member.size = len(content)
            members.addfile(member, io.BytesIO(content))
    blob_id = subprocess.check_output(["git", "hash-object", archive], text=True).strip()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield f"http://127.0.0.1:{server.server_port}/{archive.name}", blob_id, archive
        server.shutdown()


def test_the_archive_is_downloaded_once(served, tmp_path, capsys):
    url, blob_id, archive = served
    folder = fetch_rotowire(tmp_path / "cache", url, blob_id)
    assert "100%" in capsys.readouterr().err
    archive.unlink()
    assert fetch_rotowire(tmp_path / "cache", url, blob_id) == folder
    assert len(read_corpus(folder, split="test")) == 1


def test_an_altered_archive_is_not_kept(served, tmp_path):
    url, blob_id, archive = served
    archive.write_bytes(archive.read_bytes() + b"!")
    with pytest.raises(GroundingError, match="damaged or altered"):
        fetch_rotowire(tmp_path / "cache", url, blob_id)
    assert not list((tmp_path / "cache/rotowire").iterdir())


def test_a_failed_download_says_how_to_give_a_path(served, tmp_path):
    url, blob_id, archive = served
    archive.unlink()
    with pytest.raises(GroundingError, match="data.path=DIR"):
        fetch_rotowire(tmp_path / "cache", url, blob_id)
