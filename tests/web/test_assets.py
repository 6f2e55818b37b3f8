import re

from tests.sharing import Friend
from tests.support import ROOT


def test_the_games_modules_are_all_preloaded_and_cached(app):
    # A shared table loads every module: those of /table, and one that polls for other players.
    player = Friend(app).host("Ann")
    page = player.page
    addresses = [link["href"] for link in page.soup.select("[rel=modulepreload]")]
    addresses += [script["src"] for script in page.soup.select("script[type=module]")]
    assert {address.rpartition("/")[2] for address in addresses} == {
        file.name for file in (ROOT / "static/js").iterdir()
    }
    for address, is_cached in (
        (addresses[0], True),
        (re.sub("js-", "js-old", addresses[0]), False),
    ):
        with player.client.get(address) as response:
            assert (response.status_code, "immutable" in response.headers["Cache-Control"]) == (
                200,
                is_cached,
            )
