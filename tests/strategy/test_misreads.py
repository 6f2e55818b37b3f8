"""No sentence is silently misread, and a message quotes only what the player typed."""

import io
import re
from random import Random

import pytest
from click.testing import CliRunner

from craps_web import House, Table
from craps_web.cli import main
from craps_web.errors import Refusal
from craps_web.game import guide, storage
from craps_web.game.active_strategy import ActiveStrategy
from craps_web.game.call_words import parse_call
from craps_web.game.rewind import take_back, with_undo_point
from craps_web.game.seat import Seat
from craps_web.strategy import files
from craps_web.strategy.model import StrategyError
from craps_web.strategy.reading import ambiguous_lines, parse
from tests.strategy import wordings
from tests.strategy.wordings import START
from tests.support import roll_of


def meaning(lines, is_typed=True):
    strategy = files.from_text(START + lines, is_typed=is_typed)
    return [bet._replace(line=0) for bet in strategy.bets], strategy.whens


def check_wording(rand):
    """A wording means what was drawn, or is refused with that meaning as one of the two offered."""
    plain, typed = wordings.sentence(rand)
    if ambiguity := ambiguous_lines(START + typed).get(3):
        assert meaning(plain) in (meaning(ambiguity.usual), meaning(*ambiguity.other)), typed
    else:
        assert meaning(typed) == meaning(plain), typed


def test_a_players_wording_means_what_was_meant():
    rand = Random(1)
    for _ in range(60):
        check_wording(rand)


#: A message states its fault first. From any of these words on, it quotes what to write instead.
ADVICE = re.compile(r"Expected|Did you mean|[Ww]rite|such as|as in|needs|Use |Set |If it is a")
STRAY_WORDS = "First after until seven yo thirteen if unless hardways > each double 0 bucks inside"


def check_quotes(rand):
    """Spoil a sentence, and return the quotations in its message, which must all be in it."""
    words = wordings.sentence(rand)[1].split()
    index = rand.randrange(len(words))
    words[index : index + rand.randint(0, 2)] = rand.sample(STRAY_WORDS.split(), rand.randint(0, 1))
    typed = " ".join(words)
    try:
        parse(START + typed)
    except StrategyError as error:
        message = error.mistakes[0].message
    else:
        return []
    quoted = re.findall("“(.*?)…?”", ADVICE.split(message)[0])
    assert all(words.lower() in typed.lower() for words in quoted), (typed, message)
    return quoted


def test_a_message_quotes_only_what_was_typed():
    rand = Random(1)
    assert sum(len(check_quotes(rand)) for _ in range(100)) > 80


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (
            "bet 25,50,100 units on pass by own losses",
            "bet 25, 50, 100 units on pass by own losses",
        ),
        ("bet $100,200,400 on pass by n", "bet $100, $200, $400 on pass by n"),
        ("bet 500,1,000,2,000 units on pass by n", "bet 500, 1000, 2000 units on pass by n"),
        ("bet $500, $1,500, $12,500 on pass by n", "bet $500, $1500, $12500 on pass by n"),
        ("bet 10,100x odds on pass by n", "bet 10x, 100x odds on pass by n"),
        ("bet $50,100 on pass", "bet $50100 on pass"),
        ("bet $10 on hard 6, field, 8", "bet $10 on hard 6, field, place 8"),
        ("take down buy 4, inside, 10", "take down buy 4, place 5, 6, 8, 9, 10"),
        ("bet $1 on prop 2, any seven, 12", "bet $1 on prop 2, any seven, prop 12"),
        ("bet 2x odds on come 6, pass, 8", "bet 2x odds on come 6, pass, come 8"),
        ("take down pass odds and come", "take down odds on pass, come"),
        (
            "bet $44 inside while covered of each of 6 under 1",
            "bet $44 inside while covered of 6 under 1",
        ),
    ],
)
def test_a_wording_with_one_sensible_meaning_has_it_whether_typed_or_stored(typed, plain):
    assert meaning(typed) == meaning(typed, is_typed=False) == meaning(plain)


