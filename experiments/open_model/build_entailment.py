"""Rebuilds the adapter that judges words against cells, from model-written reports.

    python experiments/open_model/build_entailment.py [REPORTS ...] [--epochs N]

A claim that states a cell agrees with it, and the claim's false words contradict it. So that the
words alone give nothing away, the cell is changed too: flipped, swapped or taken from its list.
Other cells and other words are unrelated. A fifth of the reports are held out, and scored.
"""

import argparse
import random
import re
import time
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import torch.nn.functional as F
from adapting import Learning
from safetensors.torch import save_file
from torch import Tensor
from written import FOLDER, Claim, Report, reports

from grounding.open import deberta, entailment
from grounding.open.entailment import AGREES, CONTRADICTS, UNRELATED, Case, Entailment

BATCH, RATE, SEEDS = 32, 1.5e-3, (0, 1)
ANSWERS = [(True, False), ("Yes", "No"), ("Y", "N"), ("1", "0"), ("true", "false")]
NEGATION = re.compile(r"\b(?:no|not|never|none|nor|neither|without|cannot|non)\b|n['’]t", re.I)
COUNT = re.compile(
    r"\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|twice|single)\b", re.I
)
# Simulated sentences on a list: whether each says that the item is in it, and its words.
LISTINGS = [
    (True, "There is [{}] too."), (False, "There is [no {}]."),
    (True, "It [includes {}]."), (False, "It [does not include {}]."),
    (True, "They also have [{}]."), (False, "They don't have [{}]."),
    (True, "It comes [with {}]."), (False, "It comes [without {}]."),
    (True, "{} [is on the list]."), (False, "{} [is missing]."),
]  # fmt: skip

Keys = tuple[str | int, ...]
Words = tuple[str, int, int]  # a sentence, and a span of it


class Example(NamedTuple):
    case: Case
    label: int
    kind: str


