"""Run folders: safetensors and JSON, each file written whole."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor

from grounding.errors import GroundingError
from grounding.files import replacing
from grounding.models.training import Metrics

FORMAT = 2

_MANIFEST = "run.json"  # put in place last, so it marks a finished run
_WEIGHTS = "weights.safetensors"
_CHECKPOINT = "checkpoint.safetensors"
_METRICS = "metrics.jsonl"
_TEMPLATES = "templates.yaml"
_PARTS = ("schema", "vocabulary", "lexicon", "seen")
_FILES = (_WEIGHTS, _METRICS, _TEMPLATES, *(f"{part}.json" for part in _PARTS), _MANIFEST)
# A run is written into one folder, which takes the other's name when it is whole. Only then do
# its files replace the old ones, so that one of the two runs can be read at any moment.
_UNFINISHED, _FINISHED = ".partial", ".new"


@dataclass(frozen=True)
class Checkpoint:
    """A training after some epoch. `fingerprint` stands for its data and settings."""

    fingerprint: str
    weights: dict[str, Tensor]
    state: dict[str, Tensor]
    history: list[Metrics]


@dataclass(frozen=True)
class Run:
    """A finished run, as its files hold it. A tuning of the open model has the first three."""

    manifest: dict[str, Any]
    weights: dict[str, Tensor]
    history: list[Metrics]
    schema: Any = None
    vocabulary: Any = None
    lexicon: Any = None
    seen: list[str] | None = None  # a short hash of each training document's tables
    templates: str = ""  # YAML, which only `generate` reads


class RunFolder:
    """One run's place on disk."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()

    def require_free(self, overwrite: bool, resuming: bool = False) -> None:
        """Refuse to write over a finished run, or over other files with a run's names."""
        if self.path.exists() and not self.path.is_dir():
            raise GroundingError(f"{self.path} is a file; give a folder for the run")
        if overwrite or resuming and (self.path / _CHECKPOINT).exists():
            return
        for name in reversed(_FILES):
            if self._file(name).exists():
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
        _write(self.path / _CHECKPOINT, _packed(tensors, notes))
        if not self.finished:  # a run being replaced stays whole until the end
            _write(self.path / _METRICS, _lines(checkpoint.history))

    @property
    def finished(self) -> bool:
        """Whether the folder holds a whole run."""
        return self._file(_MANIFEST).exists()

    def write(self, run: Run) -> None:
        """Write a finished run, and drop the checkpoint. If that fails, an old run stays whole."""
        stage, files = self.path / _UNFINISHED, dict(_contents(run))
        try:
            self._put_in_place()
            shutil.rmtree(stage, ignore_errors=True)
            for name, content in files.items():
                _write(stage / name, content, like=self.path / name)
            stage.rename(self.path / _FINISHED)
            self._put_in_place()
            stale = (self.path / name for name in (_CHECKPOINT, *_FILES) if name not in files)
            for leftover in (*stale, *self.path.glob(".*.partial.*")):
                leftover.unlink(missing_ok=True)
        except OSError as error:
            raise GroundingError(f"cannot write {self.path}: {error.strerror or error}") from error
        finally:
            shutil.rmtree(stage, ignore_errors=True)

    def _put_in_place(self) -> None:
        if (new := self.path / _FINISHED).is_dir():
            for name in _FILES:
                if (new / name).exists():
                    (new / name).replace(self.path / name)
            shutil.rmtree(new)

    def _file(self, name: str) -> Path:
        new = self.path / _FINISHED / name
        return new if new.exists() else self.path / name

    def manifest(self) -> dict[str, Any]:
        """A finished run's run.json."""
        if not self.finished:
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
        return manifest

    def read(self, needs: tuple[str, ...] = ()) -> Run:
        """Read a finished run, with the parts that its model `needs` and any others that it has."""
        manifest = self.manifest()
        present = (p for p in _PARTS if p in needs or self._file(f"{p}.json").exists())
        parts = {part: self._read_json(f"{part}.json") for part in present}
        history = self._read_json(_METRICS)
        weights = self._read_tensors(_WEIGHTS)[0]
        saved = manifest.get("checksum")
        if saved is not None and saved != _checksum(self._file(_WEIGHTS).read_bytes()):
            raise self.damaged(_WEIGHTS, "it has changed since it was saved")
        edited = self._file(_TEMPLATES)  # by people, so its state must not keep a run from loading
        templates = edited.read_text("utf-8-sig", "replace") if edited.is_file() else ""
        return Run(manifest, weights, history, **parts, templates=templates)

    def check_weights(self, run: Run, fresh: Mapping[str, Tensor]) -> None:
        """Refuse weights that no training gives, by the tensors of a `fresh` model."""
        for name in sorted(fresh.keys() & run.weights.keys()):
            saved, new = run.weights[name], fresh[name]
            # A tensor that starts empty gets its length from training, and [] any shape.
            sizes = (a in (0, b) for a, b in zip(new.shape, saved.shape, strict=False))
            if new.shape != (0,) and (new.ndim != saved.ndim or not all(sizes)):
                cause = f"{name} has the shape {list(saved.shape)}, not {list(new.shape)}"
                raise self.damaged(_WEIGHTS, cause)
            if "checksum" not in run.manifest:
                unbounded = name.endswith((".low", ".high")) or new.isinf().any()
                if saved.isnan().any() or not unbounded and saved.isinf().any():
                    raise self.damaged(_WEIGHTS, f"{name} is not finite")

    def damaged(self, name: str, cause: object) -> GroundingError:
        """The error for a file that cannot be used."""
        first_line = str(cause).partition("\n")[0]
        return GroundingError(
            f"cannot read {self.path / name} ({first_line}); restore it or train again"
        )

    def _read_json(self, name: str) -> Any:
        try:
            text = self._file(name).read_text("utf-8")
            return (
                list(map(json.loads, text.splitlines())) if name == _METRICS else json.loads(text)
            )
        except (OSError, ValueError, RecursionError) as error:
            raise self.damaged(name, error) from error

    def _read_tensors(self, name: str) -> tuple[dict[str, Tensor], dict[str, str]]:
        try:
            with safe_open(self._file(name), "pt") as file:
                keys = file.keys()
                return {key: file.get_tensor(key).clone() for key in keys}, file.metadata() or {}
        except (OSError, SafetensorError) as error:
            raise self.damaged(name, error) from error


def _contents(run: Run) -> Iterator[tuple[str, bytes]]:
    yield _WEIGHTS, (weights := _packed(run.weights))
    yield _METRICS, _lines(run.history)
    for part in _PARTS:
        if getattr(run, part) is not None:
            yield f"{part}.json", _json(getattr(run, part))
    if run.schema is not None:
        yield _TEMPLATES, run.templates.encode()
    yield _MANIFEST, _json({"format": FORMAT, **run.manifest, "checksum": _checksum(weights)})


def _write(path: Path, content: bytes, like: Path | None = None) -> None:
    with replacing(path, like) as scratch:
        scratch.write_bytes(content)


def _checksum(content: bytes) -> str:
    return f"sha256:{hashlib.sha256(content).hexdigest()}"


def _json(data: Any) -> bytes:
    return json.dumps(data, indent=1, ensure_ascii=False, default=str).encode()


def _lines(history: list[Metrics]) -> bytes:
    return "".join(json.dumps(line) + "\n" for line in history).encode()


def _packed(tensors: Mapping[str, Tensor], notes: dict[str, str] | None = None) -> bytes:
    return save({k: v.detach().cpu().contiguous().clone() for k, v in tensors.items()}, notes)
