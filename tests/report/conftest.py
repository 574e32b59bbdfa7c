"""Headless browsers for the tests of the HTML report."""

import shutil

import pytest
from marionette import launched

from grounding.report.html import write_html

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="needs playwright")
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("needs chromium on PATH")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def tab(browser):
    return browser.new_page(viewport={"width": 1300, "height": 800})


@pytest.fixture(scope="session")
def phone(browser):
    return browser.new_page(viewport={"width": 380, "height": 700}, is_mobile=True, has_touch=True)


@pytest.fixture
def firefox(tmp_path_factory):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("needs firefox-esr or firefox on PATH")
    with launched(program, tmp_path_factory.mktemp("firefox")) as session:
        yield session


@pytest.fixture
def report(tab, tmp_path):
    """Writes a report and opens it. It must raise no error and ask for no other file."""
    path, troubles, pages = tmp_path / "report.html", [], set()
    listeners = {
        "pageerror": lambda error: troubles.append(error),
        "console": lambda message: troubles.append(message.text),
        "request": lambda request: request.url == path.as_uri() or troubles.append(request.url),
    }

    def show(*arguments, on=tab, **options):
        write_html(path, *arguments, **options)
        if on in pages:
            on.goto("about:blank")  # a change of the address's # alone would load nothing
        else:
            for event, listener in listeners.items():
                on.on(event, listener)
        pages.add(on)
        on.set_default_timeout(60_000)  # a busy machine is slow to load the first page
        on.mouse.move(0, 0)
        on.goto(path.as_uri())
        return on

    yield show
    for page in pages:
        page.evaluate("localStorage.clear()")
        for event, listener in listeners.items():
            page.remove_listener(event, listener)
    assert troubles == []
