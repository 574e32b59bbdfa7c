"""One table of figures and cells, on which `agree` and every model must give the same verdict."""

from typing import Any, NamedTuple


class Case(NamedTuple):
    cell: Any
    header: str
    words: str
    agrees: bool


CASES = [
    Case(*case)
    for case in [
        # rounding, as far as the digits written say
        ("12.9 kg", "weight", "13 kg", True),
        ("12.9 kg", "weight", "12 kg", False),
        (521, "balance", "$500", False),
        (521, "balance", "$520", True),
        (521, "balance", "about $500", True),
        (1812, "visitors", "1,800", True),
        (1049, "visitors", "1,000", False),
        (2_431_000, "revenue", "$2.4 million", True),
        (2_431_000, "revenue", "$2 million", False),
        (2_400_000, "viewers", "2.4m", True),
        (2400, "viewers", "2.4m", False),
        # a text more precise than its cell
        ("13 kg", "weight", "12.7 kg", True),
        ("13 kg", "weight", "12.4 kg", False),
        ("$1.2k", "price", "$1,234", True),
        (4.0, "rating", "4.3", False),
        (4, "distance_km", "4.3 km", False),
        (5, "price", "$5.40", False),
        ("$45", "price", "$45.40", False),
        # shares
        (0.45, "share", "45%", True),
        (0.45, "share", "54%", False),
        (0.45, "win_pct", "45%", True),
        ("45%", "share", "0.45", True),
        (1.2, "ratio", "120%", True),
        (0.004, "spread", "40 bps", True),
        (0.8, "share", "4 out of 5", True),
        # bounds and ranges
        (24, "rooms", "more than 20", True),
        (20, "rooms", "more than 20", False),
        (22, "price", "£20-25", True),
        (27, "price", "£20-25", False),
        ("£20-25", "price", "£22", True),
        ("£20-25", "price", "£27", False),
        # units
        (900, "distance_m", "0.9 km", True),
        (900, "distance_m", "900 km", False),
        ("-5 °C", "low", "23 °F", True),
        ("-5 °C", "low", "23 °C", False),
        ("€1,250", "rent", "$1,250", False),
        (320, "price_cents", "$3.20", True),
        (4800, "dur_s", "1h 20m", True),
        (4800, "dur_s", "1h 30m", False),
        (2**31, "size_bytes", "2.0 GB", True),
        (8.2, "yield_t_ha", "8,200 kg/ha", True),
        # codes
        ("ord_8841", "order", "ord_8841", True),
        ("ord_8841", "order", "ord_8814", False),
        ("v2.3.1", "version", "v2.3", False),
    ]
]
