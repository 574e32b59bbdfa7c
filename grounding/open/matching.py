"""Which tokens of a passage match which labels of its lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property, lru_cache

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor

from grounding.encoded import Trait
from grounding.open.inputs import Labels, Place, Words
from grounding.open.mentions import Mention
from grounding.open.passage import Passage
from grounding.open.text import Word
from grounding.queries.candidates import Op
from grounding.queries.lines import Role
from grounding.values import Time

Named = Mapping[str, ArrayLike]
"""Features by name: arrays of one shape, or scalars."""

_FUNCTION_WORD = 0.15  # the weight of one in a label
_ABBREVIATED = 0.6  # the match of a word to one that it begins with
_SHORTENED = re.compile("[a-z]{2,3}|[a-z][b-df-hj-np-tv-z]{3,4}")
_PART_OF_TIME = 0.6
_BLOCKS = ("paragraph", "heading", "item", "cell")
meets = lru_cache(1 << 15)(Time.meets)


def stacked(named: Named) -> Tensor:
    """[..., feature]."""
    parts = np.broadcast_arrays(*named.values())
    return half(np.stack(parts, -1, dtype=np.float32, casting="unsafe"))


def half(array: np.ndarray) -> Tensor:
    """A tensor that takes little room."""
    return torch.from_numpy(np.ascontiguousarray(array, np.float32)).half()


def slots(lists: Sequence[Sequence[int]]) -> Tensor:
    """[list, slot], padded with zeros."""
    width = max(map(len, lists), default=0)
    filled = [[*own, *[0] * (width - len(own))] for own in lists]
    return torch.from_numpy(np.array(filled, np.int32).reshape(len(lists), width))


class Matching:
    """A passage's `labels`, in the order of their `ids`, and how its tokens match them."""

    def __init__(self, passage: Passage) -> None:
        self.passage, listed = passage, passage.candidates
        operands, lines = listed.operands, passage.source.lines
        worded = (operands.op == Op.CELL) & (operands.cell >= 0)
        worded &= np.isnan(passage.facts.number[operands.cell])
        own = [lines.label(cell) for cell in operands.cell[worded].tolist()]
        around = (label for line in listed.lines for label in (*line.labels, *line.others))
        self.labels = list(dict.fromkeys([*around, *filter(None, own)]))
        self.ids = {label: at for at, label in enumerate(self.labels, 1)}
        self.of_operand = np.zeros(len(worded), np.int32)
        self.of_operand[worded] = [self.ids[label] for label in own if label]
        self.of_line = slots([[self.ids[own] for own in line.labels] for line in listed.lines])
        self.others = slots([[self.ids[own] for own in line.others] for line in listed.lines])
        families: dict[Hashable, int] = {}
        self.family = np.array(
            [families.setdefault(own.family, len(families)) for own in self.labels], int
        )
        self.role = np.array([label.role for label in self.labels])
        self._by_text: dict[str, list[int]] = defaultdict(list)
        for at, label in enumerate(self.labels):
            self._by_text[label.text].append(at)
        self._phrases = [passage.words_of(label) for label in self.labels]
        self._words = {word: 0 for words in self._phrases for word in words}
        self._words = {word: at for at, word in enumerate(self._words)}

    def mentioned(self, mention: Mention) -> np.ndarray:
        """[label]: the share of it that the mention is."""
        shares = np.zeros(len(self.labels))
        for text in self._by_text.keys() & mention.shares.keys():
            shares[self._by_text[text]] = mention.shares[text]
        # Where a column has these very words, its longer labels are rivals.
        return shares * ((shares == 1) | ~self.kin(shares == 1))

    def kin(self, chosen: np.ndarray) -> np.ndarray:
        """[label]: whether it is of a chosen one's family."""
        return np.bincount(self.family, chosen)[self.family] > 0

    def timed(self, time: Time) -> np.ndarray:
        """[label]: 1 if its time meets this one, -1 if not, and 0 if it has no such parts."""
        found = (label.time and meets(time, label.time) for label in self.labels)
        return np.array([0 if own is None else 1 if own else -1 for own in found])

    @cached_property
    def _mentions(self) -> np.ndarray:
        """[whole or part, label, token]."""
        passage = self.passage
        found = np.zeros((2, len(self.labels), len(passage.shown)), np.float32)

        def mark(tokens: range, shares: np.ndarray) -> None:
            own = found[:, :, passage.at(tokens)]
            own += np.stack([shares == 1, shares * (shares < 1)])[..., None] / len(tokens)

        for mention in passage.mentions:
            mark(mention.tokens, self.mentioned(mention))
        for tokens, time in passage.times:
            shares = (self.timed(time) > 0) * (self.role != Role.QUOTED) * _PART_OF_TIME
            given = {*time.parts, "weekday", "year", "minute"}  # these three go without saying
            for at in np.flatnonzero(shares).tolist() if not time.until else ():
                if (held := self.labels[at].time) and given.issuperset(held.parts):
                    shares[at] = 1
            mark(tokens, shares)
        for at in np.flatnonzero(self.role == Role.QUOTED).tolist():
            found[0, at, passage.at(self.labels[at].tokens)] = 1 / len(self.labels[at].tokens)
        return found

    @cached_property
    def _same(self) -> np.ndarray:
        """[word of a label, token]: one stem, or one that the other begins with."""
        found = np.zeros((len(self._words), len(self.passage.shown)), np.float32)
        by_onset: dict[str, list[tuple[Word, int]]] = defaultdict(list)
        for word, at in self._words.items():
            by_onset[word.stem[:3]].append((word, at))
        for token, place in self.passage.place.items():
            for word in self.passage.text.words[token]:
                for other, at in by_onset.get(word.stem[:3], ()):
                    if word.stem == other.stem:
                        found[at, place] = 1
                    elif word.content and word.stem.isalpha() and _abbreviates(word, other):
                        found[at, place] = max(found[at, place], _ABBREVIATED)
        tokens = [self.passage.text.tokens[token].lower() for token in self.passage.place]
        lettered = [at for at, token in enumerate(tokens) if token.isalpha()]
        initials = "".join(tokens[at][0] for at in lettered)
        for word, at in self._words.items():
            if word.content and _SHORTENED.fullmatch(word.spelling) and not found[at].any():
                for match in re.finditer(word.spelling, initials):  # `yoy`, `year on year`
                    found[at, lettered[match.start() : match.end()]] = _ABBREVIATED / len(match[0])
                pattern = re.compile(".*?".join(word.spelling))  # `wknd`, `weekend`
                longer = [place for place in lettered if pattern.match(tokens[place])]
                found[at, longer] = _ABBREVIATED / 2
        return found

    @cached_property
    def _weighted(self) -> tuple[Tensor, np.ndarray]:
        """Each label's words, and for each its weight and how well it tells the label apart."""
        pairs = list(zip(self.family.tolist(), self._phrases, strict=True))
        uses = Counter(
            (family, stem) for family, words in pairs for stem in {w.stem for w in words}
        )
        words = slots([[self._words[word] for word in own] for own in self._phrases])
        weights = np.zeros((*words.shape, 2), np.float32)
        for at, (family, own) in enumerate(pairs):
            for slot, word in enumerate(own):
                weight = 1 if word.content or len(own) == 1 else _FUNCTION_WORD
                weights[at, slot] = weight, max(weight, 0.5) / uses[family, word.stem] ** 2
        return words, weights

    @cached_property
    def _vectors(self) -> tuple[np.ndarray, np.ndarray]:
        """Those of the labels' words, and of the labels."""
        (words, weights), meanings = self._weighted, self.passage.meanings(list(self._words))
        sums = (meanings[words.numpy()] * weights[..., :1]).sum(1)
        return meanings, sums / np.linalg.norm(sums, axis=1, keepdims=True).clip(1e-6)

    @cached_property
    def _alike(self) -> tuple[np.ndarray, ...]:
        return tuple(self.passage.likeness(vectors).T for vectors in self._vectors)

    def heard(self) -> np.ndarray:
        """[label]: how like some token it is."""
        return self._alike[1].max(1)

    def label_features(self) -> Named:
        """What a label is, whatever the text says."""
        sizes = np.array([len(words) for words in self._phrases])
        return {
            **{f"role {role.name.lower()}": self.role == role for role in Role},
            "time": np.array([label.time is not None for label in self.labels]),
            "words": np.log1p(sizes) / 2,
            "one word": sizes == 1,
            "rivals": np.log(np.bincount(self.family)[self.family]) / 3,
        }

    def label_tensors(self) -> Labels:
        """The labels for the network."""
        words, weights = self._weighted
        return Labels(
            vector=half(self._vectors[1]),
            features=stacked(self.label_features()),
            family=torch.from_numpy(self.family + 1).int(),
            words=words,
            weights=half(weights),
            by_word=half(np.stack([self._same, self._alike[0]])),
            by_label=half(np.concatenate([self._mentions, self._alike[1][None]])),
        )

    def word_features(self) -> Named:
        """What a token is, and what kind of label it matches."""
        passage, text, shown = self.passage, self.passage.text, self.passage.shown
        words, weights = self._weighted
        header = (self.role >= Role.UPPER_HEADER) & (self.role <= Role.BESIDE)
        roles = {"header": header, "title": self.role < Role.UPPER_HEADER}
        roles |= {
            role.name.lower(): self.role == role for role in (Role.NAME, Role.CELL, Role.ANSWER)
        }
        matched: dict[str, ArrayLike] = {}
        for name, chosen in roles.items():
            own = words.numpy()[chosen][weights[chosen, :, 0] == 1]
            matched[f"word of a {name}"] = self._same[own].max(0, initial=0)
            matched[f"like a {name}"] = self._alike[0][own].max(0, initial=0)
            matched[f"mentions a {name}"] = self._mentions[0, chosen].max(0, initial=0) > 0
        figure, time = np.zeros((2, len(shown)), bool)
        for own in passage.figures:
            figure[passage.at(own.tokens)] = True
        for tokens, _ in passage.times:
            time[passage.at(tokens)] = True
        kinds = np.array([_BLOCKS.index(block.kind) for block in text.blocks])[text.block[shown]]
        return {
            **{(trait.name or "").lower(): text.has(trait)[shown] for trait in Trait},
            **{f"in {kind}": kinds == at for at, kind in enumerate(_BLOCKS)},
            "opens a sentence": text.opens[shown],
            "figure": figure,
            "time": time,
            "in a value": text.in_value[shown],
            **matched,
        }

    def word_tensors(self) -> Words:
        """The tokens for the network."""
        passage, text, shown = self.passage, self.passage.text, self.passage.shown
        place = np.zeros((len(Place), len(shown)), np.int32)
        place[Place.INDEX], place[Place.SENTENCE] = shown, text.sentence[shown]
        place[Place.CLAUSE] = text.clause[shown]
        place[Place.FIGURES, [passage.place[own.tokens[0]] for own in passage.figures]] = 1
        place[Place.FIGURES] = place[Place.FIGURES].cumsum()
        used, which = np.unique(text.block[shown], return_inverse=True)
        blocks = [(at, text.blocks[at]) for at in used.tolist()]
        layout = [
            (
                at,
                b.parent,
                text.blocks[b.parent].parent if b.parent >= 0 else -1,
                b.table,
                b.row,
                b.column,
            )
            for at, b in blocks
        ]
        place[Place.BLOCK : Place.FAMILY] = np.array(layout)[which].T + 1
        self._place_mentions(place)
        real = torch.ones(len(shown), dtype=torch.bool)
        features = stacked(self.word_features())
        return Words(real, half(passage.vectors), features, torch.from_numpy(place.T.copy()))

    def _place_mentions(self, place: np.ndarray) -> None:
        """In `A and B had 3 and 4`, the second of two names goes with the second of two figures."""
        passage, families = self.passage, dict[Hashable, int]()
        own: list[tuple[range, Hashable]] = [(f.tokens, f.said.unit or "") for f in passage.figures]
        own += [(tokens, "time") for tokens, time in passage.times if time.parts]
        for mention in passage.mentions:
            if (shares := self.mentioned(mention)).any():
                own.append((mention.tokens, int(self.family[shares.argmax()])))
        sentences: dict[tuple, list[slice]] = defaultdict(list)
        for tokens, family in own:
            at = passage.at(tokens)
            if family != "time" or not place[Place.STARTS, at].sum() > 1:
                place[Place.FAMILY, at] = families.setdefault(family, len(families) + 1)
                place[Place.STARTS, at.start] = 1
                sentences[family, passage.text.sentence[tokens[0]]].append(at)
        for together in sentences.values():
            for turn, at in enumerate(together, 1):
                place[Place.TURN, at], place[Place.TURNS, at] = turn, len(together)


def _abbreviates(one: Word, other: Word) -> bool:
    short, long = sorted((one.spelling, other.spelling), key=len)
    return long.startswith(short if len(short) < 6 else short[: max(5, len(short) - 2)])