class Examples:
    """Those of one report, drawn anew at each pass."""

    def __init__(self, report: Report, rng: random.Random) -> None:
        self.text, self.data, self.claims = report.text, report.data, report.claims
        self.rng, self.cells = rng, dict(leaves(self.data))
        self.paths = {
            "".join("/" + str(key).replace("~", "~0").replace("/", "~1") for key in path): path
            for path in self.cells
        }

    def __iter__(self) -> Iterator[Example]:
        stated = [(claim, path) for claim in self.claims if (path := self.stated(claim))]
        for claim, path in stated:
            yield from self.on_cell(claim, path)
            yield from self.beside_another(claim, path, stated)
            if self.rng.random() < 0.5:
                yield from self.unmarked(claim, path)
        items = [path for path in self.cells if len(self.list_of(path)) > 1]
        items = [path for path in items if re.fullmatch(r"[a-z -]{3,24}", self.cells[path])]
        for path in self.rng.sample(items, min(len(items), 2)):
            yield from self.listings(self.key(path), self.list_of(path), self.cells[path])
        for claim in self.claims:
            yield from self.on_search(claim)
            compares = claim.result and claim.result.op and not COUNT.search(claim.words)
            if compares and self.rng.random() < 0.15:
                yield from self.beside_another(claim, (), [])

    def stated(self, claim: Claim) -> Keys:
        """The cell that a claim states in words, if it does."""
        found = claim.result
        if found and found.op == "eq" and found.args[1].op == "constant":
            found = found.args[0]
        if not found or len(found.cells or ()) != 1 or not (path := self.paths.get(found.cells[0])):
            return ()
        value, counts = self.cells[path], COUNT.search(claim.words)
        if isinstance(value, str) and re.search(r"[^\W\d]{2}|^\D$", value):
            return path if not counts or self.rng.random() < 0.4 else ()
        if isinstance(value, bool) or value in (None, "", "-", []):
            return path
        return path if value in (0, 1, "0", "1") and not counts else ()

    def on_cell(self, claim: Claim, path: Keys) -> Iterator[Example]:
        rng, value, key = self.rng, self.cells[path], self.key(path)
        true, false = self.words(claim), claim.false and self.words(claim, claim.false)
        literal = isinstance(value, str) and value.lower() in claim.words.lower()
        listed = self.list_of(path)
        values = listed if listed and rng.random() < 0.8 else [value]
        opposite = self.opposite(value)
        kind = "list" if listed else "answer" if opposite else "literal" if literal else "category"

        def pair(cells: Sequence[Any], holds: bool, kind: str) -> Iterator[Example]:
            yield example(key, cells, true, AGREES if holds else CONTRADICTS, kind)
            if false:
                yield example(key, cells, false, CONTRADICTS if holds else AGREES, kind)

        if kind != "literal" or rng.random() < 0.6:
            yield from pair(values, True, kind)
        if opposite:
            flipped = pair(opposite, False, "flipped")
            yield from (e for e in flipped if e.label != AGREES or not COUNT.search(claim.false))
            return
        said = stems(f"{value} {claim.words}")
        others = [other for other in listed or self.column(path) if not stems(other) & said]
        others = rng.sample(others, min(len(others), 8))
        short = false and max(len(w.split()) for w in (value, claim.words, claim.false)) < 4
        if others and not NEGATION.search(claim.words):
            rest = others if listed else others[: rng.choice((1, 1, 2, 8))]
            yield example(key, rest, true, CONTRADICTS, "swapped")
            rest.insert(rng.randint(0, len(rest)), value)
            yield example(key, rest, true, AGREES, "swapped")
        elif short and rng.random() < 0.5:
            yield from pair([claim.false], False, "rewritten")
        copula = re.search(r"\b(?:is|are|was|were) $", true[0][: true[1]])
        if copula and false and not listed and not NEGATION.search(true[0] + false[0]):
            for words, label in ((claim.words, CONTRADICTS), (claim.false, AGREES)):
                yield example(key, values, self.words(claim, f"not {words}"), label, "negated")

    def on_search(self, claim: Claim) -> Iterator[Example]:
        """A claim that a list or a text has something, or lacks it."""
        found = claim.result
        if lacks := found and found.op == "no":
            found = found.args[0]
        if not found or found.op != "has" or len(found.args[0].cells or ()) != 1:
            return
        pointer, part = found.args[0].cells[0], str(found.args[1].value)
        paths = [own for at, own in self.paths.items() if f"{at}/".startswith(f"{pointer}/")]
        if not paths:  # the cell is in a string of JSON
            return
        key, values = self.key(paths[0]), [self.cells[path] for path in paths]
        changed = [value for value in values if part.lower() not in str(value).lower()]
        if lacks:
            changed.insert(self.rng.randint(0, len(changed)), part)
        true = self.words(claim)
        yield example(key, values, true, AGREES, "list")
        yield example(key, changed, true, CONTRADICTS, "swapped")
        if claim.false:
            false = self.words(claim, claim.false)
            yield example(key, values, false, CONTRADICTS, "list")
            if part.lower() in false[0].lower():
                yield example(key, changed, false, AGREES, "swapped")
        yield from self.beside_another(claim, paths[0], [])

    def listings(self, key: str, listed: list[str], item: str) -> Iterator[Example]:
        has, wording = self.rng.choice(LISTINGS)
        before, words, after = (part.format(item) for part in re.split(r"[\[\]]", wording))
        span = before + words + after, len(before), len(before + words)
        rest = [other for other in listed if not stems(other) & stems(item) and other != item]
        yield example(key, listed, span, AGREES if has else CONTRADICTS, "simulated")
        yield example(key, rest, span, CONTRADICTS if has else AGREES, "simulated")

    def beside_another(
        self, claim: Claim, own: Keys, stated: Sequence[tuple[Claim, Keys]]
    ) -> Iterator[Example]:
        """The words beside a cell that a claim nearby states, and beside any other."""
        near = [path for c, path in stated if abs(c.start - claim.start) < 70]
        worded = [path for path, value in self.cells.items() if not re.search(r"\d", str(value))]
        said = stems(f"{claim.words} {claim.false or ''}")
        for paths, kind in ((near, "a neighbour's cell"), (worded, "another cell")):
            paths = [
                path
                for path in paths
                if path and field(path) != field(own) and not stems(self.cells[path]) & said
                if own or str(path[-1]) not in claim.query
            ]
            if paths and self.rng.random() < 0.75:
                path = self.rng.choice(paths)
                words = self.words(claim, self.rng.choice((None, claim.false)))
                yield example(self.key(path), self.selection(path), words, UNRELATED, kind)

    def unmarked(self, claim: Claim, path: Keys) -> Iterator[Example]:
        """Words that claim nothing, near the claim or anywhere, beside its cell."""
        reach = self.rng.choice((60, len(self.text)))
        spans = [
            found.span()
            for found in re.finditer(rf"\w[\w'’-]*(?: \w+){{{self.rng.randrange(3)}}}", self.text)
            if abs(found.start() - claim.start) < reach and len(found[0]) > 3
            if not stems(found[0]) & stems([self.cells[path], *self.column(path)])
        ]
        for mark in self.claims:
            spans = [(a, b) for a, b in spans if b < mark.start or a > mark.end]
        if spans:
            words = self.words(Claim(*self.rng.choice(spans), "", "none", None, None))
            yield example(self.key(path), self.selection(path), words, UNRELATED, "other words")

    def words(self, claim: Claim, instead: str | None = None) -> Words:
        """The claim in its sentence. Now and then a word more is marked, as a finder's may be."""
        start, end = claim.start, claim.end
        before = re.split(r"(?<=[.!?])\s|\n", self.text[:start])[-1]
        after = re.split(r"(?<=[.!?])\s|\n", self.text[end:])[0]
        words = instead or self.text[start:end]
        start, end = len(before), len(before + words)
        if self.rng.random() < 0.1 and (word := re.search(r"\w+ $", before)):
            start = word.start()
        if self.rng.random() < 0.1 and (word := re.match(r" \w+", after)):
            end += word.end()
        return before + words + after, start, end

    def at(self, path: Keys) -> Any:
        found = self.data
        for key in path:
            found = found[key]
        return found

    def in_grid(self, path: Keys) -> bool:
        return len(path) > 1 and isinstance(path[-1], int) and isinstance(path[-2], int)

    def key(self, path: Keys) -> str:
        """A cell's last keys; in a grid or a list of pairs, its row's label and its header."""
        names = [key for key in path if isinstance(key, str)][-self.rng.choice((1, 2, 2)) :]
        row = self.at(path[:-1])
        first = next(iter(row.values() if isinstance(row, dict) else row))
        label = [first] if isinstance(first, str) and first != self.cells[path] else []
        if self.in_grid(path):
            grid, beside = self.at(path[:-2]), self.at(path[:-3])
            beside = list(beside.values()) if isinstance(beside, dict) else []
            above = grid[: path[-2]] if len(row) > 2 else []  # a list of pairs needs no header
            headers = (
                own[path[-1]]
                for own in (*beside, *above)
                if isinstance(own, list) and len(own) == len(row)
                if all(isinstance(cell, str) and not self.opposite(cell) for cell in own[1:])
            )
            header = str(next(headers, None) or "")
            return (
                header
                if header and beside and self.rng.random() < 0.5
                else " ".join([*label, header])
            )
        if len(path) > 1 and isinstance(path[-2], int) and len(row) <= 3:
            return " ".join([*label, names[-1]])
        return " ".join(names)

    def list_of(self, path: Keys) -> list[str]:
        """The list of words that a cell is in, if it is in one."""
        holder = self.at(path[:-1])
        plain = isinstance(holder, list) and all(isinstance(own, str) for own in holder)
        return holder if plain and not self.in_grid(path) else []

    def column(self, path: Keys) -> list[str]:
        """The distinct values of a cell's field, where they seem to be of one kind."""
        values = [value for own, value in self.cells.items() if field(own) == field(path)]
        values = values[self.in_grid(path) :]
        if not all(isinstance(value, str) and not re.search(r"\d", value) for value in values):
            return []
        distinct = list(dict.fromkeys(values))
        records = not self.in_grid(path) and len(self.at(path[:-1])) > 3
        alike = records or len(distinct) < len(values)
        return distinct if alike and not any(map(self.opposite, distinct)) else []

    def selection(self, path: Keys) -> list[Any]:
        """A cell's list, its column now and then, or itself."""
        column = self.column(path)[:6] if self.rng.random() < 0.3 else []
        return self.list_of(path) or column or [self.cells[path]]

    def opposite(self, value: Any) -> list[Any]:
        """For a yes, a no or an empty cell, the cell that says otherwise."""
        if value in (None, "", "-", []):
            return [True]
        if str(value) in ("0", "0.0"):
            return [self.rng.choice((1, 1, 1, 2, 3, self.rng.randint(4, 60)))]
        word = str(value).lower().removesuffix(".0")
        for yes, no in ANSWERS:
            if word in (str(yes).lower(), str(no).lower()):
                return [no if word == str(yes).lower() else yes]
        return []


