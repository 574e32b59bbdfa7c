"""Section 5 of Qin et al. (2018): templates with triggers, scored by their least likely trigger."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from grounding import ragged
from grounding.corpus.readers.sources import at
from grounding.encoded import UNKNOWN, Trait
from grounding.errors import GroundingError
from grounding.generation.aligned import Aligned
from grounding.generation.delexicalization import Delexicalizer
from grounding.generation.facts import FactValues, SubjectFacts
from grounding.generation.library import Library
from grounding.generation.matching import Matcher
from grounding.generation.template import Template, Trigger
from grounding.models.base import Kind, Phrase

EPSILON = 1e-3
"""The deviation of a category's trigger."""

_MOST = 1000  # sentences in a step
_NO_TRIGGER = 1e3  # the surprise of a template without any


def induce_as_paper(
    aligned: Aligned, delexicalizer: Delexicalizer, lexicon: Iterable[Phrase]
) -> Library:
    """Blank out the numbers and strings of each sentence that passes the paper's two filters."""
    phrases = {(phrase.tag, phrase.phrase): phrase for phrase in lexicon}
    triggers: dict[int, list[Trigger]] = defaultdict(list)
    has_subject = (aligned.subject[aligned.sentence] >= 0) & (aligned.fact >= 0)
    for number in (has_subject & (aligned.spans.kind >= Kind.CATEGORY)).nonzero()[:, 0].tolist():
        span = delexicalizer.spans[number]
        tag, words = aligned.facts.all[span.fact].tag, delexicalizer.lemmas(span)
        sentence, phrase = span.sentence, phrases.get((tag.name, words))
        if tag.kind == "category":
            code = float(aligned.values[sentence, span.fact])
            if phrase and phrase.categories and phrase.categories[0] in tag.categories:
                code = tag.categories.index(phrase.categories[0])
            if code >= 0:
                triggers[sentence].append(Trigger(words, span.fact, code, EPSILON))
        elif phrase and phrase.mean is not None and phrase.deviation:
            mean, deviation = (float(f"{x:.4g}") for x in (phrase.mean, phrase.deviation))
            triggers[sentence].append(Trigger(words, span.fact, mean, deviation))

    # Filter 1 is to have a subject: two rows of a pair, or one row of a larger table. Filter 2
    # asks for a continuous trigger, of a model that has such things.
    kept = [s for s, own in triggers.items() if any(t.deviation != EPSILON for t in own)]
    sentences = torch.tensor(kept) if kept else (aligned.subject >= 0).nonzero()[:, 0]
    # A name, an address or a code that one text alone has may be personal.
    tokens = aligned.corpus.tokens
    rare = aligned.free & (tokens.word == UNKNOWN) & ~tokens.has(Trait.PUNCTUATION)
    rare &= tokens.has(Trait.NAME) | ~tokens.has(Trait.ALPHABETIC)
    sentences = sentences[~torch.isin(sentences, tokens.sentence[rare])]
    groups: dict[tuple, list[int]] = defaultdict(list)
    for pattern in delexicalizer.patterns(sentences, plain=True):
        own = tuple(dict.fromkeys(triggers[pattern.sentence]))
        groups[pattern.table, tuple(pattern.parts), own].append(pattern.sentence)
    templates = [
        Template(table, parts, triggers=own, source=aligned.source(sentences))
        for (table, parts, own), sentences in groups.items()
    ]
    # The first of equally good templates is taken, so let that be the one with most to say.
    templates.sort(key=lambda template: (template.subject, -len(template.slots)))
    return Library(
        "paper", templates, delexicalizer.number_words, {}, aligned.mean_length, aligned.event_table
    )


@dataclass(frozen=True)
class PlanStep:
    """So many sentences about a table's rows: any of them, or one each from the highest `by` down.

    Their templates have slots for all facts in `states`, none in `omits`, and so many `numbers`.
    """

    table: int
    sentences: int = 1
    by: int | None = None
    states: frozenset[int] = frozenset()
    omits: frozenset[int] = frozenset()
    numbers: int = 0

    @classmethod
    def read(cls, step: Any, facts: SubjectFacts) -> "PlanStep":
        """One entry of `plan` in conf/generate.yaml."""
        known = [field.name for field in fields(cls)]
        if not isinstance(step, Mapping) or not {"table"} <= step.keys() <= set(known):
            raise GroundingError(f"{step} is no step; its fields are {', '.join(known)}")
        counts = step.get("sentences", 1), step.get("numbers", 0)
        lists = step.get("states", []), step.get("omits", [])
        if not all(type(n) is int and 0 <= n <= _MOST for n in counts):
            raise GroundingError(f"`sentences` and `numbers` must lie from 0 to {_MOST} in {step}")
        if not all(isinstance(names, list) for names in lists):
            raise GroundingError(f"`states` and `omits` must be lists in {step}")
        states, omits = (frozenset(facts.number(str(name)) for name in names) for names in lists)
        by = facts.number(str(step["by"])) if "by" in step else None
        return cls(facts.table_number(step["table"]), counts[0], by, states, omits, counts[1])

    def allows(self, template: Template, facts: SubjectFacts) -> bool:
        """Whether the template is of the kind that the step asks for."""
        if template.subject != self.table:
            return False
        stated = {slot.fact for slot in template.slots}
        numbers = sum(facts.all[fact].tag.kind == "number" for fact in stated)
        return self.states <= stated and not self.omits & stated and numbers >= self.numbers


