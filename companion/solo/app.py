"""The venue of a phone that is on its own."""

from functools import partial

from companion.modes import SCREENS, rules
from companion.solo.giving import open_handover
from companion.solo.taking import take_over_button, take_over_screen
from companion.tables.desk import Desk
from companion.tables.lobby import Caller, Lobby
from companion.ui.venue import Alone, Venue

_NOT_LIVE = "This app runs on this phone alone, so it cannot share a table live. That takes a host."


def lone_venue(desk: Desk, site: str | None) -> Venue:
    """`site` is the address of the phone-only app, which hand-over links open."""
    alone = Alone(partial(open_handover, site=site), take_over_button, take_over_screen)
    return Venue(Lobby(desk, rules()), SCREENS, Caller(), origins=tuple, unreachable=_NOT_LIVE, alone=alone)
