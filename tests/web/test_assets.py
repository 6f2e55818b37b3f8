import re

from tests.sharing import Friend
from tests.support import ROOT


def test_the_games_modules_are_all_fetched_ahead_and_kept(app):
    # A shared table has those of /table, and one that follows the others' presses.
    player = Friend(app).host("Ann")
    page = player.page
    addresses = [link["href"] for link in page.soup.select("[rel=modulepreload]")]
    addresses += [script["src"] for script in page.soup.select("script[type=module]")]
    assert {address.rpartition("/")[2] for address in addresses} == {
        file.name for file in (ROOT / "static/js").iterdir()
    }
    for address, kept in ((addresses[0], True), (re.sub("js-", "js-old", addresses[0]), False)):
        with player.client.get(address) as response:
            assert (response.status_code, "immutable" in response.headers["Cache-Control"]) == (
                200,
                kept,
            )
