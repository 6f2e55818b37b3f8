import re
import shutil
import threading

import pytest
from playwright.sync_api import sync_playwright
from werkzeug.serving import make_server

SIZES = {"phone": "390x844", "desktop": "1440x900"}
#: The headless shell comes first: it draws no window round a page, and so is the quickest.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
#: Each new window would load these pages of its own, which takes longer than most tests do.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"


def playwrights_disabled_features(playwright, path):
    """Chromium heeds only the last --disable-features, so ours must repeat Playwright's."""
    with playwright.chromium.launch(executable_path=path) as probe:
        command = probe.new_browser_cdp_session().send("SystemInfo.getInfo")["commandLine"]
    return re.findall(r'--disable-features="?([^\s"]+)', command)


@pytest.fixture(scope="session")
def browser():
    path = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if not path:
        pytest.skip("The browser tests need Chromium, and none is on PATH.")
    with sync_playwright() as playwright:
        features = ",".join([*playwrights_disabled_features(playwright, path), UNUSED_FEATURES])
        args = [f"--disable-features={features}"]
        with playwright.chromium.launch(executable_path=path, args=args) as launched:
            yield launched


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
