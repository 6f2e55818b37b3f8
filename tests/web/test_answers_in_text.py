"""Answers are written into the text, and a plain list can be reviewed."""

import random

import pytest

from craps_web.files.text import split_text
from craps_web.rolls.errors import Unreadable
from craps_web.web.draft_cards import CardDraft, Ticks
from tests.rolls.test_left_out import odd_notes
from tests.support import ROOT, drafted, read, spelled
from tests.web.test_draft import Drafting, provisional


@pytest.fixture
def scorer(player):
    return Drafting(player)


def difference(page):
    return int(page["#difference"]["data-value"])


def review(scorer, text):
    scorer.paste(text)
    return scorer.send(review="yes")


def test_rolls_typed_at_the_end_of_a_confirmed_line_count(scorer):
    scorer.paste("Mike: 6, 8, pressed the 6, 5, 9")
    scorer.confirm()
    text = scorer.text.rstrip()
    assert difference(scorer.paste(text + ", 6, 4, 4")) == 2
    page = scorer.paste(text.replace("]\n", "], 6, 4, 4\n"))
    assert "“, 6, 4, 4” was typed after" in page.alert


def test_the_reading_survives_an_edit(scorer):
    scorer.paste("4, 4")
    scorer.send(reading="totals")
    assert difference(scorer.paste(scorer.text + "\n6, 6")) == 2
    assert difference(scorer.send(forget="yes")) == 0
    assert scorer.text == "4, 4\n6, 6"


@pytest.mark.parametrize(
    ("text", "answer", "more", "rolls"),
    [
        ("4 5 6 6", {"reread": "totals"}, "\n4 4", "4 5 6 6 4 4"),
        ("Mike,Sue\n6,8\n9,4", {"answer": "column=columns"}, "\n7,7", "6 9 7 8 4 7"),
        ("2. 8\n1. 6", {"answer": "order=newest-first"}, "\n0. 7", "7 6 8"),
        ('{"a": [6, 8], "b": [5, 7]}', {"answer": "column=b"}, "\n", "5 7"),
    ],
)
def test_a_question_is_asked_once_and_the_text_reads_the_same_anywhere(
    scorer, text, answer, more, rolls
):
    assert scorer.paste(text).status == 422
    scorer.send(**answer)
    assert "#difference" in scorer.paste(scorer.text + more)
    assert spelled(read(scorer.text)) == rolls


def test_answers_that_disagree_are_refused():
    with pytest.raises(Unreadable, match="disagree"):
        read("# Read as: totals\n4 4\n# Read as: pairs\n6 6")


def test_confirming_does_not_change_how_the_other_lines_are_read():
    assert spelled(read(drafted("Mike threw 8, 9, 10, 9\n3,4\n5,6\n2,2"))).endswith("[5,6] [2,2]")


def test_many_hands_take_one_confirmation(scorer):
    hands = (f"Al: 6, 8, 5, 9, {'wow' + 'w' * n} 4, 10, 9, 5, 8, 7 out\n" for n in range(45))
    scorer.paste("".join(hands))
    assert scorer.confirm().text("#reading").startswith("450 rolls")


def test_a_text_that_is_not_craps_gets_a_short_refusal_and_a_way_on(scorer):
    page = scorer.paste((ROOT / "docs" / "hosting.md").read_text("utf-8"))
    assert "does not look like a list of craps rolls" in page.alert
    assert "#draft" not in page
    assert "#draft" in scorer.send(review="yes")


def test_what_was_left_out_stands_by_the_score_and_a_short_list_gets_no_statistics(scorer):
    page = scorer.paste("6 8 7\ncold table\n11")
    assert page.text("#answer .stats + * + #left-out") == "Not counted: the line “cold table”."
    assert "#sevens, #shooters, figure" not in page
    page = scorer.paste("6 8 7 " * 12)
    assert "#left-out" not in page
    assert "#sevens" in page


@pytest.mark.parametrize(
    ("text", "switch", "rolls"),
    [
        ("6 8 # 5\n7", 2, "6 8 5 7"),
        ("1. 6 8\n2. 7", 3, "6 8 2 7"),
        ("6 8\nTable 4\n7", 2, "6 8 4 7"),
        ("Total,Bet\n6,5\n7,10", 1, "6 5 7"),
        ('{"total": 6, "bet": 5}\n{"total": 7}\n', 1, "6 5 7"),
        ('[{"total": 6, "bet": 5}, {"total": 7}]', 1, "6 5 7"),
        ("3,4\n2,2\n5,6", 1, "[3,4] [5,6]"),
        ("6 8 7\n7 out", 2, "6 8"),
        (drafted("6, 8, pressed the 6, 5, 7 out"), 2, "6 8 6 5 7"),
        ("Marked: 6, 8, 7  # 6, pressed the 5, 8", 1, "6 5 8 7"),
    ],
)
def test_any_number_of_a_scored_list_can_be_switched(scorer, text, switch, rolls):
    assert provisional(review(scorer, text)) == len(read(text))
    assert "#difference" in scorer.confirm(("[name=on]", switch))
    assert spelled(read(scorer.text)) == rolls


def test_a_review_that_changes_nothing_keeps_the_rolls():
    rand, reviewed = random.Random(1), 0
    for _ in range(200):
        try:
            rolls = read(text := drafted(odd_notes(rand)))
        except Unreadable:
            continue
        first = CardDraft(text, {}, Ticks(), True)
        assert b"".join(first) == rolls
        switches = [s for card in first.cards.values() for group in card.switches for s in group]
        ticks = Ticks(
            seen={card.name for card in first.cards.values()},
            on={switch.name for switch in switches if switch.is_on},
            joined={switch.name for switch in switches if switch.is_joined},
        )
        assert "".join(CardDraft(text, {}, ticks, True).rewritten()) == "".join(split_text(text))
        reviewed += 1
    assert reviewed > 100


def test_a_roll_is_inserted_and_a_mistyped_one_is_kept_in_its_field(scorer):
    name = review(scorer, "6 8 5 7")["[name=seen]"]["value"]
    page = scorer.confirm(**{f"add-{name}": "13", f"after-{name}": "2"})
    assert page["#draft [aria-invalid]"]["value"] == "13"
    assert scorer.text == "6 8 5 7"
    scorer.confirm(**{f"add-{name}": "3-3, 9"})
    assert spelled(read(scorer.text)) == "6 8 [3,3] 9 5 7"


def test_a_review_keeps_its_switches_through_an_edit_and_ends_with_another_list(scorer):
    review(scorer, "6 8 6 9 7\n4 5 7")
    page = scorer.send(("#line-2 [name=on]", 0), rolls="11\n" + scorer.text)
    assert provisional(page) == 8
    assert "#difference" in scorer.send(rolls="7 8 9")


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        ("Shooter 1: 6 8 5 9\nShooter 2: 4 4 5 7", "Shooter 2 takes the dice"),
        ("Shooter 1\n6 8 5 9\nShooter 2\n4 4 5 7", "Shooter 2 takes the dice"),
        ("6 8 5 9\n4 10 8\n" * 3, "no 7 at all"),
    ],
)
def test_seven_outs_that_may_be_missing_are_pointed_out(scorer, text, notice):
    assert notice in scorer.paste(text).text("#answer")
