"""The open model on the model-written German and Spanish reports of data/languages.

    python experiments/open_model/languages.py

Each report is checked as it is, and then once with each of its false words put in.
"""

from variants import falsified
from written import FOLDER, reports

import grounding


def main() -> None:
    for file in sorted((FOLDER.parent / "languages").glob("*.txt")):
        flags, caught = [], {"digits": [], "words": []}
        for report in reports(file, file.stem):
            flags.append(
                len(grounding.check(report.text, report.data, language=file.stem)["errors"])
            )
            for at, mark in enumerate(report.claims):
                if mark.false:
                    edited, _ = falsified(report, [mark])
                    errors = grounding.check(edited.text, edited.data, language=file.stem)["errors"]
                    start, end = edited.claims[at].start, edited.claims[at].end
                    found = any(
                        own["char_start"] < end and start < own["char_end"] for own in errors
                    )
                    caught["digits" if any(map(str.isdigit, mark.false)) else "words"].append(found)
        print(f"{file.stem}: {sum(flags) / len(flags):.2f} flags in a true text, of {len(flags)}")
        for form, own in caught.items():
            print(f"  caught {sum(own) / len(own):.2f} of {len(own)} in {form}")


if __name__ == "__main__":
    main()
