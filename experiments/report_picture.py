"""Draws docs/report.png: the HTML report of the README's example, with a flag chosen.

Needs playwright, and chromium on PATH:  python experiments/report_picture.py
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
PICTURE = ROOT / "docs" / "report.png"
CHECK = ["-m", "grounding.check", "data.path=examples/shop.json", "data.texts=examples/shop.md"]
WINDOW = {"width": 1280, "height": 1000}


def main() -> None:
    """Check the example, confirm one flag, choose another, and take the picture."""
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        report = Path(folder, "report.html")
        subprocess.run([sys.executable, *CHECK, f"out={report}"], cwd=ROOT, check=True)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport=WINDOW, device_scale_factor=1.25)
        page.goto(report.as_uri())
        page.click(".finding:has-text('1,625') [value=right]")
        page.click("mark.error:has-text('Friday')")
        bottom = page.locator("article").evaluate("card => card.getBoundingClientRect().bottom")
        page.screenshot(path=PICTURE, clip={"x": 0, "y": 0, **WINDOW, "height": bottom + 14})
    print(f"Wrote {PICTURE}")


if __name__ == "__main__":
    main()
