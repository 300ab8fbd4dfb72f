"""A stored game as a line of a list."""

from functools import partial

import flet as ft

from companion.tables.keys import game_route, keys_of, right_of
from companion.ui.phone import Phone
from companion.ui.theme import CARD, MUTED
from companion.ui.widgets.buttons import list_button
from models.core import Right
from models.storage.schema import GameRow


def key_for(phone: Phone, game: GameRow) -> str:
    """The strongest key that this phone has a right to. The owner key itself stays out of game links."""
    owner_key = phone.venue.lobby.owner_key
    held = (phone.memory.of_game(game.id).get("key"), phone.owner_key)
    right = max(filter(None, (right_of(key, game, owner_key) for key in held)), default=None)
    return keys_of(game, Right.HOST)[right] if right else ""


def game_line(phone: Phone, game: GameRow) -> ft.Control:
    screens = phone.venue.modes.get(game.mode)
    return list_button(
        game.title or game.heading,
        partial(phone.go, game_route(game.id, key_for(phone, game))),
        note=f"{screens.mode.title if screens else game.mode} · {game.standing}",
        leading=ft.Icon(screens.icon, color=screens.accent) if screens else None,
        trailing=ft.Icon(ft.Icons.PLAY_ARROW_ROUNDED, color=MUTED),
        bgcolor=CARD,
    )
