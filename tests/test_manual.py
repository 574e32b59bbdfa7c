"""The manual's examples run, and its links lead somewhere.

A page's fenced blocks are taken in order, in a scratch folder. A block with `file=NAME` is saved.
`sh` and `python` blocks run. A `text` block must be in the output of the command before it, or be
all that the Python before it prints. The only commands left out are experiments and those that name
$DATA, the corpora that we do not ship.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from grounding.__main__ import main

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
FENCE = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```$", re.M | re.S)


def name(page):
    return str(page.relative_to(ROOT))


def has_examples(page):
    return any(kind in ("sh", "python") for kind, *_ in FENCE.findall(page.read_text("utf-8")))


def run_command(line):
    words = shlex.split(line, comments=True)
    if "$DATA" in line or "experiments/" in line:
        assert all((ROOT / word).exists() for word in words if word.startswith("experiments/"))
    elif words[0] == "make":  # its targets set up and run these very tests
        subprocess.run([*words, "--dry-run"], cwd=ROOT, check=True, capture_output=True)
    else:
        assert words[:2] == ["python", "-m"], line
        assert main([words[2].removeprefix("grounding."), *words[3:]]) == 0, line


@pytest.mark.parametrize("page", list(filter(has_examples, PAGES)), ids=name)
def test_examples_run(page, tmp_path, monkeypatch, capsys):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    names, printed, before = {}, "", None
    for kind, file, code in FENCE.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(code, "utf-8")
        elif kind == "python":
            exec(compile(code, name(page), "exec"), names)
        elif kind == "sh":
            for line in code.replace("\\\n", " ").splitlines():
                run_command(line)
                for module in tmp_path.glob("*.py"):  # as a new process would, so `trust` counts
                    sys.modules.pop(module.stem, None)
        elif kind == "text" and before == "python":
            assert code.split() == printed.split()
        elif kind == "text":
            assert " ".join(code.split()) in " ".join(printed.split())
        printed, before = capsys.readouterr().out, kind


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, *sorted(ROOT.glob("notebooks/*.ipynb"))], ids=name)
def test_links_resolve(page):
    for link in re.findall(r"\]\(([^\s():]+)\)", FENCE.sub("", page.read_text("utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
