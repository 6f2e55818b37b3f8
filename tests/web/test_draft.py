"""The draft of a roll list, without JavaScript."""

import pytest

HAND = "6, 8, pressed the 6, 5, 9, 7 out"


class Drafting:
    def __init__(self, player, path="/score", form="#score-form", field="rolls", **others):
        self.player, self.form, self.field, self.others = player, form, field, others
        player.open(path)

    def paste(self, text):
        return self.player.submit(self.form, **{self.field: text}, **self.others)

    def send(self, *tapped, **more):
        """Each tapped checkbox is given as a selector and an index among its matches."""
        page, sent = self.player.page, {}
        flipped = [page.soup.select(selector)[at] for selector, at in tapped]
        for box in page.soup.select("#draft input[name][type]"):
            is_flipped = any(box is other for other in flipped)
            if box["type"] == "hidden" or box.has_attr("checked") != is_flipped:
                sent.setdefault(box["name"], []).append(box["value"])
        cleared = {name: [] for name in ("on", "joined", "seen", "apart", "leave_out", "reviewing")}
        # The test client writes an empty field in a way that a long form's parser can trip over.
        cleared |= {box["name"]: [] for box in page.soup.select('#draft [name^=add-][value=""]')}
        return self.player.submit(self.form, **cleared | sent | more)

    def confirm(self, *tapped, **more):
        return self.send(*tapped, confirm="yes", **more)

    @property
    def text(self):
        return self.player.page.fields(self.form)[self.field][0]


@pytest.fixture
def scorer(player):
    return Drafting(player)


def provisional(page):
    return int(page["#provisional"]["data-rolls"])


def test_one_tap_confirms_and_nothing_is_scored_before(scorer):
    page = scorer.paste(HAND)
    assert (page.status, provisional(page), "#difference" in page) == (422, 5, False)
    assert scorer.send().status == 422
    assert scorer.confirm()["#difference"]["data-value"] == "-1"
    assert scorer.text == f"# {HAND}  [counted below]\nMarked: 6, 8, 5, 9, 7 out\n"


def test_a_tap_changes_the_provisional_score_and_then_the_text(scorer):
    scorer.paste(HAND)
    assert provisional(scorer.send(("[name=on]", 2))) == 6
    scorer.confirm()
    assert scorer.text.endswith("\nMarked: 6, 8, 6, 5, 9, 7 out\n")


def test_a_remark_under_the_example_costs_no_rolls(scorer, player):
    player.open("/score?example=1")
    scorer.paste(scorer.text + "\nI rolled a 7 right after that, ugh")
    assert scorer.confirm().text("#reading").startswith("25 rolls")


def test_faces_are_joined_split_and_switched_off_together(scorer):
    scorer.paste("9 8 3 3 nice 4-2 5-1 7")
    scorer.confirm(("[name=joined]", 0), ("[name=joined]", 2), ("[name=on]", 7))
    assert scorer.text.endswith("\nMarked: 9, 8, 3-3, 4, 2, 7\n")


def test_a_long_transcript_is_a_few_cards_and_a_tap_goes_for_its_like(scorer):
    lines = "You rolled {n}\nLuck is {n} today\nMike then threw {n}, 9, 4 and so on\nBet?\n"
    page = scorer.paste("".join(lines.format(n=2 + n % 11) for n in range(250)))
    assert (len(page.soup.select(".line-card")), provisional(page)) == (3, 1000)
    assert provisional(scorer.send(("#line-2 [name=on]", 0))) == 1250
    # A change to one hand is not copied to another.
    assert provisional(scorer.send(("#line-3 [name=on]", 1))) == 1249


def test_one_line_of_a_group_is_set_apart(scorer):
    scorer.paste("6 8 7\npressed the 6\n5 9 7\npressed the 8\npressed the 9")
    page = scorer.send(("[name=apart]", 0))
    assert [card["id"] for card in page.soup.select(".line-card")] == ["line-2", "line-4"]
    scorer.confirm(("#line-4 [name=on]", 0))
    assert scorer.text.split("\n")[4:6] == ["Marked: 8", "# pressed the 9  [not counted]"]


def test_what_was_not_shown_is_not_confirmed(scorer):
    words = [first + second for first in "bcdfg" for second in "aeiouyhlr"]
    words = [word + end for word in words for end in ("k", "m", "p", "v", "z")][:205]
    page = scorer.paste("6 8 7 " * 60 + "\n" + "".join(f"so {word} 4\n" for word in words))
    assert "5 more lines" in page.text("#draft")
    assert len(scorer.confirm().soup.select(".line-card")) == 5
    # Nor is a line that was edited after it was shown.
    page = scorer.confirm(rolls=scorer.text.replace("so guz 4", "so guz 5"))
    assert [card["id"] for card in page.soup.select(".line-card")] == ["line-206"]


def test_what_cannot_be_a_roll_is_left_out_only_on_request(scorer):
    assert "Line 1: “711”" in scorer.paste("8 4 711 9 7").alert
    assert (scorer.confirm().status, scorer.text) == (422, "8 4 711 9 7\n")
    assert scorer.confirm(("[name=leave_out]", 0)).text("#reading").startswith("4 rolls")


def test_a_very_long_line_has_switches_only_around_its_words(scorer):
    page = scorer.paste("6 8 7 " * 2000 + "pressed the 6, " + "5 9 7 " * 2000)
    assert (len(page.soup.select("[name=on]")) < 20, provisional(page)) == (True, 12_000)
    assert scorer.confirm(("[name=on]", 5)).text("#reading").startswith("12,001 rolls")


def test_a_draft_with_no_roll_suggested_can_still_be_marked(scorer):
    assert provisional(scorer.paste("<b>down to 7")) == 0
    assert scorer.confirm(("[name=on]", 0))["#difference"]["data-value"] == "1"


def test_the_lab_has_the_same_draft(player):
    lab = Drafting(player, "/lab/compare", "#lab-form", "roll_list", preset=["pass"])
    assert provisional(lab.paste("7 11\npressed 6 and 8")) == 2
    assert "won $20" in lab.confirm().text("#results")


def test_the_receipt_check_has_the_same_draft(player):
    player.open("/table")
    first, second = player.tap("roll").faces
    player.submit("#table-form", do="leave")
    check = Drafting(player, "/fairness", "#check-form", "saved_rolls")
    assert provisional(check.paste(f"I threw {first}-{second} first")) == 1
    assert "Every roll in your list (1) matches" in check.confirm().text("#verdict")
