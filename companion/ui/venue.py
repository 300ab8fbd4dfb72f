"""What the screens need from wherever they run: a host, or a phone on its own."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import flet as ft

from companion.tables.lobby import Caller, Lobby

if TYPE_CHECKING:
    from companion.ui.mode_screens import ModeScreens
    from companion.ui.phone import Layer, Phone
    from companion.ui.sitting import Sitting


@dataclass(frozen=True, slots=True)
class Origin:
    """An address at which other phones can reach the host."""

    url: str
    label: str


@dataclass(frozen=True, slots=True)
class Alone:
    """What a phone with no host, which owns all its games, has in place of sharing them live."""

    open_share: Callable[["Sitting[Any]"], None]
    way_in: Callable[["Phone"], ft.Control]
    """Stands in for Join by code."""
    take_over: Callable[["Phone", str], Awaitable["Layer"]]
    """The screen at `/take/CODE`."""


@dataclass(frozen=True, slots=True)
class Venue:
    lobby: Lobby
    modes: Mapping[str, "ModeScreens[Any]"]
    caller: Caller
    origins: Callable[[], Sequence[Origin]]
    unreachable: str
    """Said when there are no origins."""
    alone: Alone | None = None
