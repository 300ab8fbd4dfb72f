"""The latest lines of the log."""

from itertools import islice
from typing import Any

import flet as ft

from companion.ui.live import live
from companion.ui.sitting import Sitting
from companion.ui.widgets.layout import column
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import paragraph
from models.core.lines import line_of, runs


def open_log(sitting: Sitting[Any]) -> None:
    game = sitting.game

    def lines(_: int) -> ft.Control:
        latest = islice(runs(game, reversed(game.standing)), 50)
        return column(paragraph(line_of(game, run).sentence) for run in latest)

    sitting.phone.open_sheet(lambda: sheet(sitting.phone, "Log", [live(lambda: game.seq, lines)], tall=True))
