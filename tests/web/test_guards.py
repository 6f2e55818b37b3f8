"""Headers, error pages, settings, and forms that are filled in badly."""

import io
import mimetypes
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from craps_web import create_app
from craps_web.web.hosting.bodies import MAX_BODY, MAX_TEXT
from craps_web.web.hosting.secret_files import stored_secret
from craps_web.web.hosting.settings import SettingsError
from tests.support import Page, Player, bug

PAGES = [
    "/",
    "/table",
    "/table/figures",
    "/new",
    "/rules",
    "/score",
    "/simulate",
    "/lab",
    "/lab/compare",
    "/lab/build",
    "/lab/plan",
    "/lab/plan/card?way=pass-2x&unit=15",
    "/fairness",
    "/learn/course/odds/2",
    "/learn/card",
    "/learn/drill?family=mixed",
    "/learn/ruin",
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
def test_pages_have_a_strict_policy_no_caching_and_csrf_tokens(player, path):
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
    address = player.open("/")["script[defer]"]["src"]
    for url, cached in ((address, True), (address + "0", False)):
        with player.client.get(url) as response:
            assert ("immutable" in response.headers["Cache-Control"]) == cached


def test_error_pages_lead_back_to_the_game(monkeypatch):
    client = create_app({"TRUSTED_HOSTS": ["localhost"]}).test_client()
    monkeypatch.setattr("craps_web.web.learn.rules.game_if_readable", lambda: 1 / 0)
    responses = [
        client.get("/nope"),
        client.put("/"),
        client.get("/", base_url="http://other"),
        client.get("/rules"),
    ]
    assert [response.status_code for response in responses] == [404, 405, 400, 500]
    for page in map(Page, responses):
        assert (bool(page.alert), page["main a"]["href"]) == (True, "/")


def test_a_long_field_is_refused_before_any_work_and_sent_back_short(player, monkeypatch):
    player.open("/")
    monkeypatch.setattr("craps_web.engine.money.unicodedata", None)
    page = player.bet("1" + "\u0315\u0300" * 10_000)
    assert (page.status, len(page.alert) < 200) == (422, True)


def test_a_field_that_was_truncated_is_not_taken_for_a_number(player):
    player.open("/")
    assert player.bet("5" + " " * 2000 + "0").status == 422


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("/score", "rolls"),
        ("/lab/compare", "roll_list"),
        ("/fairness", "receipt"),
        ("/lab/compare", "seed"),
    ],
)
@pytest.mark.parametrize("text", ['"' * 9_000_000, "&" * 300_000], ids=["long", "escapes"])
def test_a_costly_text_is_not_sent_back(player, path, name, text):
    player.open(path)
    page = player.submit("form[enctype]", do="replay", **{name: text + "😀"})
    assert (page.status // 100, len(page.response.data) < 100_000) == (4, True)


def test_an_encoded_form_is_decoded_in_chunks_and_its_fields_are_limited(player):
    token = player.open("/score").fields("#score-form")["csrf_token"][0]
    text = "# é😀 + %41\n3,4\n" * 9000
    page = Page(player.client.post("/score", data={"csrf_token": token, "rolls": text}))
    assert page.fields("#score-form")["rolls"] == [text]
    kind = "application/x-www-form-urlencoded"
    assert player.client.post("/score", data="a&" * 6000, content_type=kind).status_code == 413


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data"])
@pytest.mark.parametrize(
    ("path", "name", "size", "times", "limits"),
    [
        ("/table/strategy", "text", 300_000, 1, ["256 kB", "20,000 characters"]),
        ("/table/strategy", "text", 30_000, 1, ["20,000 characters"]),
        ("/table", "amount", 300_000, 1, ["256 kB"]),
        ("/table", "amount", 1, 1_001, ["1,000 fields"]),
        ("/score", "rolls", 1, 5_001, ["5,000 fields"]),
        ("/score", "rolls", MAX_BODY, 1, ["18 MB", "8 MB", "craps-web score"]),
        ("/fairness/check", "receipt", MAX_TEXT + 1, 1, ["8 MB", "craps-web verify"]),
    ],
)
def test_a_request_that_is_too_large_is_told_the_limit_that_it_passed(
    player, kind, path, name, size, times, limits
):
    fields = player.open("/table").fields("#table-form") | {name: ["x" * size] * times}
    response = player.client.post(path, data=fields, content_type=kind)
    response.request.input_stream.close()
    named = re.findall(r"[\d,]+ (?:.B|characters|fields)|craps-web \w+", Page(response).alert)
    assert named == limits


@pytest.mark.parametrize(
    ("broken_function", "path"),
    [
        ("craps_web.web.scorer.score._figures", "/score?example=1"),
        ("craps_web.web.learn.simulate.play_rounds", "/simulate"),
        ("craps_web.web.lab.results.simulated", "/lab?preset=pass&sessions=1"),
        ("craps_web.settings.parse_dollars", "/lab?preset=pass"),
    ],
)
def test_a_bug_is_logged_and_not_blamed_on_the_user(monkeypatch, caplog, broken_function, path):
    monkeypatch.setattr(broken_function, bug)
    assert (Player(create_app()).open(path).status, "zip()" in caplog.text) == (500, True)


@pytest.mark.parametrize(
    ("path", "form", "bad"),
    [
        ("/new", "#new-game-form", {"bankroll": "x", "minimum": "0", "odds": "7x"}),
        ("/simulate", "#simulate-form", {"rounds": "0", "seed": "x"}),
        ("/lab/compare", "#lab-form", {"sessions": "0", "win_goal": "1.5", "maximum": "-1"}),
        ("/fairness", "#check-form", {"saved_hash": "abc"}),
        ("/fairness", "#phrase-form", {"phrase": "x" * 65}),
    ],
)
def test_every_invalid_field_is_marked_with_its_message(player, path, form, bad):
    player.open(path)
    page = player.submit(form, **bad)
    marked = page.soup.select("[aria-invalid=true]")
    assert (page.status, {field["name"] for field in marked}) == (422, bad.keys())
    assert all(page.text(f"#{field['aria-describedby']}") in page.alert for field in marked)


@pytest.mark.parametrize("path", ["/simulate", "/lab?preset=pass&sessions=9", "/score/simulation"])
def test_a_result_has_an_address_that_repeats_it(player, path):
    page = player.open(path)
    assert player.open(page.response.request.url).text() == page.text()
    assert "[name=seed]:not([value=''])" not in page


def test_a_lab_run_is_sent_to_its_address(player):
    player.open("/lab/compare")
    page = player.submit("#lab-form", preset="iron-cross", sessions="9", seed="4", crapless="yes")
    assert page.response.request.args.to_dict() == {
        "preset": "iron-cross",
        "sessions": "9",
        "seed": "4",
        "crapless": "yes",
    }


def lab_with_a_draft(player):
    player.open("/lab/compare")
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


@pytest.mark.parametrize(
    ("prepare", "form", "extra_fields"), FORMS, ids=[form for _, form, _ in FORMS]
)
def test_no_field_gives_a_500(player, prepare, form, extra_fields):
    prepare(player)
    cookie, fields = player.cookie, player.page.fields(form) | extra_fields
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
    page = Page(client.get("/lab?preset=pass&sessions=1&seed=1", headers=headers))
    assert page["#share"]["value"].startswith(f"{origin}/lab?")


@pytest.mark.parametrize("inner", ["", ", http"])
def test_two_proxies_may_pass_the_scheme_on_or_add_to_it(inner):
    app = create_app({"TRUSTED_PROXIES": 2, "TRUSTED_HOSTS": ["Craps.Example"]})
    headers = {"X-Forwarded-Proto": f"https{inner}", "X-Forwarded-Host": f"CRAPS.example{inner}"}
    page = Page(app.test_client().get("/lab?preset=pass&sessions=1&seed=1", headers=headers))
    assert page["#share"]["value"].startswith("https://craps.example/lab?")


@pytest.mark.parametrize(
    ("referrer", "status"), [("", 303), ("https://localhost/", 303), ("https://other/", 400)]
)
def test_on_https_a_form_may_have_no_referrer_but_not_a_foreign_one(player, referrer, status):
    fields = player.open("https://localhost/").fields("#bet-form") | {"amount": "5"}
    headers = {"Referer": referrer} if referrer else {}
    assert (
        player.client.post("https://localhost/", data=fields, headers=headers).status_code == status
    )


def test_the_windows_registry_cannot_make_a_script_plain_text():
    mimetypes.add_type("text/plain", ".js")
    player = Player(create_app())
    with player.client.get(player.open("/")["script[defer]"]["src"]) as response:
        assert response.mimetype == "text/javascript"
