"""The oracle: every path of a sentence, scored one by one in plain Python."""

import math

import numpy as np
import torch

from grounding.lattice import NULL, Chain


def paths(tokens, widths, tags, null, first=0):
    """Every list of (width, token, tag) that covers the tokens from `first`."""
    if first == tokens:
        yield []
        return
    for width in range(min(widths, tokens - first)):
        for tag in range(width > 0 or null == "without", tags):
            for rest in paths(tokens, widths, tags, null, first + width + 1):
                yield [(width, first, tag), *rest]


def path_score(path, scores, start, transitions, end, null):
    total, previous = 0, None
    for width, token, tag in path:
        total = total + scores[width][token][tag]
        total = total + (start[tag] if previous is None else transitions[previous][tag])
        if previous is None or tag != NULL or null != "skip":
            previous = tag
    return total if previous is None else total + end[previous]


def enumerate_batch(scores, lengths, chain):
    """Log Z, span posteriors, the chain's counts, best scores and best spans."""
    spans = torch.zeros_like(scores)
    start, transitions, end = (torch.zeros_like(part) for part in chain.parts())
    log_z, best, best_spans, first = [], [], [], 0
    tables = [part.tolist() for part in chain.parts()]
    for length in lengths.tolist():
        own = scores[:, first : first + length].tolist()
        every = paths(length, len(scores), scores.shape[2], chain.null)
        scored = [(path_score(path, own, *tables, chain.null), path) for path in every]
        scored = [(score, path) for score, path in scored if score > -math.inf]
        top, top_path = max(scored, default=(-math.inf, []))
        total = top + math.log(sum(math.exp(score - top) for score, _ in scored) or 1)
        for score, path in scored:
            probability, previous = math.exp(score - total), None
            for width, token, tag in path:
                spans.numpy()[width, first + token, tag] += probability
                (start if previous is None else transitions[previous]).numpy()[tag] += probability
                if previous is None or tag != NULL or chain.null != "skip":
                    previous = tag
            if path:
                end.numpy()[previous] += probability
        log_z.append(total)
        best.append(top)
        best_spans += [(w, first + token, tag) for w, token, tag in top_path if tag != NULL]
        first += length
    log_z, best = (torch.tensor(values, dtype=torch.float64) for values in (log_z, best))
    return log_z, spans, (start, transitions, end), best, best_spans


def path_tables(scores, lengths, chain):
    """For each sentence, its legal paths and their scores as a tensor that autograd can follow."""
    sizes = [part.numel() for part in (scores, *chain.parts())]
    flat, first = torch.cat([part.flatten() for part in (scores, *chain.parts())]), 0
    # Each score is stood in for by a vector that counts its uses.
    units = torch.eye(len(flat), dtype=flat.dtype).split(sizes)
    own, *tables = (
        unit.view(*part.shape, len(flat)).numpy()
        for unit, part in zip(units, (scores, *chain.parts()), strict=True)
    )
    for length in lengths.tolist():
        every = list(paths(first + length, len(scores), scores.shape[2], chain.null, first))
        uses = [np.zeros(len(flat)) + path_score(p, own, *tables, chain.null) for p in every]
        uses = torch.from_numpy(np.stack(uses))
        legal = ~uses[:, flat.isneginf()].any(1)
        kept = [path for path, is_legal in zip(every, legal.tolist(), strict=True) if is_legal]
        yield kept, uses[legal] @ flat.masked_fill(flat.isneginf(), 0)
        first += length


def random_batch(seed, lengths, widths, tags, null, scale=1.0, holes=0.0, dtype=torch.float64):
    """Scores, lengths and a chain; `holes` is the share of scores that are -inf."""
    generator = torch.Generator().manual_seed(seed)

    def draw(*shape):
        values = torch.randn(shape, generator=generator) * scale
        values[torch.rand(shape, generator=generator) < holes] = -math.inf
        return values.to(dtype)

    chain = Chain(draw(tags), draw(tags, tags), draw(tags), null)
    return draw(widths, sum(lengths), tags), torch.tensor(lengths, dtype=torch.int64), chain
