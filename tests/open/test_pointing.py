"""A claim whose words point to no fact is never an error, however low the threshold."""

import pytest
from test_checking_any_data import CALLS, SHOP, SHOPS

import grounding

NOTED = {
    "note": "The first of its two wings was finished after 14 months of work by a crew from Leeds"
}
NAMED = {"title": "Moss Barn", "owner": "Ada Varley"}


@pytest.mark.parametrize(
    "text, data, claim",
    [
        ("Ashby has 77 gnomes.", SHOPS, "77"),
        ("Norwich had nine umbrellas.", CALLS, "nine"),
        ("Mina Roth took a booking, by the minute, on her second coffee.", CALLS, "second"),
        ("The note says that work took 20 months.", NOTED, "20"),
        ("The owner is Moss Barn.", NAMED, "Moss Barn"),
        ("The agent was Sam Okoro.", CALLS, "Sam Okoro"),
        ("The lowest takings were in poetry.", SHOP, "poetry"),
        ("Revenue fell at Brill, from that of Crewe.", SHOPS, "fell"),
    ],
)
def test_what_points_nowhere_is_not_flagged(text, data, claim):
    errors = grounding.check(text, data, threshold=1e-9)["errors"]
    assert claim not in [error["text"] for error in errors]


def test_the_s_after_a_figure_is_no_initial():
    events = [{"minute": 11, "player": "D. Marsh"}, {"minute": 64, "player": "S. Timms"}]
    spans = grounding.align("Marsh was booked at 11's time.", events)["spans"]
    assert [span["text"] for span in spans] == ["Marsh", "11"]
