"""Write cottages.csv: simulated holiday cottages, each with an invented listing."""

import csv
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from random import Random

TREES = ["Alder", "Birch", "Bramble", "Clover", "Damson", "Elder", "Fern", "Gorse", "Hazel"]
TREES += ["Heather", "Juniper", "Larch", "Linden", "Rowan", "Sorrel", "Tansy", "Willow", "Yarrow"]
HOUSES = ["Cottage", "Barn", "Lodge", "House", "Croft", "Mill", "Farm", "Loft"]
VILLAGES = list(
    map("".join, product(["Ash", "Cold", "Nether", "Wick"], ["mere", "by", "holt", "stow"]))
)
EXTRAS = ["sauna", "piano", "garden", "boathouse", "library"]
PETS = {
    "yes": ["Dogs are welcome.", "Pets are welcome here.", "Well-behaved dogs are welcome."],
    "no": ["Sorry, animals are not allowed.", "Animals are not allowed indoors."],
}
ASIDES = ["Book early for the summer.", "The owners have lived nearby for 30 years.", "", ""]


def cottage(name: str, random: Random) -> dict[str, object]:
    """One row, with a listing that states some of its cells."""
    village, pets = random.choice(VILLAGES), random.choice(list(PETS))
    bedrooms, price = random.randint(2, 6), random.randrange(350, 1900, 5)
    distance, extras = random.randint(3, 140) / 10, random.sample(EXTRAS, random.randint(1, 2))
    opens = date(2025, 3, 1) + timedelta(random.randrange(90))
    rooms = random.choice([str(bedrooms), ["two", "three", "four", "five", "six"][bedrooms - 2]])
    openings = [
        f"{name} is a {rooms}-bedroom hideaway in {village}.",
        f"{name}, on the edge of {village}, has {rooms} bedrooms.",
        f"With {rooms} bedrooms, {name} suits a quiet stay in {village}.",
    ]
    details = [
        random.choice([f"A week costs £{price:,}.", f"The rent is £{price:,} a week."]),
        random.choice(
            [f"The beach is {distance} km away.", f"It lies {distance} km from the sea."]
        ),
        random.choice(PETS[pets]),
        f"Guests can use the {' and the '.join(extras)}.",
        f"The season opens on {opens.day} {opens:%B %Y}.",
    ]
    sentences = [random.choice(openings), *random.sample(details, 3), random.choice(ASIDES)]
    return {
        "name": name,
        "village": village,
        "bedrooms": bedrooms,
        "price": f"£{price:,}",
        "beach": f"{distance} km",
        "pets": pets,
        "extras": "; ".join(extras),
        "opens": opens.isoformat(),
        "listing": " ".join(sentences).strip(),
    }


if __name__ == "__main__":
    random = Random(0)
    names = [f"{tree} {house}" for tree, house in product(TREES, HOUSES)]
    rows = [cottage(name, random) for name in random.sample(names, len(names))]
    with Path(__file__).with_name("cottages.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
