"""The words that would mend a wrong claim, in the text's own format; None if in doubt."""

import re
from collections.abc import Mapping
from itertools import groupby

from grounding.encoded import Trait
from grounding.open.claims import Claim
from grounding.open.passage import Passage
from grounding.queries.relations import Outcome
from grounding.values import Time, Value, restate, restate_time
from grounding.values.headers import spaced
from grounding.values.spelling import cased

_LONGEST_NAME = 6  # words of a cell that may stand in for wrong ones
_REVERSIBLE = (Outcome.LESS, Outcome.GREATER, Outcome.LOWEST, Outcome.HIGHEST)
_OF_PLURALS = {"less": "fewer", "least": "fewest"}
_OF_AMOUNTS = {counted: word for word, counted in _OF_PLURALS.items()}
_AFTER_AN = re.compile(r"(?i)[aeiou8]|1[18](?!\d)")
_BE = "is|are|was|were"
# Each takes a negation out of English words, or puts one in, where no other word has to change.
_AFFIRMED = (
    (r"\bcan(?:not|['’]t)", "can"),
    (r"\bwon['’]t", "will"),
    (rf"\b({_BE}|has|have|had|do|does|did|can|will)(?: not\b|n['’]t)(?! (?:yet|any)\b)", r"\1"),
    (r"^not (?!yet|any)", ""),
    (r"^no (?=\w+[^su]s$)", ""),
    (r"\bwithout\b(?! \w+ing\b| any)", "with"),
)
_DENIED = (
    (r"\bun(?!der|i)(?=\w+(?:ed|en|able)\b)", ""),
    (rf"^({_BE}|will)\b(?= )", r"\1 not"),
    (r"^can\b", "cannot"),
    (r"^with\b", "without"),
)


