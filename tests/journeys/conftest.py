import pytest
from django.db import connections
from playwright.sync_api import sync_playwright

from scripts.chromium import find_chromium
from scripts.system_packages import CHROMIUM

# A test's browser talks to the test's server and to nothing else.
QUIET_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def browser(live_server, transactional_db, monkeypatch, request):
    """One for each test: Playwright keeps an event loop running in this thread, which other tests must not inherit."""
    executable = find_chromium() or pytest.fail(CHROMIUM.advice(), pytrace=False)
    # The queue refuses to start under that loop, so it goes first, whichever a test names first.
    if "worker" in request.fixturenames:
        request.getfixturevalue("worker")
    # Django takes that loop for async code and refuses queries, though the test is plainly sequential.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    with sync_playwright() as playwright:
        with playwright.chromium.launch(executable_path=executable, args=QUIET_FLAGS) as chromium:
            yield chromium
        connections.close_all()


@pytest.fixture
def console_errors():
    """Chromium logs each 4xx reply here too. A test that expects one asserts on this list, then clears it."""
    return []


@pytest.fixture
def page(browser, live_server, console_errors):
    """A page that takes paths, as in `page.goto("/sign-in")`, and fails the test on a console error."""

    def record(message):
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    with browser.new_context(base_url=live_server.url) as context:
        context.on("console", record)
        context.on("weberror", lambda uncaught: console_errors.append(str(uncaught.error)))
        yield context.new_page()
    assert console_errors == []
