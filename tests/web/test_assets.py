import re

from tests.support import ROOT


def test_the_games_modules_are_all_fetched_ahead_and_kept(player):
    page = player.open("/table")
    addresses = [link["href"] for link in page.soup.select("[rel=modulepreload]")]
    addresses.append(page["script[type=module]"]["src"])
    assert {address.rpartition("/")[2] for address in addresses} == {
        file.name for file in (ROOT / "static/js").iterdir()
    }
    for address, kept in ((addresses[0], True), (re.sub("js-", "js-old", addresses[0]), False)):
        with player.client.get(address) as response:
            assert (response.status_code, "immutable" in response.headers["Cache-Control"]) == (
                200,
                kept,
            )
