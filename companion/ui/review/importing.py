"""Bringing a game file in."""

from typing import Any

import flet as ft

from companion.tables.keys import game_route
from companion.ui.phone import Phone
from companion.ui.theme import GREEN
from companion.ui.widgets.files import pick_file_button


def import_button(phone: Phone, **look: Any) -> ft.Control:
    async def bring_in(raw: bytes) -> None:
        table = await phone.venue.lobby.import_file(raw, phone.venue.caller)
        phone.memory.note_of_game(table.id, key=table.row.host_key)
        phone.say("Imported, as a copy with links of its own.", GREEN)
        await phone.go(game_route(table.id, table.row.host_key, "review" if table.game.state.result else ""))

    return pick_file_button(phone, "Import", bring_in, **look)