class Mender:
    """`opposites` has the words that reverse a comparison, a direction or an extreme."""

    def __init__(self, passage: Passage, opposites: Mapping[str, str]) -> None:
        self.passage, self.text, self.opposites = passage, passage.text, opposites
        self.language = passage.text.analyser.language

    def _around(self, claim: Claim) -> tuple[list[str], str, list[str]]:
        """The tokens before a claim, nearest first; its words; and those after it."""
        tokens, start, stop = self.text.tokens, claim.tokens.start, claim.tokens.stop
        before = tokens[max(start - _LONGEST_NAME, 0) : start][::-1]
        after = tokens[stop : stop + _LONGEST_NAME]
        return [*before, ""], self.text.written(claim.tokens), [*after, ""]

    def _is_plural(self, word: str) -> bool:
        word = word.lower()
        noun = word.endswith("s") and word not in self.language.stop_words
        return noun and self.language.lemma(word) != word

    def fitting(self, claim: Claim, new: str | None) -> str | None:
        """The new words, unless they would undo the layout, or need another article."""
        if len(set(self.text.block[claim.tokens])) > 1:
            return None
        (before, *_), old, _ = self._around(claim)
        if new and before.lower() in ("a", "an") and self.language.code == "en":
            sounds = {bool(_AFTER_AN.match(words)) for words in (old, new)}
            return new if len(sounds) == 1 else None
        return new or None

    def figure(self, claim: Claim, value: float) -> str | None:
        """`value` is in the figure's unit."""
        assert claim.stated
        words, said = self.text.plain[slice(*claim.stated.found.core)], claim.said
        new, noun = restate(words, said, value, self.language.locale), self._around(claim)[2][0]
        if new.lower() in ("1", "one") and self._is_plural(noun):
            return None
        singular = noun.islower() and noun.isalpha() and noun not in self.language.stop_words
        counts = words.lower() in ("1", "one") and said.unit is None and not self._is_plural(noun)
        return None if counts and singular else new

    def time(self, claim: Claim, held: Time) -> str | None:
        """The time that the data holds."""
        return restate_time(self.text.written(claim.tokens), claim.time, held, self.language.locale)

    def name(self, claim: Claim, held: str) -> str | None:
        """Another name: the same part of it, in the same case and number, as the text gave."""
        words = self.text.written(claim.tokens)
        old = claim.mention.texts[0] if claim.mention else words
        if "_" not in words and not claim.code:
            old, held = (spaced(own) if "_" in own else own for own in (old, held))
        name = self._part(claim, words, old, held)
        if not name or len(name.split()) > max(_LONGEST_NAME, 2 * len(words.split())):
            return None
        if self._is_plural(words.split()[-1]) and not old.lower().endswith("s") and words.islower():
            name = _plural(name)
        if claim.code or words == old:
            return name
        if words.islower() or name.isupper() and old.isupper() and not words.isupper():
            name = name.lower()
        return name[0].upper() + name[1:] if words[0].isupper() else name

    def _part(self, claim: Claim, words: str, old: str, held: str) -> str:
        """As much of the new name as stands for the words."""
        start, end = self.text.characters(claim.tokens)
        before, after = self.text.plain[:start].lower(), self.text.plain[end:].lower()
        for gap in re.finditer(r"[\s-]+", held):  # the text may have the rest of it already
            if before.endswith(held[: gap.end()].lower()):
                return held[gap.end() :]
            if after.startswith(held[gap.start() :].lower()):
                return held[: gap.start()]
        said, whole, new = words.casefold().split(), old.casefold().split(), held.split()
        if len(said) >= len(whole) or len(new) <= len(said):
            return held
        for mention in self.passage.mentions:  # the text's own short form of it
            if [*mention.shares] == [held] and len(mention.tokens) == len(claim.tokens):
                return self.text.written(mention.tokens)
        if said == whole[-len(said) :]:
            return " ".join(new[-len(said) :])
        return " ".join(new[: len(said)]) if said == whole[: len(said)] else held

    def state(self, claim: Claim, held: Value) -> str | None:
        """The other answer, or the cell's own words where they can stand for the claim's."""
        (before, *_), words, (after, *_) = self._around(claim)
        if (self.text.traits[claim.tokens] & (Trait.NEGATED | Trait.NEGATION)).any():
            return _rewritten(words, _AFFIRMED)
        if isinstance(held, bool):
            return self._opposite(claim, whole=True) or self._denied(claim)
        if not isinstance(held, str):
            return None
        if claim.code:
            return self.name(claim, held)
        if words[0].isupper() and (claim in self.passage.claims or before not in ("", ".")):
            return self._proper(claim, words, held)
        alike = len(spaced(held).split()) == len(words.split()) and "-" not in (before, after)
        plain = re.fullmatch(r"[^\W\d]+( [^\W\d]+)*", f"{held} {words}")
        # A participle stands only for a participle.
        endings = {bool(re.search(r"(?i)(ed|ing)$", own)) for own in (held, words)}
        return cased(spaced(held).lower(), words) if alike and plain and len(endings) == 1 else None

    def _denied(self, claim: Claim) -> str | None:
        before, words, _ = self._around(claim)
        lead = " ".join(before[1::-1]).lower()
        if re.search(rf"(\b(has|have|had|with)|^there ({_BE}))$", lead):
            return _rewritten(words, ((r"^an? ", "no "),))
        copula = re.fullmatch(_BE, before[0]) and words.islower()
        return _rewritten(words, _DENIED) or (f"not {words}" if copula else None)

    def _proper(self, claim: Claim, words: str, held: str) -> str | None:
        """For a name that the data lacks: the cell, or the one name among its words."""
        runs = [" ".join(run) for capital, run in groupby(held.split(), str.istitle) if capital]
        held = held if held[0].isupper() else runs[0] if len(runs) == 1 else ""
        first, *rest = words.split()
        if self.text.opens[claim.tokens[0]] and len(rest) == len(held.split()) > 1:
            return f"{first} {held}"  # its capital is that of the sentence
        return self.name(claim, held)

    def relation(self, claim: Claim, outcome: Outcome) -> str | None:
        """The opposite words, where the opposite is what holds."""
        (before, *_), words, (after, *_) = self._around(claim)
        if outcome >= Outcome.NONE:
            return _quantified(words, after, outcome)
        ranked = before.lower() in ("second", "third", "-")
        return self._opposite(claim) if outcome in _REVERSIBLE and not ranked else None

    def _opposite(self, claim: Claim, whole: bool = False) -> str | None:
        """The claim with its longest run of words that has an opposite reversed."""
        _, words, (after, *_) = self._around(claim)
        parts = words.split()
        single = sum(part.lower() in self.opposites for part in parts) == 1  # not `slipped down`
        for size in [len(parts)] if whole else (2, 1)[: 1 + single]:
            for at in range(len(parts) - size + 1):
                old, following = " ".join(parts[at : at + size]), [*parts, after][at + size]
                if new := self.opposites.get(old.lower()):
                    new = _OF_AMOUNTS.get(new, new)
                    new = _OF_PLURALS.get(new, new) if self._is_plural(following) else new
                    return " ".join([*parts[:at], cased(new, old), *parts[at + size :]])
        return None


def _quantified(words: str, after: str, outcome: Outcome) -> str | None:
    first, _, rest = words.partition(" ")
    partitive = (rest or after).partition(" ")[0] == "of"
    swapped = {("all", Outcome.NONE): "none", ("none", Outcome.ALL): "all"}
    if partitive and (new := swapped.get((first.lower(), outcome))):
        return f"{cased(new, first)} {rest}".strip()
    if first.lower() in ("all", "every") and first.istitle() and outcome != Outcome.ALL:
        return f"Not {words[0].lower()}{words[1:]}"
    denies_all = first.lower() == "not" and rest.startswith(("all", "every"))
    return cased(rest[0], first) + rest[1:] if denies_all and outcome == Outcome.ALL else None


def _rewritten(words: str, rules: tuple[tuple[str, str], ...]) -> str | None:
    """The words after the first rule that changes them."""
    changed = (re.sub(old, new, words, count=1, flags=re.I) for old, new in rules)
    new = next((own for own in changed if own != words), None)
    return new and cased(new[0], words[0]) + new[1:]


def _plural(noun: str) -> str:
    if noun.lower().endswith("s"):
        return noun
    return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=[cs]h)$|(?<=x)$", "e", noun)) + "s"
