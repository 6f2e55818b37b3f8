"""What the big screen and the list of players show, at small and large tables."""

from craps_web.web.friends.screen import chip_labels
from tests.sharing import Friend, crowd


def guests(count):
    return [f"P{number}" for number in range(2, count + 2)]


def names(page):
    return [seat["data-name"] for seat in page.soup.select("#seats [data-name]")]


def test_the_screen_is_a_lobby_with_every_name_until_the_first_roll(app):
    ann = Friend(app).host("Ann")
    crowd(app, ann.path, guests(19), ["pass"])
    lobby = ann.open(f"{ann.path}/screen")
    assert (names(lobby), ".boxes" in lobby) == (["Ann", *guests(19)], False)
    assert ("#dice" in lobby, lobby.point) == (True, "")
    ann.throw("22")
    assert ".boxes" in ann.open(f"{ann.path}/screen")


def test_chips_that_do_not_fit_are_merged_or_totaled(app):
    ann = Friend(app).host("Ann")
    crowd(app, ann.path, ["Bo", "Cy"], ["big:6", "any_craps"], "22")
    screen = ann.open(f"{ann.path}/screen")
    assert screen.text("[data-area=big]") == "Cy$48 more$60"
    assert screen.text("[data-area=one_roll]") == "$54 3 bets"


def test_no_two_players_have_the_same_label_on_their_chips():
    labels = chip_labels(["Christopher", "Christina", "Sam A", "Sam B", "Sam", "Cho", "Bo"])
    assert list(labels.values()) == ["Cho", "Chi", "SaA", "SaB", "Sam", "Ch2", "Bo"]


def test_past_twelve_players_pages_show_totals_the_top_ten_and_the_viewer(app):
    ann = Friend(app).host("Ann")
    crowd(app, ann.path, guests(11), ["field"], "22")
    assert (len(names(ann.look())), ".disc" in ann.open(f"{ann.path}/screen")) == (12, True)
    crowd(app, ann.path, ["Last"])
    top_ten = guests(11)[:0:-1]
    screen = ann.open(f"{ann.path}/screen")
    assert (names(screen), ".disc" in screen) == (top_ten, False)
    assert screen.text("[data-area=field]") == "$540 12 bets"
    assert (names(ann.look()), ann.page.text("#own-seat .rank")) == ([*top_ten, "Ann"], "12")


def test_at_a_large_table_a_page_reloads_for_its_rank_and_not_for_a_neighbors_bet(app):
    ann = Friend(app).host("Ann")
    crowd(app, ann.path, guests(12), ["field"], "33")
    bo = Friend(app).join(ann, "Bo")

    def last_players_checksum():
        return ann.client.get(f"{ann.path}/news").json["page_hashes"]["13"]

    before = last_players_checksum()
    assert bo.do("spot field").status == 200
    assert (last_players_checksum(), names(bo.page).count("Bo")) == (before, 1)
    Friend(app).join(ann, "Cy")
    assert last_players_checksum() != before


def test_a_page_that_shows_the_standing_reloads_when_the_leader_is_removed(app):
    ann = Friend(app).host("Ann")
    crowd(app, ann.path, ["Bo", "Cy"], ["field"], "22", tournament_rolls=7)
    before = ann.look()["main"]["data-page-hash"]
    assert "Cy" in ann.page.text("#standing")
    ann.tool("remove 3")
    assert ann.look()["main"]["data-page-hash"] != before


def test_a_tournament_shows_its_roll_count_and_calls_the_last_five_rolls(app):
    ann = Friend(app).host("Ann")
    crowd(app, ann.path, [], rolls="22", tournament_rolls=7)
    screen = ann.open(f"{ann.path}/screen")
    assert (screen.text("#rolls"), screen.text("#final-call")) == ("Roll 1 of 7.", "")
    ann.throw("33")
    assert ann.open(f"{ann.path}/screen").text("#final-call") == "5 rolls left!"


def test_a_copy_of_the_news_is_never_old_and_never_goes_to_an_untrusted_host(app, monkeypatch):
    monkeypatch.setitem(app.config, "TRUSTED_HOSTS", ["localhost"])
    ann = Friend(app).host("Ann")

    def poll(site="http://localhost"):
        return app.test_client().get(f"{site}{ann.path}/news", headers={"If-None-Match": '""'})

    first, copy = poll(), poll()
    assert (copy.data, copy.headers) == (first.data, first.headers)
    assert poll("http://other.example").status_code == 400
    ann.do("spot field")
    assert "Field $10" in poll().json["parts"]
