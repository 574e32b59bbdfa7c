"""A file that is written again keeps its permissions."""

import os

import pytest

from grounding.files import replacing

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


def mode(path):
    return path.stat().st_mode & 0o777


@pytest.mark.parametrize("kept", [0o600, 0o640, 0o444, 0o666])
def test_a_file_keeps_its_mode_and_is_private_meanwhile(kept, tmp_path):
    (path := tmp_path / "errors.csv").write_text("old")
    path.chmod(kept)
    with replacing(path) as scratch:
        scratch.write_text("new")
        assert mode(scratch) == 0o600
    assert (path.read_text(), mode(path)) == ("new", kept)


def test_a_run_saved_again_stays_private(grounder, tmp_path):
    grounder.save(tmp_path)
    for file in tmp_path.iterdir():
        file.chmod(0o600)
    grounder.save(tmp_path, overwrite=True)
    assert set(map(mode, tmp_path.iterdir())) == {0o600}
