"""Times the HTML report on simulated data: writing it, opening it, and a reader's steps in it.

Needs playwright, and chromium on PATH:  python experiments/report_speed.py
"""

import math
import shutil
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Page, sync_playwright

from grounding import Document
from grounding.report.html import write_html

WORDS = ("The level rose to 17 before it fell again . " * 30).split()
FLAGS = 3


def checked(id: str, rows: int, columns: int) -> tuple[Document, dict[str, Any]]:
    """A text on a series of its own, with flags that each rest on a whole column."""
    start = datetime(2020, 1, 1) + timedelta(days=int(id))
    series = [
        {"time": str(start + timedelta(hours=row))}
        | {f"level {c}": round(math.sin(row / 500 + c + int(id)), 3) for c in range(1, columns)}
        for row in range(rows)
    ]
    document = Document(id, WORDS, range(0, len(WORDS), 10), {}, data={"series": series})
    flag = {
        "type": "number",
        "tag": "series.level 1",
        "row": "",
        "expected": 1,
        "reason": "It is 1.",
    }
    flag["cells"] = [f"/series/{row}/level 1" for row in reversed(range(rows))]
    errors = [
        document.locate(10 * n + 4, 10 * n + 5) | flag | {"probability": 0.5 + n / 10}
        for n in range(FLAGS)
    ]
    return document, {"id": id, "errors": errors, "unsupported": []}


def steps(page: Page, report: Path) -> Iterator[tuple[str, Callable[[], Any]]]:
    yield "open", lambda: page.goto(report.as_uri())
    yield "next flag", lambda: page.keyboard.press("n")
    yield "mark it", lambda: page.keyboard.press("r")
    yield "slider", lambda: page.fill("#probability", "0.55")
    yield "search", lambda: page.fill("#search", "level fell")
    yield "list", lambda: page.click("#views [value=list]")


def main() -> None:
    """Print the seconds of processor time that each step takes."""
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        for documents, rows, columns in (5_000, 20, 10), (1, 10_000, 10), (1, 50_000, 2):
            report, page = Path(folder, f"{rows}.html"), browser.new_page()
            pairs = [checked(str(n), rows, columns) for n in range(documents)]
            start = time.process_time()
            write_html(report, pairs)
            times = {"write": time.process_time() - start}
            tools = page.context.new_cdp_session(page)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})
            spent = 0.0
            for name, step in steps(page, report):
                step()
                page.evaluate("new Promise(requestAnimationFrame)")
                metrics = tools.send("Performance.getMetrics")["metrics"]
                total = next(m["value"] for m in metrics if m["name"] == "TaskDuration")
                times[name], spent = total - spent, total
            size = f"{documents:,} x {rows:,} x {columns}, {report.stat().st_size / 1e6:.1f} MB:"
            print(size, ", ".join(f"{name} {seconds:.2f}" for name, seconds in times.items()))
            page.close()


if __name__ == "__main__":
    main()
