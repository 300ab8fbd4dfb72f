from companion.resources import ROSTERS
from models.rosters.listing import search
from models.rosters.underworlds import leaders, upgrades


def test_the_rosters_are_whole():
    assert (len(leaders(ROSTERS)), len(upgrades(ROSTERS))) == (69, 96)
    assert [upgrade.name for upgrade in upgrades(ROSTERS) if upgrade.health] == ["Great Fortitude"]


def test_search_ignores_case_accents_and_apostrophes():
    found = search(leaders(ROSTERS), "ÉPHILIM’S pand", lambda leader: f"{leader.name} {leader.warband}")
    assert [leader.name for leader in found] == ["Ephilim the Unknowable"]
