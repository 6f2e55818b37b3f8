import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

SIZES = {"phone": "390x844", "desktop": "1440x900"}


@pytest.fixture(scope="session")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if not path:
        pytest.skip("The browser tests need Chromium, and none is on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def site(app):
    """Served from this process, so that tests can script its dice."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture
def visit(browser, site):
    """Opens a path in a new browser. Script errors and policy violations fail the test."""
    contexts, faults = [], []

    def open_page(path, size="desktop", javascript=True, **options):
        width, height = map(int, SIZES.get(size, size).split("x"))
        usual = {"has_touch": width < 1000, "is_mobile": width < 1000, "reduced_motion": "reduce"}
        context = browser.new_context(
            base_url=site,
            viewport={"width": width, "height": height},
            java_script_enabled=javascript,
            **usual | options,
        )
        contexts.append(context)
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda message: "Security Policy" in message.text and faults.append(message.text),
        )
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
