"""Headers, error pages, settings, and forms that are filled in badly."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from craps_web import create_app
from craps_web.web.hosting.limits import large_job
from craps_web.web.hosting.settings import SettingsError, stored_secret
from tests.support import Page

PAGES = [
    "/",
    "/table",
    "/table/figures",
    "/new",
    "/rules",
    "/score",
    "/simulate",
    "/lab",
    "/fairness",
]
ODD_VALUES = [
    "",
    "9" * 5000,
    "-1",
    "1.5e3",
    "NaN",
    "[1]",
    "spot \0",
    "remove 9 ²",
    "٣é😀\u202e<'\"\r\n",
]


@pytest.mark.parametrize(
    "path", [*PAGES, "/nope", "/score?example=1", "/lab?preset=pass&sessions=9"]
)
def test_pages_are_strict_uncached_and_guarded(player, path):
    page = player.open(path)
    headers = page.response.headers
    assert "default-src 'none'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")
    assert "[style], style, script:not([src])" not in page
    for form in page.soup.select("form[method=post]"):
        assert form.select("[name=csrf_token]")
        assert player.client.post(form["action"].partition("#")[0]).status_code == 400


def test_static_files_are_cached_by_their_content(player):
    address = player.open("/")["script"]["src"]
    for asked, cached in ((address, True), (address + "0", False)):
        with player.client.get(asked) as response:
            assert ("immutable" in response.headers["Cache-Control"]) == cached


def test_error_pages_lead_back_to_the_game(monkeypatch):
    client = create_app({"TRUSTED_HOSTS": ["localhost"]}).test_client()
    monkeypatch.setattr("craps_web.web.learn.rules.load_game", lambda: 1 / 0)
    responses = [
        client.get("/nope"),
        client.put("/"),
        client.get("/", base_url="http://other"),
        client.get("/rules"),
    ]
    assert [response.status_code for response in responses] == [404, 405, 400, 500]
    for page in map(Page, responses):
        assert (bool(page.alert), page["main a"]["href"]) == (True, "/")


def test_large_jobs_are_turned_away_while_the_table_answers(app, player):
    with app.app_context(), large_job(), large_job(), ThreadPoolExecutor(1) as elsewhere:

        def visit():
            player.open("/score")
            large = player.submit("#score-form", rolls="3,4\n" * 20_000)
            small = player.submit("#score-form", rolls="3,4")
            return large, small, player.open("/lab?preset=pass"), player.open("/table")

        pages = elsewhere.submit(visit).result()
    assert [page.status for page in pages] == [503, 200, 503, 200]
    assert pages[0].response.headers["Retry-After"] == "5"
    assert pages[0].fields("#score-form")["rolls"] == ["3,4\n" * 20_000]


def lab_with_a_draft(player):
    player.open("/lab")
    player.submit("#lab-form", do="new", preset=[], sessions="2", rolls="2", roll_list="3,4")


FORMS = [
    (lambda p: p.open("/"), "#bet-form", {"chip": "", "do": "bet"}),
    (lambda p: (p.open("/"), p.bet("5")), "#roll-form", {}),
    (lambda p: p.open("/"), "#cash-out-form", {"do": "cash-out"}),
    (lambda p: (p.open("/"), p.bet("-1")), "#new-game-form", {}),
    (lambda p: p.open("/table"), "#table-form", {"do": "spot field"}),
    (lambda p: p.open("/new"), "#new-game-form", {"crapless": ""}),
    (lambda p: p.open("/simulate"), "#simulate-form", {}),
    (lambda p: p.open("/score?example"), "#score-form", {"do": "", "reread": "", "rolls_file": ""}),
    (lambda p: p.open("/fairness"), "#phrase-form", {}),
    (lambda p: p.open("/fairness"), "#check-form", {"receipt_file": "", "saved_rolls_file": ""}),
    (
        lab_with_a_draft,
        "#lab-form",
        {"do": "run", "preset": [], "strategy_file": "", "roll_list_file": ""},
    ),
]


@pytest.mark.parametrize(("prepare", "form", "more"), FORMS, ids=[form for _, form, _ in FORMS])
def test_no_field_gives_a_500(player, prepare, form, more):
    prepare(player)
    cookie, fields = player.cookie, player.page.fields(form) | more
    action, method = (
        player.page[form]["action"].partition("#")[0],
        player.page[form].get("method", "get"),
    )
    for name in fields:
        for value in [*ODD_VALUES, None]:
            player.client.set_cookie("craps", cookie)
            if value is None or name.endswith("_file"):
                value = (io.BytesIO((value or "\xff").encode()), "ü\n.txt")
            sent = {"data" if method == "post" else "query_string": fields | {name: value}}
            with player.client.open(
                action, method=method, follow_redirects=True, **sent
            ) as response:
                assert response.status_code < 500


def test_workers_that_start_together_share_one_private_secret(tmp_path):
    with ThreadPoolExecutor(16) as workers:
        assert len(set(workers.map(stored_secret, [tmp_path / "new"] * 64))) == 1
    (file,) = (tmp_path / "new").iterdir()
    assert file.stat().st_mode & 0o077 == 0


def test_the_environment_wins_over_the_file(tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text('secure_cookies = true\ntrusted_hosts = ["a"]')
    for name, value in {"INSTANCE": tmp_path, "TRUSTED_HOSTS": "b, c", "SECRET_KEY": 12345}.items():
        monkeypatch.setenv(f"CRAPS_{name}", str(value))
    config = create_app().config
    assert (config["SESSION_COOKIE_SECURE"], config["TRUSTED_HOSTS"]) == (True, ["b", "c"])
    assert (config["SECRET_KEY"], (tmp_path / "secret_key").exists()) == ("12345", False)


@pytest.mark.parametrize(
    "line", ["secure_cookies = 'maybe'", "large_jobs = 0", "url_prefix = 'x'", "typo = 1", "="]
)
def test_a_bad_setting_is_named(tmp_path, monkeypatch, line):
    (tmp_path / "settings.toml").write_text(line)
    monkeypatch.setenv("CRAPS_INSTANCE", str(tmp_path))
    with pytest.raises(SettingsError, match=line.partition(" ")[0].strip("=") or "settings.toml"):
        create_app()


@pytest.mark.parametrize(
    ("proxies", "origin"), [(0, "http://localhost"), (1, "https://craps.example")]
)
def test_forwarded_headers_count_only_behind_a_trusted_proxy(proxies, origin):
    client = create_app({"TRUSTED_PROXIES": proxies}).test_client()
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "craps.example"}
    page = Page(client.get("/lab?preset=pass&sessions=1", headers=headers))
    assert page["#share"]["value"].startswith(f"{origin}/lab?")
