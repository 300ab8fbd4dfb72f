"""The foot of a table: Undo, the last thing that happened, and the main button."""

from functools import partial
from typing import Any

import flet as ft

from companion.tables.keys import game_route
from companion.ui.game_list import key_for
from companion.ui.live import keyed, live, nothing
from companion.ui.mode_screens import Move
from companion.ui.phone import Handler
from companion.ui.sitting import Sitting
from companion.ui.table.log_sheet import open_log
from companion.ui.theme import BOTTOM_BAR, KEY, MARGIN, MUTED, TEXT
from companion.ui.widgets.buttons import button, pressable
from companion.ui.widgets.layout import centred, row
from companion.ui.widgets.text import BOLD, CENTRE, MEDIUM, SEMIBOLD, text
from companion.ui.wire import make
from models.core import Refusal
from models.core.lines import run_to_redo, run_to_undo

_KEY_HEIGHT = 54
_LONG_LINE = 56
_DETAIL_STYLES = {size: ft.TextStyle(size=size, color=MUTED, weight=MEDIUM) for size in (11, 12, 15)}


def bottom_bar(sitting: Sitting[Any]) -> ft.Control:
    game = sitting.game

    def undo_key(possible: bool) -> ft.Control:
        return _rewind_key("Undo", ft.Icons.UNDO, partial(_rewind, sitting, "undo") if possible else None)

    def redo_key(possible: bool) -> ft.Control:
        return _rewind_key("Redo", ft.Icons.REDO, partial(_rewind, sitting, "redo")) if possible else nothing()

    def main() -> tuple[object, ...]:
        move = _main_move(sitting)
        phone = sitting.phone
        return sitting.moment, move and (move.label, move.handler is None), phone.wide, bool(phone.sheets)

    parts = [
        live(lambda: bool(game.standing), undo_key) if sitting.can_act else None,
        live(lambda: bool(game.undone), redo_key) if sitting.can_act else None,
        _last_line(sitting),
        live(main, lambda _: _main_button(sitting)),
    ]
    return ft.Container(row(parts), height=BOTTOM_BAR, padding=ft.Padding.symmetric(horizontal=MARGIN))


def _rewind_key(name: str, icon: ft.IconData, handler: Handler | None) -> ft.Control:
    face = centred([ft.Icon(icon, size=24, color=TEXT), text(name, 12, MUTED, SEMIBOLD)], opacity=1 if handler else 0.4)
    return pressable(name, face, handler, width=48, height=_KEY_HEIGHT, bgcolor=KEY, border_radius=14)


async def _rewind(sitting: Sitting[Any], way: str) -> None:
    run = (run_to_undo if way == "undo" else run_to_redo)(sitting.game)
    await sitting.act(way, count=len(run.seqs) if run else 1)


def _last_line(sitting: Sitting[Any]) -> ft.Control:
    """It changes with every tap at the table, so it is a single control."""

    def words(shown: tuple[str, str, bool]) -> ft.Control:
        said, detail, wide = shown
        if wide:
            size, detail_size, lines = 20, 15, 2
        elif len(said + detail) > _LONG_LINE:
            size, detail_size, lines = 12, 11, 4
        else:
            size, detail_size, lines = 14, 12, 3
        small = make(ft.TextSpan, text=f"\n{detail}", style=_DETAIL_STYLES[detail_size])
        return text(said, size, weight=BOLD, lines=lines, spans=[small])

    def select() -> tuple[str, str, bool]:
        line = sitting.table.last_line
        return line.text, line.detail, sitting.phone.wide

    padding = ft.Padding.symmetric(horizontal=4)
    return pressable(
        "Log",
        live(select, words),
        lambda: open_log(sitting),
        reads_content=True,
        expand=True,
        height=_KEY_HEIGHT + 6,
        padding=padding,
        alignment=ft.Alignment.CENTER_LEFT if sitting.can_act else CENTRE,
    )


def _main_move(sitting: Sitting[Any]) -> Move | None:
    if not sitting.state.result:
        return sitting.screens.next_move(sitting) if sitting.can_act else None
    if sitting.table.parent:
        return Move("Standings", partial(back_to_parent, sitting))
    if sitting.game.mode.holds_matches:
        return None
    if sitting.table.has_rematch:
        return Move("Join rematch", partial(_rematch, sitting))
    return Move("Rematch", partial(_rematch, sitting)) if sitting.can_act else None


def _main_button(sitting: Sitting[Any]) -> ft.Control:
    move = _main_move(sitting)
    if move is None:
        return nothing()

    def go() -> Any:
        now = _main_move(sitting)  # its handler may hold choices made since it was drawn
        return now.handler() if now and now.handler else None

    width = 220 if sitting.phone.wide else 128 if sitting.phone.width > 375 or len(move.label) > 9 else 104
    look: dict[str, Any] = {"width": width, "height": _KEY_HEIGHT, "border_radius": 14}
    size = 18 if len(move.label) <= 11 or sitting.phone.wide else 15
    # Under a sheet it would pass for that sheet's own button.
    key = button(
        move.label,
        go if move.handler and not sitting.phone.sheets else None,
        fill=sitting.screens.accent,
        size=size,
        **look,
    )
    # A new button for each turn: a tap meant for the last one, however late it arrives, ends nothing.
    return keyed(sitting.moment[:3], key)


async def _rematch(sitting: Sitting[Any]) -> None:
    phone = sitting.phone
    table, key = await phone.venue.lobby.rematch(sitting.table, sitting.key, phone.venue.caller)
    phone.memory.note_of_game(table.id, seat=sitting.my_seat, welcomed=True)
    await phone.go(game_route(table.id, key))


async def back_to_parent(sitting: Sitting[Any]) -> None:
    parent = sitting.table.parent
    key = parent and key_for(sitting.phone, parent.row)
    if not parent or not key:
        raise Refusal("Scan the event’s QR code to see its standings.")
    await sitting.phone.go(game_route(parent.id, key))