def leaves(value: Any, path: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    if value and isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[key], (*path, key))
    else:
        yield path, value


def field(path: Keys) -> Keys:
    """A path without its row: what the cells of a column or a list share."""
    rows = [at for at, key in enumerate(path) if isinstance(key, int)]
    if not rows:
        return path
    row = rows[-2] if rows[-2:] == [len(path) - 2, len(path) - 1] else rows[-1]
    return (*path[:row], *path[row + 1 :])


def stems(words: Any) -> set[str]:
    return {word[:4] for word in re.findall(r"[^\W_]{3,}", str(words).lower())}


def example(key: str, cells: Sequence[Any], words: Words, label: int, kind: str) -> Example:
    values = (c if isinstance(c, bool) else None if c in (None, [], {}) else str(c) for c in cells)
    return Example(Case(key, tuple(values), *words), label, kind)


class Learner(Learning, Entailment):
    """Starts a new adapter."""

    def __init__(self) -> None:
        model = deberta.load()
        # The pretrained model is too sure that an unrelated cell contradicts.
        halved = {"classifier.weight": -model.weights["classifier.weight"] / 2}
        super().__init__(model, torch.device("cpu"), halved)


def train(epochs: Sequence[Sequence[Example]], rng: random.Random) -> dict[str, Tensor]:
    learner, batches = Learner(), []
    for examples in epochs:
        pairs = [(learner.tokenize(own.case), own.label) for own in examples]
        pairs.sort(key=lambda pair: len(pair[0].ids) + 4 * rng.random())
        some = [pairs[first : first + BATCH] for first in range(0, len(pairs), BATCH)]
        batches += rng.sample(some, len(some))
    weights = list(learner.adapter.values())
    optimizer = torch.optim.AdamW(weights, RATE, (0.9, 0.98), fused=True)
    losses = []
    for step, batch in enumerate(batches, 1):
        optimizer.param_groups[0]["lr"] = RATE * min(step / 30, 1 - step / len(batches))
        tokens, labels = zip(*batch, strict=True)
        loss = F.cross_entropy(learner.logits(tokens), torch.tensor(labels), label_smoothing=0.01)
        optimizer.zero_grad()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        losses.append(loss.item())
        if step % 50 == 0:
            recent, spent = np.mean(losses[-50:]), time.process_time()
            print(f"{step} of {len(batches)}: loss {recent:.3f}, {spent:.0f} s", flush=True)
    return {name: weight.detach().half() for name, weight in learner.adapter.items()}