@pytest.mark.parametrize(
    ("wording", "typed", "usual", "other"),
    [
        ("bet {} units on pass by n", "10, 20,100", "10, 20100", "10, 20, 100"),
        ("bet {} on pass by n", "$25,$50,100", "$25, $50100", "$25, $50, $100"),
        ("bet {} units on pass by n", "5,100", "5100", "5, 100"),
        ("bet {} units on pass", "1.000", "1", "1000"),
        ("bet $5 on don't pass{}", " and come", ", come", ", don't come"),
        ("bet $5 on hardways{}", " , 6", "", ", place 6"),
        ("bet $5 {}", "on pass odds and come", "odds on pass, come", "odds on pass\n$5 on come"),
        (
            "take down {}",
            "come odds and don't pass",
            "odds on come, don't pass",
            "odds on come\ntake down don't pass",
        ),
        ("$6 on 6 after two hits {}", "for 3 hits", "until 3 hits", "until 5 hits"),
        ("$6 on 6 {}", "for the third hit", "until 3 hits", "after 2 hits until 3 hits"),
        ("$6 on 6 while {}", "the roll is over 10", "rolls over 10", "last roll is 11, 12"),
        ("$6 on 6 if last roll was {}", "a 3 and 4", "3, 4", "7"),
        ("$6 on 6 while bets on {} over 0", "each of 5, 9", "5, 9", "5 over 0 and bets on 9"),
        ("$6 on 6 while bets on come 6, {} under 1", "8", "place 8", "come 8"),
        ("when {} rolls: n goes to 0", "a three and a four", "3, 4", "3-4"),
        ("when {} rolls: n goes to 0", "a hard 6 or an 8", "3-3, 4-4", "8, 3-3"),
        ("press 6 by $6{}", " every roll", "", None),
    ],
)
def test_a_wording_with_two_meanings_is_refused_unless_stored(wording, typed, usual, other):
    line = wording.format(typed)
    with pytest.raises(StrategyError, match="two things") as refusal:
        meaning(line)
    first, *second = re.findall("“(.*?)”", str(refusal.value))
    assert meaning(first) == meaning(line, is_typed=False) == meaning(wording.format(usual))
    if other:
        assert meaning("\n".join(second)) == meaning(wording.format(other))
    assert meaning(files.for_editing(START + line).removeprefix(START)) == meaning(first)


def test_the_dealer_reads_spots_as_a_strategy_does():
    assert parse_call("10 on hard 6, field, 8").spots == ("hard:6", "field", "place:8")
    with pytest.raises(Refusal, match=r"“don't pass, come”.*“don't pass, don't come”"):
        parse_call("press the don't pass and come")
    with pytest.raises(Refusal, match=r"“\$5 odds on pass, come”.*“\$5 on come”"):
        parse_call("5 on pass odds and come")


TWO_MEANINGS = "bet $5 on don't pass and come\n"


def test_a_stored_text_with_two_meanings_opens_and_can_be_sent_back(player):
    def is_reworded(page):
        return page.status == 200 and "don't pass, come # Reworded" in page.text(
            "textarea[name=text]"
        )

    assert is_reworded(
        player.open(f"/lab?strategy={files.to_link(TWO_MEANINGS)}&sessions=1&rolls=1")
    )
    player.open("/lab/compare")
    upload = (io.BytesIO(TWO_MEANINGS.encode()), "Mine.txt")
    assert is_reworded(player.submit("#lab-form", do="load", strategy_file=upload))

    player.open("/table/strategy")
    assert "two things" in player.submit("#strategy-form", text=TWO_MEANINGS).alert
    player.open("/table")
    player.tap("spot field")
    with player.client.session_transaction() as stored:
        strategy = [files.to_link(TWO_MEANINGS), None]
        stored["game"] |= {"strategy": strategy, "memory": [[], [], None]}
    player.tap("roll")
    assert "Reworded" in player.open("/lab/game").text("textarea[name=text]")
    assert is_reworded(player.open("/table/strategy"))


def test_the_command_warns_of_two_meanings_and_points_a_mistake_to_the_builder(tmp_path):
    def run(text):
        (path := tmp_path / "mine.txt").write_text(text)
        return CliRunner().invoke(main, ["lab", str(path), "--sessions", "1", "--rolls", "1"])

    warned, refused = run(TWO_MEANINGS), run("parlay the field")
    assert (warned.exit_code, "two things" in warned.stderr) == (0, True)
    assert (refused.exit_code, "/lab/build" in refused.stderr) == (2, True)


def stored_seat(as_misread, text):
    """Return the data of a seat that stores `text`, but played it as `as_misread` for a roll."""
    house = House(minimum=500)
    seat = Seat.start(Table(house=house).bet("field", 500))
    seat = guide.set_strategy(seat, ActiveStrategy.start(parse(as_misread), house))
    data = storage.encode_seat(with_undo_point(seat, seat.after_roll(roll_of("11"))))
    return seat, data | {"strategy": [files.to_link(text), None]}


@pytest.mark.parametrize(
    "spots", ["hard 6, 8, field, {}8", "8, hard 6, field, {}8"], ids=["longer", "shorter"]
)
def test_a_game_opens_whole_when_a_correction_changes_what_its_strategy_remembers(spots):
    text = f"bet $6, $12 on {spots} by own wins"
    before, data = stored_seat(text.format("hard "), text.format(""))
    opened = storage.decode_seat(data)
    start = opened.active_strategy.player(opened.table.house).start
    assert len(start) != len(before.active_strategy.memory)
    assert opened.active_strategy.memory == take_back(opened).active_strategy.memory == start
    assert take_back(opened).table == before.table


@pytest.mark.parametrize(
    "text", ["bet $1 on hard 6, horn, {}8", "bet $6 on hard 6, field, {}8\npress hard 8 fully"]
)
def test_a_game_opens_without_a_strategy_whose_true_meaning_is_a_mistake(text):
    before, data = stored_seat(text.format("hard "), text.format(""))
    opened = storage.decode_seat(data)
    assert (opened.active_strategy, take_back(opened).table) == (None, before.table)
