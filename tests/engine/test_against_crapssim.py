import pytest

from craps_web import House
from craps_web.engine.spots import SPOTS
from tests.crapssim_peer import compare


@pytest.mark.parametrize("crapless", [False, True])
def test_random_legal_play_agrees_to_the_cent(crapless):
    decided = compare(rolls=4000, seed=2, crapless=crapless)
    offered = {name for name, spot in SPOTS.items() if spot.offered_by(House(crapless=crapless))}
    shared = {name for name in offered if not name.startswith("horn_high")}
    rare = {f"come{odds}:{n}" for odds in ("", "_odds") for n in (2, 3, 11, 12)}
    assert shared - rare <= set(+decided)
