"""Show that the tests of queries notice a fault: python experiments/query_mutations.py

Each fault is put into a copy of the package. The exit status is 1 if the tests pass with any.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]
FAULTS = {  # the file in grounding/queries, the code, and what takes its place
    "a percentage is read as 0.1 a point": (
        "operands",
        "return value.value\n",
        "return value.value * (0.1 if value.unit == '%' else 1)\n",
    ),
    "growth is over the new value": ("functions", "/ abs(old) if old", "/ abs(new) if new"),
    "a temperature's offset is dropped": (
        "functions",
        "units.convert(number, *found)",
        "number * units.conversion(*found)[0]",
    ),
    "a scale word is dropped": ("operands", "return value.value\n", "return value.number\n"),
    "a missing cell counts as 0": (
        "functions",
        "[value for value in values if value is not None]",
        "[value or 0 for value in values]",
    ),
    "a tie lowers a rank": ("functions", "1 + sum(size > own", "sum(size >= own"),
    "`>` includes its bound": ("functions", "operator.gt", "operator.ge"),
    "the median is the mean": ("functions", "statistics.median", "statistics.fmean"),
    "a time zone is ignored": ("operands", "moment.tzinfo or UTC", "UTC"),
    "a row that lacks the key is selected": ("execution", "value is not ABSENT and self", "self"),
}


def passes(folder: Path) -> bool:
    """Whether the executor's tests pass in this copy of the project."""
    tests = "tests/queries/test_execution.py", "-k", "not written"
    environment = os.environ | {"PYTHONPATH": str(folder), "PYTHONDONTWRITEBYTECODE": "1"}
    command = sys.executable, "-m", "pytest", "-xq", *tests
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode > 1:
        raise SystemExit(f"the tests could not run:\n{done.stdout}")
    return done.returncode == 0


def main() -> int:
    survived = 0
    with TemporaryDirectory() as name:
        copy, caches = Path(name), shutil.ignore_patterns("__pycache__", "runs")
        for part in ("grounding", "tests", "experiments"):
            shutil.copytree(ROOT / part, copy / part, ignore=caches)
        if not passes(copy):
            raise SystemExit("the tests fail with no fault put in")
        for fault, (module, right, wrong) in FAULTS.items():
            file = copy / "grounding" / "queries" / f"{module}.py"
            source = file.read_text()
            if source.count(right) != 1:
                raise SystemExit(f"{file.name} does not have {right!r} just once")
            file.write_text(source.replace(right, wrong))
            survived += (unnoticed := passes(copy))
            file.write_text(source)
            print("UNNOTICED" if unnoticed else "caught   ", fault, flush=True)
    return int(survived > 0)


if __name__ == "__main__":
    raise SystemExit(main())
