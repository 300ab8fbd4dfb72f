"""What the screens need from wherever they run: a host, or a phone on its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from companion.tables.lobby import Caller, Lobby

if TYPE_CHECKING:
    from companion.ui.mode_screens import ModeScreens


@dataclass(frozen=True, slots=True)
class Origin:
    """An address at which other phones can reach the host."""

    url: str
    label: str


@dataclass(frozen=True, slots=True)
class Venue:
    lobby: Lobby
    modes: Mapping[str, "ModeScreens[Any]"]
    caller: Caller
    origins: Callable[[], Sequence[Origin]]
    unreachable: str
    """Said when there are no origins."""
