"""Simulated corpora in which words claim known things, or nothing."""

from random import Random

from grounding import make_document

AMENITIES = ["sauna", "piano", "garden", "pool", "library"]
PETS = {
    "yes": ["Dogs are welcome.", "Pets are allowed."],
    "no": ["Animals are not allowed.", "Pets are not allowed."],
}


def word(random):
    return "".join(random.choice("bdfgklmnprstv") + random.choice("aeiou") for _ in range(3))


def inn(random, fillers=("Book early.",)):
    """A row, and a true text on some of it."""
    row = {"name": f"{word(random).title()} Inn", "rooms": random.randint(5, 140)}
    row |= {"price": random.randint(300, 4000), "pets": random.choice(list(PETS))}
    amenities = random.sample(AMENITIES, random.randint(1, 2))
    row["amenities"] = "; ".join(amenities)
    parts = [f"A week costs {row['price']} euros.", random.choice(PETS[row["pets"]])]
    parts += [f"Guests can use the {' and the '.join(amenities)}.", random.choice(fillers)]
    return f"{row['name']} has {row['rooms']} rooms. " + " ".join(random.sample(parts, 3)), row


def inns(size=120):
    random = Random(0)
    return [make_document(str(number), *inn(random)) for number in range(size)]


def near_duplicate_inns(originals=40, copies=25):
    """Each listing many times over, with another name and price. Its idle words stay."""
    random = Random(0)
    fillers = [f"The lane is {word(random)}." for _ in range(12)]
    documents = []
    for text, row in [inn(random, fillers) for _ in range(originals)]:
        for _ in range(copies):
            own = row | {"name": f"{word(random).title()} Inn", "price": random.randint(300, 4000)}
            copy = text.replace(row["name"], own["name"]).replace(
                str(row["price"]), str(own["price"])
            )
            documents.append(make_document(str(len(documents)), copy, own))
    return documents


def phones(size=50, texts=4, seed=0):
    """Several texts on each phone, with its own jargon. No word tells its seven answers."""
    random, jargon = Random(seed), [word(Random(number)) for number in range(150)]
    documents = []
    for _ in range(size):
        row = {"name": word(random).title(), "grams": random.randint(80, 300)}
        row |= {"battery": random.randint(800, 6000), "pixels": random.randint(200, 2000)}
        row |= {f"has_{number}": random.choice(["yes", "no"]) for number in range(7)}
        own = random.sample(jargon, 14)
        for _ in range(texts):
            said = [*random.sample(own, 10), *random.sample(jargon, 10)]
            text = f"{row['name']} weighs {row['grams']} grams. It holds {row['battery']} mAh. "
            text += " ".join(
                f"It is {a} and {b}." for a, b in zip(said[:10], said[10:], strict=True)
            )
            documents.append(make_document(str(len(documents)), text, row))
    return documents
