import torch
from hypothesis import given
from hypothesis import strategies as st

from grounding import ragged

GROUPS = 5
items = st.lists(st.tuples(st.integers(0, GROUPS - 1), st.integers(-3, 3))).map(
    lambda pairs: sorted(pairs, key=lambda pair: pair[0])
)


def columns(pairs):
    return torch.tensor(pairs, dtype=torch.long).reshape(-1, 2).T.contiguous()


@given(items)
def test_reductions_equal_loops(pairs):
    owner, values = columns(pairs)
    own = [[at for at, (group, _) in enumerate(pairs) if group == g] for g in range(GROUPS)]
    sums = [sum(pairs[at][1] for at in group) for group in own]
    winners = [max(group, key=lambda at: pairs[at][1], default=-1) for group in own]
    assert ragged.total(values, owner, GROUPS).tolist() == sums
    assert ragged.best(values, owner, GROUPS).tolist() == winners
    assert ragged.bounds(owner, GROUPS).diff().tolist() == list(map(len, own))
    before, after = ragged.ordinal(owner)
    assert before.tolist() == [place for group in own for place in range(len(group))]
    assert after.tolist() == [place for group in own for place in reversed(range(len(group)))]


@given(items, st.lists(st.integers(0, GROUPS - 1)))
def test_members_lists_the_chosen_groups(pairs, chosen):
    found = ragged.members(columns(pairs)[0], torch.tensor(chosen, dtype=torch.long))
    expected = [
        (place, at)
        for place, group in enumerate(chosen)
        for at, pair in enumerate(pairs)
        if pair[0] == group
    ]
    assert list(zip(*(part.tolist() for part in found), strict=True)) == expected


@given(st.sets(st.integers(0, 9)).map(sorted), st.lists(st.integers(-1, 10)))
def test_find_is_index_or_minus_one(ordered, wanted):
    found = ragged.find(*(torch.tensor(part, dtype=torch.long) for part in (ordered, wanted)))
    assert found.tolist() == [ordered.index(x) if x in ordered else -1 for x in wanted]


@given(st.integers(0, 6), st.data())
def test_pick_fills_in_at_either_end(size, data):
    index = data.draw(st.lists(st.integers(-1, size), max_size=9))
    found = ragged.pick(
        torch.arange(2 * size).view(size, 2), torch.tensor(index, dtype=torch.long), -7
    )
    assert found.tolist() == [[2 * at, 2 * at + 1] if 0 <= at < size else [-7, -7] for at in index]
