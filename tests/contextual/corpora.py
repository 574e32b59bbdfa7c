"""Small simulated corpora with known truth. `[words|column]` marks what a column's value gave."""

import random
import re
from datetime import date, timedelta

from grounding import Corpus, make_document


def marked(id, text, tables, language="en"):
    """A document, and the column of each marked token."""
    tokens, truth = [], {}
    for words, column, plain in re.findall(r"\[(.+?)\|(\w+)\]|(\S+)", text):
        for token in (words or plain).split():
            if column:
                truth[len(tokens)] = column
            tokens.append(token)
    return make_document(id, tokens, tables, language), truth


def corpus_of(pairs, language="en"):
    documents, truth = zip(*pairs, strict=True)
    return Corpus(documents, language), truth


def value_f1(alignments, truth):
    """Word-level F1 of the spans that state a value."""
    right = said = 0
    for alignment, columns in zip(alignments, truth, strict=True):
        for span in alignment["spans"]:
            for at in range(span["start"], span["end"]) if span["kind"] != "word" else ():
                said += 1
                right += columns.get(at) == span["tag"].split(".")[1]
    return 2 * right / (said + sum(map(len, truth)))


def campsites(size=400, seed=0):
    """One row a text, no numbers, a yes-or-no column and paraphrased prices."""
    draw = random.Random(seed)
    stems, ends = ["Alder", "Birch", "Cedar", "Elm", "Fir", "Hazel"], ["Glen", "Cove", "Moor"]
    prices = {"low": ["low", "bargain"], "middling": ["middling"], "high": ["high", "steep"]}
    pets = {"yes": ["welcomes dogs"], "no": ["never welcomes dogs"]}
    pairs = []
    for index in range(size):
        row = {"name": f"{draw.choice(stems)} {draw.choice(ends)}"}
        parts = [draw.choice(["has fine views", "lies off the road", "opens all year"])]
        if draw.random() < 0.7:
            row["price"] = draw.choice(list(prices))
            parts.append(f"charges [{draw.choice(prices[row['price']])}|price] fees")
        if draw.random() < 0.6:
            row["pets"] = draw.choice(list(pets))
            parts.append(f"[{draw.choice(pets[row['pets']])}|pets]")
        draw.shuffle(parts)
        text = f"[{row['name']}|name] {' and '.join(parts)} ."
        pairs.append(marked(f"c{index}", text, {"site": [row]}))
    return corpus_of(pairs)


def czech_inns(size=500, seed=0):
    """Declined names and places, and categories that the table gives in English."""
    draw = random.Random(seed)
    inns = {
        "Zlatá Husa": "Zlatou Husu",
        "Černý Orel": "Černého Orla",
        "Stará Pošta": "Starou Poštu",
        "Modrá Kachna": "Modrou Kachnu",
        "U Lípy": "U Lípy",
        "Savoy": "Savoy",
    }
    places = {
        "Malá Strana": "na [Malé Straně",
        "Vinohrady": "na [Vinohradech",
        "Karlín": "v [Karlíně",
        "Nové Město": "na [Novém Městě",
        "Praha": "v [Praze",
        "Dejvice": "v [Dejvicích",
    }
    foods = {"Italian": "italsk", "Chinese": "čínsk", "Indian": "indick", "Czech": "česk"}
    pairs = []
    for index in range(size):
        name, place, food = (draw.choice(list(options)) for options in (inns, places, foods))
        row = {"name": name, "area": place, "food": food}
        start = draw.choice([f"[{name}|name] je", f"Najdete [{inns[name]}|name]"])
        cooking = draw.choice(["ou|food] kuchyni", "á|food] jídla", "é|food] speciality"])
        text = f"{start} {places[place]}|area] a nabízí [{foods[food]}{cooking} ."
        pairs.append(marked(f"i{index}", text, {"inn": [row]}, "cs"))
    return corpus_of(pairs, "cs")


def hills(size=300, seed=0):
    """Rounded heights, shares written as percentages, ordinals, and numbers from elsewhere."""
    draw = random.Random(seed)
    pairs = []
    for index in range(size):
        height, share = draw.randrange(1000, 3000), draw.randrange(100, 900) / 1000
        row = {"name": f"Ben {''.join(draw.choices('bcdfglmnr', k=5)).title()}"}
        row |= {"height": height, "wooded": share, "place": draw.randrange(4, 20)}
        written = draw.choice([f"{height:,}", f"{round(height, -1):,}"])
        text = (
            f"[{row['name']}|name] rises to [{written}|height] feet . "
            f"Trees cover [{share * 100:.1f}%|wooded] of the slopes . "
            f"The peak ranks [{row['place']}th|place] in the county . "
            f"The inn below has {draw.randrange(4, 20)} rooms ."
        )
        pairs.append(marked(f"h{index}", text, {"hill": [row]}))
    return corpus_of(pairs)


def laptops(size=200, seed=0):
    """Dates written out, falls with no sign, and yes-or-no columns that are always filled."""
    draw = random.Random(seed)
    pairs = []
    for index in range(size):
        day, change = date(2020, 1, 1) + timedelta(draw.randrange(900)), draw.randrange(-40, -1)
        row = {"released": day.isoformat(), "change": change}
        row |= {column: draw.choice(["yes", "no"]) for column in ("touch", "camera")}
        has = {"yes": "a [{}|{}]", "no": "[no {}|{}]"}
        text = (
            f"The model shipped on [{day.day} {day:%B %Y}|released] . "
            f"Its price fell [{-change}|change] euros . "
            f"The lid has {has[row['touch']].format('touchscreen', 'touch')} "
            f"and the frame has {has[row['camera']].format('webcam', 'camera')} ."
        )
        pairs.append(marked(f"l{index}", text, {"laptop": [row]}))
    return corpus_of(pairs)


def shops(size=300, seed=0):
    """Rows with sales by quarter, and texts that give half-years and places."""
    draw = random.Random(seed)
    towns = ["Ashby", "Bexley", "Corby", "Dover", "Epsom", "Frome", "Goole", "Hythe", "Ilkley"]
    pairs = []
    for index in range(size):
        rows = []
        for town in draw.sample(towns, 5):
            sales = {f"q{n}": draw.randint(11, 49) for n in (1, 2, 3, 4)}
            rows.append({"town": town, **sales, "year": sum(sales.values())})
        one, two = draw.sample(rows, 2)
        place = ["first", "second", "third", "fourth", "fifth"][
            sum(row["year"] > two["year"] for row in rows)
        ]
        parts = [
            f"[{one['town']}|town] sold {one['q1'] + one['q2']} vans before July .",
            f"[{one['town']}|town] delivered {one['q3'] + one['q4']} vans after June .",
            f"[{two['town']}|town] was {place} in the chain with [{two['year']}|year] vans .",
            f"[{two['town']}|town] held its {draw.choice(['second', 'third'])} fair .",
        ]
        pairs.append(marked(str(index), " ".join(draw.sample(parts, 3)), {"shop": rows}))
    return corpus_of(pairs)
