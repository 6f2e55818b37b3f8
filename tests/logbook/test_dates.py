"""Every date is the player's own, and a game is dated by its first roll."""

import time
from datetime import datetime

import pytest

from craps_web.web.logbook.form import LabelForm

#: This is 8 in the evening of March 14 in Los Angeles, and noon on March 15 in Tokyo.
EVENING = datetime.fromisoformat("2026-03-15T03:00Z").timestamp()
DAY = 24 * 60 * 60


@pytest.fixture(autouse=True)
def evening(clock, monkeypatch):
    """The server is in Honolulu, where it is March 14, unless a test moves the clock."""
    clock.now = EVENING
    monkeypatch.setattr("craps_web.web.timezone.time", lambda: clock.now)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TZ", "HST10")
        time.tzset()
        yield
    time.tzset()


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("America/Los_Angeles", "2026-03-14"),
        ("Asia/Tokyo", "2026-03-15"),
        ("America/Argentina/Buenos_Aires", "2026-03-15"),
        ("Etc/GMT+1", "2026-03-15"),
        *((unknown, "2026-03-14") for unknown in ("", "Mars/Base", "Asia", "leapseconds", "../x")),
    ],
)
def test_a_form_offers_the_players_date_or_else_the_servers(app, zone, day):
    with app.test_request_context(headers={"Cookie": f"craps_zone={zone}"}):
        assert LabelForm().day.data == day
