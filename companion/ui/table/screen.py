"""The table screen: header, the mode's board, and the bottom bar."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.tables.question import Answer, Question
from companion.ui.live import keyed, live, nothing
from companion.ui.phone import Layer
from companion.ui.shell import backdrop, coverable, overlay
from companion.ui.sitting import Sitting
from companion.ui.table.bottom_bar import bottom_bar
from companion.ui.table.header import header, header_height
from companion.ui.theme import BOTTOM_BAR, ICE
from companion.ui.widgets.buttons import list_button
from companion.ui.widgets.layout import column
from companion.ui.widgets.sheet import sheet


def table_screen(sitting: Sitting[Any]) -> Layer:
    def build() -> ft.Control:
        _welcome(sitting)
        from_event = _follow_event(sitting)
        top = live(
            lambda: sitting.screens.shows_header(sitting),
            lambda shown: header(sitting, from_event) if shown else nothing(),
        )
        table = column([top, ft.Container(sitting.screens.board(sitting), expand=True)], 0, expand=True)
        covered = coverable(table, lambda: bool(sitting.phone.sheets or sitting.question))
        asked = overlay(lambda: sitting.question, partial(_question, sitting))
        return column(
            [ft.Stack([covered, asked], fit=ft.StackFit.EXPAND, expand=True), bottom_bar(sitting)], 0, expand=True
        )

    sitting.sit_down()
    return Layer(build, sitting.stand_up, bottom=BOTTOM_BAR)


def board_size(sitting: Sitting[Any], under_header: bool = True) -> tuple[float, float]:
    """The room between the header, or else the top, and the bottom bar. A replay sets `sitting.frame` to its own."""
    if sitting.frame:
        return sitting.frame()
    phone = sitting.phone
    return phone.width, phone.height - header_height(phone) * under_header - BOTTOM_BAR


def _follow_event(sitting: Sitting[Any]) -> Callable[[], str]:
    """What the event that holds this match adds to its header."""
    phone, event = sitting.phone, sitting.table.parent
    if event is None:
        return lambda: ""
    return phone.venue.modes[event.game.mode.name].follow_match(phone, event.game)


def _welcome(sitting: Sitting[Any]) -> None:
    if sitting.can_act and not sitting.recall("welcomed") and not sitting.state.result:
        sitting.remember(welcomed=True)
        if sitting.my_seat is None and not sitting.is_host and not sitting.game.mode.holds_matches:
            sitting.phone.say("You are at the table. To be told of your turn, pick your seat in the menu.", ICE)


def _question(sitting: Sitting[Any], question: Question | None) -> ft.Control:
    if question is None:
        return nothing()

    def line(answer: Answer) -> ft.Control:
        mark = None if answer.seat is None else sitting.screens.mark(answer.seat).icon(16)
        send = partial(sitting.answer, question, answer)
        return list_button(answer.label, send, note=answer.note, leading=mark, name=answer.label, height=58)

    cancel = partial(sitting.answer, question, None)
    panel = sheet(
        sitting.phone, question.title, [column(map(line, question.answers))], note=question.detail, on_close=cancel
    )
    return keyed(id(question), backdrop(sitting.phone, panel))
