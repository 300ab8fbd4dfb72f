"""The table's menu, and the small sheets that it opens."""

from functools import partial
from typing import Any

import flet as ft

from companion.ui.live import live
from companion.ui.mode_screens import Move
from companion.ui.shell import other_theme, switch_theme
from companion.ui.sitting import Sitting
from companion.ui.table.bottom_bar import back_to_parent
from companion.ui.table.log_sheet import open_log
from companion.ui.table.seat_picker import open_seat_picker
from companion.ui.theme import RED
from companion.ui.widgets.buttons import button, check, list_button
from companion.ui.widgets.fields import text_field
from companion.ui.widgets.layout import column, row
from companion.ui.widgets.sheet import sheet
from models.core import Refusal


def open_menu(sitting: Sitting[Any]) -> None:
    phone = sitting.phone

    def line(move: Move) -> ft.Control:
        def run() -> Any:
            phone.close_sheet()
            return move.handler() if move.handler else None

        return list_button(move.label, run if move.handler else None, leading=move.icon)

    phone.open_sheet(lambda: sheet(phone, sitting.table.title, [column(map(line, _moves(sitting)))]))


def _moves(sitting: Sitting[Any]) -> list[Move]:
    phone, playing = sitting.phone, not sitting.state.result
    mode = sitting.game.mode
    lists_seats = playing and not mode.holds_matches  # an event has too many, and offers its own ways
    moves = [
        Move("Back to the event", partial(back_to_parent, sitting), ft.Icons.LEADERBOARD)
        if sitting.table.parent
        else None,
        Move("Pick my seat", partial(open_seat_picker, sitting), ft.Icons.PERSON) if lists_seats else None,
        *sitting.screens.menu(sitting),
        Move("Show the log", partial(open_log, sitting), ft.Icons.LIST),
        Move("Review the game", partial(phone.go, sitting.route("review")), ft.Icons.INSIGHTS),
        Move("Add a note", partial(_open_note, sitting), ft.Icons.EDIT_NOTE)
        if sitting.right >= mode.action_types["note"].needs
        else None,
        Move("End the game", partial(_open_ending, sitting), ft.Icons.FLAG)
        if sitting.is_host and lists_seats and not sitting.table.parent
        else None,
        Move(other_theme(phone), partial(switch_theme, phone), ft.Icons.CONTRAST),
        Move("Home", partial(phone.go, "/"), ft.Icons.HOME),
    ]
    return [move for move in moves if move]


def _open_note(sitting: Sitting[Any]) -> None:
    note = {"text": ""}

    async def add() -> None:
        if not note["text"].strip():
            raise Refusal("Type the note first.")
        await sitting.closes_and_does("note", **note)()

    def build() -> ft.Control:
        field = text_field("Note", note["text"], lambda typed: note.update(text=typed), on_submit=add, autofocus=True)
        save = button("Add to the log", add, fill=sitting.screens.accent)
        return sheet(sitting.phone, "Add a note", [field], footer=save)

    sitting.phone.open_sheet(build)


def _open_ending(sitting: Sitting[Any]) -> None:
    """Teams are offered by their first seat, which stands for them."""
    accent, winners = sitting.screens.accent, set[int]()
    sides: dict[str | int, tuple[int, str]] = {}
    for number, seat in enumerate(sitting.game.mode.seats(sitting.state)):
        sides.setdefault(seat.team or number, (number, seat.team or seat.name))

    def side(seat: int, name: str) -> ft.Control:
        toggle = partial(winners.symmetric_difference_update, {seat})
        return live(lambda: seat in winners, lambda won: check(name, won, toggle, accent))

    def endings(named: tuple[int, ...]) -> ft.Control:
        end = sitting.closes_and_does("end_game", winners=named) if named else None
        abandon = button("Abandon", sitting.closes_and_does("end_game", winners=[]), colour=RED, expand=True)
        return row(
            [abandon, button("End as a draw" if len(named) > 1 else "End with a win", end, fill=accent, expand=True)]
        )

    def build() -> ft.Control:
        footer = live(lambda: tuple(sorted(winners)), endings)
        note = "Tick who won. An abandoned game counts for nobody."
        return sheet(
            sitting.phone, "End the game", [column(side(*each) for each in sides.values())], note=note, footer=footer
        )

    sitting.phone.open_sheet(build)
