import re
import shutil
import threading

import pytest
from axe_playwright_python.base import AXE_FILE_PATH
from playwright.sync_api import sync_playwright
from werkzeug.middleware.shared_data import SharedDataMiddleware
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

SIZES = {"phone": "390x844", "desktop": "1440x900"}
#: The headless shell comes first: it draws no window, so it is the fastest.
PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
#: These features load extra pages for each new window, which takes longer than most tests do.
UNUSED_FEATURES = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
#: This feature creates a new frame and compositor for every page that is loaded.
UNUSED_FEATURES += ",RenderDocument"
#: A context's pages share one process, and get no memory for pixels, which no test looks at.
#: Layout and clicks still work. Remove the second flag to take a screenshot.
LOW_MEMORY_FLAGS = ["--process-per-site", "--force-gpu-mem-available-mb=0"]


def playwrights_disabled_features(playwright, path):
    """Return the features that Playwright disables. A later --disable-features must repeat them."""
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
        args = [f"--disable-features={features}", *LOW_MEMORY_FLAGS]
        with playwright.chromium.launch(executable_path=path, args=args) as launched:
            yield launched


@pytest.fixture(scope="session")
def site(app):
    """Return the site's address. It runs in this process, so that tests can script its dice."""
    # The site serves axe itself, so the content security policy allows it and it is compiled once.
    files = SharedDataMiddleware(app, {"/axe.js": str(AXE_FILE_PATH)})

    def answer_whole(environ, start_response):
        # Werkzeug's server leaves a file open if the browser drops the request for it.
        return Response.from_app(files, environ, buffered=True)(environ, start_response)

    server = make_server("127.0.0.1", 0, answer_whole, threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


@pytest.fixture(scope="session")
def spare_contexts(browser):
    """Hold contexts for reuse, by their options. An open page keeps each one's scripts compiled."""
    return {}


def reset_context(context):
    """Clear a context, and return whether it is reusable: online, and with its real clock."""
    spare_page, *pages = context.pages
    for page in pages:
        page.close()
    context.clear_cookies()
    return spare_page.evaluate(
        "localStorage.clear(), navigator.onLine && /native/.test(setTimeout)"
    )


@pytest.fixture
def visit(browser, site, spare_contexts):
    """Return a function that opens a path as a new visitor.

    Script errors and violations of the content security policy fail the test. Only the browser's
    cache is left from earlier tests. Pass `is_new` to start without that cache, or if the test
    adds routes or scripts to the context.
    """
    contexts, faults = [], []

    def open_page(path, size="desktop", javascript=True, is_new=False, **options):
        width, height = map(int, SIZES.get(size, size).split("x"))
        kind = None if is_new or options else (width < 1000, javascript)
        if not (context := spare_contexts.pop(kind, None)):
            usual = {"has_touch": width < 1000, "is_mobile": width < 1000}
            options = usual | {"reduced_motion": "reduce"} | options
            context = browser.new_context(base_url=site, java_script_enabled=javascript, **options)
            if kind:
                context.new_page().goto("/healthz")
        contexts.append((kind, context))
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": height})
        page.set_default_timeout(15_000)
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda message: "Security Policy" in message.text and faults.append(message.text),
        )
        page.goto(path)
        return page

    yield open_page
    for kind, context in contexts:
        if kind and kind not in spare_contexts and reset_context(context):
            spare_contexts[kind] = context
        else:
            context.close()
    assert not faults