def mean(adapters: Sequence[dict[str, Tensor]]) -> dict[str, Tensor]:
    """One adapter that makes their mean change. It judges better than any of them, as fast."""

    def joined(name: str, parts: list[Tensor]) -> Tensor:
        if name.endswith(".down"):
            return torch.cat(parts)
        return (torch.cat(parts, 1) if name.endswith(".up") else sum(parts)) / len(parts)

    return {name: joined(name, [own[name] for own in adapters]) for name in adapters[0]}


def score(examples: Sequence[Example], judged: np.ndarray) -> None:
    """Print how well the chance of a contradiction tells false words from true ones."""
    chance = np.exp(judged[:, CONTRADICTS])
    labels, kinds = (np.array([own[part] for own in examples]) for part in (1, 2))
    groups = {"as written": ("answer", "category", "list", "literal")}
    groups |= {"paraphrased": ("answer", "category")} | {k: (k,) for k in sorted(set(kinds))}
    for name, members in groups.items():
        agree, differ, apart = (chance[np.isin(kinds, members) & (labels == k)] for k in range(3))
        figures = []
        if len(agree) and len(differ):
            figures.append(f"AUC {(differ[:, None] > agree).mean():.3f}")
            for rate in (0.01, 0.02):
                caught = (differ > np.quantile(agree, 1 - rate)).mean()
                figures.append(f"caught {caught:.2f} at {rate:.0%} false")
        for what, own in (("true", agree), ("false", differ), ("unrelated", apart)):
            if len(own):
                over = f"{(own > 0.5).mean():.3f} over 0.5, {(own > 0.9).mean():.3f} over 0.9"
                figures.append(f"of {len(own)} {what}, {over}")
        print(f"{name}: {'; '.join(figures)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="*", type=Path, default=[FOLDER], help="files or folders")
    parser.add_argument("--epochs", type=int, default=2)
    options, rng = parser.parse_args(), random.Random(0)
    taught, held, adapters = [], [], []
    for report in (own for place in options.reports for own in reports(place)):
        unseen = zlib.crc32(report.id.partition("--")[0].encode()) % 5 == 0
        (held if unseen else taught).append(Examples(report, rng))
    tests = [own for report in held for own in report]
    for seed in SEEDS:
        torch.manual_seed(seed)
        epochs = [[own for report in taught for own in report] for _ in range(options.epochs)]
        adapters.append(train(epochs, rng))
    save_file(mean(adapters), entailment.ADAPTER)
    score(tests, Entailment(deberta.load(), torch.device("cpu"))([own.case for own in tests]))


if __name__ == "__main__":
    main()
