"""The files under conf/, and the help that is drawn from them."""

import textwrap
from pathlib import Path
from typing import Any

import yaml

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds conf/ inside the package; a checkout holds it beside the package.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf").is_dir() else _PACKAGE.parent / "conf"


def root_config(name: str) -> dict[str, Any]:
    """A command's root file, as written."""
    return yaml.safe_load((CONF / f"{name}.yaml").read_text("utf-8"))


def groups(name: str) -> dict[str, list[str]]:
    """The choices of each group that a command takes, and its experiments under `exp`."""
    own = [g for entry in root_config(name)["defaults"] if isinstance(entry, dict) for g in entry]
    choices = {group: sorted(f.stem for f in (CONF / group).glob("*.yaml")) for group in own}
    known = {*root_config(name), *own}
    fitting = [f.stem for f in sorted(CONF.glob("exp/*.yaml")) if _changed_by(f) <= known]
    return choices | {"exp": fitting}


def _changed_by(experiment: Path) -> set[str]:
    """The options and groups that an experiment sets, through those that it builds on too."""
    content = yaml.safe_load(experiment.read_text("utf-8")) or {}
    changed = set(content)
    for entry in content.get("defaults", []):
        if isinstance(entry, dict):
            changed |= {group.split("/")[-1].split("@")[0] for group in entry}
        elif entry != "_self_":
            changed |= _changed_by(experiment.with_name(f"{Path(entry).name}.yaml"))
    return changed


def help_text(name: str, description: str) -> str:
    """What `--help` prints."""
    choices = [
        f"{'+' * (group == 'exp')}{group}={'|'.join(names)}"
        for group, names in groups(name).items()
        if names
    ]
    flags = [
        "--cfg job   print the full config, a model's options included, and stop",
        "--multirun  run once for each value in options such as seed=0,1,2",
    ]
    sections = {
        "options, as NAME=VALUE": _options(name),
        "data options, as data.NAME=VALUE": _options("data/auto") * ("data" in groups(name)),
        "choices": "\n".join(choices),
        "flags": "\n".join(flags),
    }
    parts = [f"{title}:\n{textwrap.indent(body, '  ')}" for title, body in sections.items() if body]
    return "\n\n".join([f"usage: python -m grounding.{name} [NAME=VALUE ...]", description, *parts])


def _options(name: str) -> str:
    """A config file's options with their comments, less its defaults list."""
    blocks = (CONF / f"{name}.yaml").read_text("utf-8").strip().split("\n\n")
    return "\n".join(block for block in blocks if "defaults:" not in block)