def _general_plan(templates: Sequence[Template], facts: SubjectFacts) -> list[PlanStep]:
    """The paper's plan for any schema: a few sentences of a small table, ten rows of a large."""
    steps = []
    for table in sorted({t.subject for t in templates}, key=lambda t: facts.tables[t].max_rows):
        said = Counter(s.fact for t in templates if t.subject == table for s in t.slots)
        numbers = (f for f, _ in said.most_common() if facts.all[f].kind == "number")
        by = next((fact for fact in numbers if facts.all[fact].tag.table == table), None)
        rows = facts.tables[table].max_rows
        steps.append(
            PlanStep(table, 10, by)
            if rows > 2 and by is not None
            else PlanStep(table, 2 * min(rows, 2))
        )
    return steps


class _TriggerScorer:
    """Equation 5, in logs, for the templates of one step."""

    def __init__(self, library: Library, step: PlanStep, facts: SubjectFacts) -> None:
        templates = library.templates
        numbers = [n for n, template in enumerate(templates) if step.allows(template, facts)]
        self.numbers, own = torch.tensor(numbers).long(), [templates[n] for n in numbers]
        self.matcher = Matcher(own, facts, library.events)
        distinct: dict[tuple, int] = {}
        used = [[distinct.setdefault(t[1:], len(distinct)) for t in x.triggers] for x in own]
        used = [triggers or [len(distinct)] for triggers in used]
        self._triggers = torch.tensor([number for triggers in used for number in triggers]).long()
        self._offsets = torch.tensor([0, *map(len, used)]).cumsum(0)[:-1]
        fact, self._mean, self._deviation = torch.tensor(list(distinct)).view(-1, 3).T
        self._fact = fact.long()

    def __call__(self, data: FactValues, subjects: Tensor, source: Tensor) -> Tensor:
        """[subject, template], -inf where a slot cannot be filled."""
        distance = (data.values(subjects).float()[:, self._fact] - self._mean) / self._deviation
        surprise = distance.square() / 2 + (self._deviation * math.sqrt(2 * math.pi)).log()
        surprise = torch.nn.functional.pad(
            surprise.nan_to_num(torch.inf), (0, 1), value=_NO_TRIGGER
        )
        worst = embedding_bag(self._triggers, surprise.T.contiguous(), self._offsets, mode="max")
        return worst.T.neg().masked_fill(~self.matcher(data, subjects, source), -torch.inf)


class PaperPlanner:
    """Follows a fixed plan, with the best template that each text has not used yet."""

    def __init__(self, library: Library, facts: SubjectFacts, plan: Sequence[Any] | None) -> None:
        with at("plan"):
            if not isinstance(plan, list | tuple | None):
                raise GroundingError("it must be a list of steps, as in conf/generate.yaml")
            steps = [PlanStep.read(step, facts) for step in plan or ()]
        steps = steps or _general_plan(library.templates, facts)
        self.count = len(library.templates)
        scorers = ((step, _TriggerScorer(library, step, facts)) for step in steps)
        self.steps = [(step, scorer) for step, scorer in scorers if len(scorer.numbers)]

    def __call__(self, data: FactValues) -> tuple[Tensor, Tensor]:
        """Each sentence's subject and template, in the order of the texts."""
        owner, documents = data.rows.document, len(data.documents)
        used = torch.zeros(documents, self.count, dtype=torch.bool)
        chosen = [torch.zeros(2, 0, dtype=torch.long)]
        for step, scorer in self.steps:
            source = scorer.matcher.sources(data)
            for rows in _turns(data, step):
                spent = used[:, scorer.numbers][owner[rows]]
                scores = scorer(data, rows, source[owner[rows]]).masked_fill(spent, -torch.inf)
                score, template = scores.max(1)
                best = ragged.best(score, owner[rows], documents)
                best = best[ragged.pick(score, best, -torch.inf).isfinite()]
                chosen.append(torch.stack([rows[best], scorer.numbers[template[best]]]))
                used[owner[rows[best]], chosen[-1][1]] = True
        subject, template = torch.cat(chosen, 1)
        order = owner[subject].argsort(stable=True)
        return subject[order], template[order]


def _turns(data: FactValues, step: PlanStep) -> list[Tensor]:
    """For each sentence of the step, the rows that it may be about."""
    rows = (data.rows.table == step.table).nonzero()[:, 0]
    if step.by is None:
        return [rows] * step.sentences if len(rows) else []
    size = data.values(rows)[:, step.by]
    rows = rows[~size.isnan()][size[~size.isnan()].argsort(descending=True, stable=True)]
    rows = rows[data.rows.document[rows].argsort(stable=True)]
    place = ragged.ordinal(data.rows.document[rows])[0]
    return [rows[place == turn] for turn in place.unique()[: step.sentences]]
