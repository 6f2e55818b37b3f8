import re
from collections import Counter

import pytest
from scipy import stats

from craps_web.fairness.dice import first_rolls
from craps_web.fairness.receipt import Receipt, read_receipt
from tests.support import FIXTURES, ROOT, read

TEXT = (FIXTURES / "receipt-v1.txt").read_text("utf-8")


def parsed(text):
    return read_receipt(text.split("\n"))


def failures(text, *saved):
    return [check.message for check in parsed(text).check(*saved) if not check.passed]


def test_a_version_1_receipt_still_checks_out():
    receipt = parsed(TEXT.replace("\n", "\r\n"))
    assert (receipt.phrase, len(receipt.rolls), failures(TEXT)) == ("fünf", 12, [])
    assert read(TEXT) == receipt.rolls


def test_the_recipe_in_the_docs_gives_the_sites_rolls(capsys):
    docs = (ROOT / "docs" / "fairness.md").read_text("utf-8")
    code, printed = re.search(r"```python\n(.*?)```.*?```text\n(.*?)```", docs, re.DOTALL).groups()
    names = {}
    exec(code, names)
    assert capsys.readouterr().out == printed
    site_rolls = [(roll.first, roll.second) for roll in first_rolls(names["seed"], "fünf", 2000)]
    assert [names["roll"](names["seed"], "fünf", n) for n in range(1, 2001)] == site_rolls


def test_the_36_rolls_are_equally_likely():
    counts = Counter(first_rolls("seed", "", 36_000))
    assert len(counts) == 36
    assert stats.chisquare(list(counts.values())).pvalue > 0.05


def test_each_kind_of_mismatch_is_named():
    receipt = parsed(TEXT)
    changed = receipt.rolls[:4] + bytes([(receipt.rolls[4] + 1) % 36]) + receipt.rolls[5:]
    assert failures(str(receipt._replace(rolls=changed)))[0].startswith("Roll 5 differs")
    assert "receipt's hash" in failures(str(receipt._replace(seed="0" * 64)))[0]
    assert "hash you saved" in failures(TEXT, "0" * 64)[0]
    assert failures(TEXT, None, receipt.rolls + b"\0")[0].startswith("Roll 13 differs")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("3,4", "not a receipt"),
        (TEXT.replace("version 1", "version 2"), "newer release"),
        (TEXT.replace("# seed", "# sed"), "# seed:"),
        (TEXT[:-4], "lists 11 rolls"),
        (TEXT + "# seed: 0", "Line 18 .* a second"),
        (TEXT.replace("3,3", "3,3 or so"), "Line 7"),
        (TEXT.replace("3,3", "6"), "Line 7"),
    ],
)
def test_an_incomplete_or_damaged_receipt_is_refused(text, why):
    with pytest.raises(ValueError, match=why):
        parsed(text)


@pytest.mark.parametrize("phrase", ["", "# seed: 1", "“wide” \uff11\xa0x"])
def test_any_phrase_survives_a_receipt_without_rolls(phrase):
    receipt = Receipt.of("a" * 64, phrase, 0)
    assert parsed(str(receipt)) == receipt
