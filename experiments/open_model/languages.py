"""The open model in other languages, on simulated claims about the example's shop.

python experiments/open_model/languages.py
"""

import json
from pathlib import Path

import grounding

DAYS = json.loads((Path(__file__).parents[2] / "examples/shop.json").read_text())["days"]
# Headers, and then claims with a true and a false ending.
CASES = {
    "en": """date visitors takings
        On Tuesday, takings were £{1265|1625}.
        On Friday, {305|240} visitors came.
        On 5 March, there were {240|260} visitors.
        The highest takings were £{3340|2120}.
        The lowest number of visitors was {187|212}.
        Total takings were £{11505|12505}.
        Most visitors came on {Saturday|Friday}.
        On Monday, there were more than {200|300} visitors.""",
    "de": """Datum Besucher Umsatz
        Am Dienstag betrug der Umsatz {1265|1625} £.
        Am Freitag kamen {305|240} Besucher.
        Am 5. März gab es {240|260} Besucher.
        Der höchste Umsatz betrug {3340|2120} £.
        Die niedrigste Zahl der Besucher war {187|212}.
        Der Umsatz betrug insgesamt {11505|12505} £.
        Die meisten Besucher kamen am {Samstag|Freitag}.
        Am Montag gab es mehr als {200|300} Besucher.""",
    "es": """fecha visitantes ingresos
        El martes, los ingresos fueron de {1265|1625} £.
        El viernes vinieron {305|240} visitantes.
        El 5 de marzo hubo {240|260} visitantes.
        Los ingresos máximos fueron de {3340|2120} £.
        El número mínimo de visitantes fue {187|212}.
        Los ingresos totales fueron de {11505|12505} £.
        El máximo de visitantes fue el {sábado|viernes}.
        El lunes hubo más de {200|300} visitantes.""",
    "fr": """date visiteurs recettes
        Mardi, les recettes étaient de {1265|1625} £.
        Vendredi, {305|240} visiteurs sont venus.
        Le 5 mars, il y avait {240|260} visiteurs.
        Les recettes maximales étaient de {3340|2120} £.
        Le nombre minimal de visiteurs était de {187|212}.
        Les recettes totales étaient de {11505|12505} £.
        Le maximum de visiteurs a été atteint {samedi|vendredi}.
        Lundi, il y avait plus de {200|300} visiteurs.""",
}


def main() -> None:
    for language, lines in CASES.items():
        headers, *claims = map(str.strip, lines.splitlines())
        rows = [(d["date"], d["visitors"], d["takings"].replace(",", "")) for d in DAYS]
        data = [dict(zip(headers.split(), row, strict=True)) for row in rows]
        flagged = [0, 0]
        for claim in claims:
            before, choices, after = claim.replace("}", "{").split("{")
            for false, choice in enumerate(choices.split("|")):
                verdict = grounding.check(before + choice + after, data, language=language)
                flagged[false] += bool(verdict["errors"])
        print(f"{language}: caught {flagged[1]}, false alarms {flagged[0]}, of {len(claims)} each")


if __name__ == "__main__":
    main()
