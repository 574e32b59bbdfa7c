"""A headless browser for the tests of the HTML report."""

import shutil

import pytest

from grounding.report.html import write_html

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page(viewport={"width": 1300, "height": 800})


@pytest.fixture
def report(tab, tmp_path):
    """Writes a report and opens it. It must raise no error and ask for no other file."""
    path, troubles = tmp_path / "report.html", []
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "console": lambda message: troubles.append(message.text),
        "request": lambda request: request.url == path.as_uri() or troubles.append(request.url),
    }

    def show(*arguments, **options):
        write_html(path, *arguments, **options)
        tab.mouse.move(0, 0)
        tab.goto(path.as_uri())
        return tab

    for event, listener in listeners.items():
        tab.on(event, listener)
    yield show
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert troubles == []
