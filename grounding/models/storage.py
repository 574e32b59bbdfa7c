"""Run folders: safetensors and JSON, each file written whole."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.models.training import Metrics

FORMAT = 1

_MANIFEST = "run.json"  # written last, so it marks a finished run
_WEIGHTS = "weights.safetensors"
_CHECKPOINT = "checkpoint.safetensors"
_METRICS = "metrics.jsonl"
_TEMPLATES = "templates.yaml"
_PARTS = ("schema", "vocabulary", "lexicon")


@dataclass(frozen=True)
class Checkpoint:
    """A training after some epoch. `fingerprint` stands for its data and settings."""

    fingerprint: str
    weights: dict[str, Tensor]
    state: dict[str, Tensor]
    history: list[Metrics]


@dataclass(frozen=True)
class Run:
    """A finished run, as its files hold it."""

    manifest: dict[str, Any]
    schema: Any
    vocabulary: Any
    lexicon: Any
    weights: dict[str, Tensor]
    history: list[Metrics]
    templates: str  # YAML, which only `generate` reads


class RunFolder:
    """One run's place on disk."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path)

    def require_free(self, overwrite: bool) -> None:
        """Refuse to write over a finished run, or over other files with a run's names."""
        if self.path.exists() and not self.path.is_dir():
            raise GroundingError(f"{self.path} is a file; give a folder for the run")
        if overwrite or (self.path / _CHECKPOINT).exists():
            return
        for name in (
            _MANIFEST,
            _WEIGHTS,
            _METRICS,
            _TEMPLATES,
            *(f"{part}.json" for part in _PARTS),
        ):
            if (self.path / name).exists():
                what = "a finished run" if name == _MANIFEST else f"a file named {name}"
                raise GroundingError(
                    f"{self.path} already holds {what}; "
                    "choose another folder, or set overwrite=true"
                )

    def resume(self, fingerprint: str, overwrite: bool) -> Checkpoint | None:
        """The checkpoint of this very training, if it was interrupted."""
        if not (self.path / _CHECKPOINT).exists():
            return None
        tensors, notes = self._read_tensors(_CHECKPOINT)
        if notes.get("fingerprint") != fingerprint:
            if overwrite:
                return None
            raise GroundingError(
                f"{self.path} holds an unfinished run with other data or settings; "
                "repeat its command, choose another folder, or set overwrite=true"
            )
        weights, state = (
            {
                key.removeprefix(part): value
                for key, value in tensors.items()
                if key.startswith(part)
            }
            for part in ("weights/", "state/")
        )
        return Checkpoint(fingerprint, weights, state, json.loads(notes["history"]))

    def keep(self, checkpoint: Checkpoint) -> None:
        """Replace the checkpoint."""
        tensors = {f"weights/{key}": value for key, value in checkpoint.weights.items()}
        tensors |= {f"state/{key}": value for key, value in checkpoint.state.items()}
        notes = {"fingerprint": checkpoint.fingerprint, "history": json.dumps(checkpoint.history)}
        self._write_tensors(_CHECKPOINT, tensors, notes)
        if not (self.path / _MANIFEST).exists():  # a run being replaced stays whole until the end
            self._write_metrics(checkpoint.history)

    def write(self, run: Run) -> None:
        """Write a finished run, and drop the checkpoint."""
        (self.path / _MANIFEST).unlink(missing_ok=True)
        self._write_tensors(_WEIGHTS, run.weights)
        self._write_metrics(run.history)
        for part in _PARTS:
            self._write_json(f"{part}.json", getattr(run, part))
        self._write(_TEMPLATES, run.templates.encode())
        self._write_json(_MANIFEST, {"format": FORMAT, **run.manifest})
        for leftover in (self.path / _CHECKPOINT, *self.path.glob(".*.partial.*")):
            leftover.unlink(missing_ok=True)

    def read(self) -> Run:
        """Read a finished run."""
        if not (self.path / _MANIFEST).exists():
            if (self.path / _CHECKPOINT).exists():
                raise GroundingError(
                    f"{self.path} is unfinished; repeat its train command to resume"
                )
            raise GroundingError(
                f"{self.path} is not a run folder (no {_MANIFEST}); give train's `out`"
            )
        manifest = self._read_json(_MANIFEST)
        if not isinstance(manifest, dict) or not isinstance(manifest.get("format"), int):
            raise self.damaged(_MANIFEST, "no format version")
        if manifest["format"] > FORMAT:
            raise GroundingError(
                f"{self.path} has run format {manifest['format']}, and this version of grounding "
                f"reads up to {FORMAT}; upgrade grounding"
            )
        parts = {part: self._read_json(f"{part}.json") for part in _PARTS}
        history = self._read_json(_METRICS)
        weights = self._read_tensors(_WEIGHTS)[0]
        edited = self.path / _TEMPLATES  # by people, so its state must not keep a run from loading
        templates = edited.read_text("utf-8-sig", "replace") if edited.is_file() else ""
        return Run(manifest, **parts, weights=weights, history=history, templates=templates)

    def damaged(self, name: str, cause: object) -> GroundingError:
        """The error for a file that cannot be used."""
        first_line = str(cause).partition("\n")[0]
        return GroundingError(
            f"cannot read {self.path / name} ({first_line}); restore it or train again"
        )

    def _read_json(self, name: str) -> Any:
        try:
            text = (self.path / name).read_text("utf-8")
            return (
                list(map(json.loads, text.splitlines())) if name == _METRICS else json.loads(text)
            )
        except (OSError, ValueError) as error:
            raise self.damaged(name, error) from error

    def _read_tensors(self, name: str) -> tuple[dict[str, Tensor], dict[str, str]]:
        try:
            with safe_open(self.path / name, "pt") as file:
                keys = file.keys()
                return {key: file.get_tensor(key).clone() for key in keys}, file.metadata() or {}
        except (OSError, SafetensorError) as error:
            raise self.damaged(name, error) from error

    def _write(self, name: str, content: bytes) -> None:
        with replacing(self.path / name) as scratch:
            scratch.write_bytes(content)

    def _write_json(self, name: str, data: Any) -> None:
        self._write(name, json.dumps(data, indent=1, ensure_ascii=False, default=str).encode())

    def _write_metrics(self, history: list[Metrics]) -> None:
        self._write(_METRICS, "".join(json.dumps(line) + "\n" for line in history).encode())

    def _write_tensors(
        self, name: str, tensors: Mapping[str, Tensor], notes: dict[str, str] | None = None
    ) -> None:
        on_host = {key: value.detach().cpu().contiguous().clone() for key, value in tensors.items()}
        self._write(name, save(on_host, notes))
