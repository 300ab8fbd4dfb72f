"""Taking a game with you: its file, its log, its recap, and BG Stats."""

from datetime import datetime, tzinfo
from functools import partial
from typing import Any

import flet as ft

from companion.ui.mode_screens import ModeScreens
from companion.ui.phone import Handler, Phone
from companion.ui.review.describing import open_description
from companion.ui.review.parts import saved_game, zone_of
from companion.ui.review.replay import marks_of
from companion.ui.sitting import Sitting
from companion.ui.theme import PALETTE
from companion.ui.widgets.buttons import button, list_button
from companion.ui.widgets.files import save_file
from companion.ui.widgets.layout import centred, column
from companion.ui.widgets.qr import qr_code
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import paragraph
from models.core import Right
from models.core.game import Game
from models.review.bg_stats import bg_stats_link
from models.review.log import as_it_stands, log_csv
from models.review.recap import recap_page
from models.review.review import Review, review_of
from models.storage.schema import GameRow

_DARK_COLOURS = {slot.replace("_", ""): dark for slot, (dark, _) in PALETTE.items()}
_QR_CAPACITY = 2_953  # bytes, in the largest code there is


def recap_of(game: Game[Any], row: GameRow, screens: ModeScreens[Any], zone: tzinfo | None) -> bytes:
    review = review_of(game)
    colours = {seat: _DARK_COLOURS.get(mark.colour, "#F4F6FA") for seat, mark in marks_of(screens, review).items()}
    return recap_page(review, row.title or game.mode.game_title(game.state), row.notes, colours, zone)


async def save_game_file(phone: Phone, game_id: str, key: str) -> None:
    file = await phone.venue.lobby.export(game_id, key, phone.venue.caller)
    await _save(phone, game_id, "json", file)


def open_keeping(sitting: Sitting[Any], review: Review) -> None:
    phone, table, aside = sitting.phone, sitting.table, sitting.phone.venue.lobby.desk.aside

    async def save_log() -> None:
        await _save(phone, table.id, "csv", await aside(log_csv, as_it_stands(table.game), zone_of(phone)))

    async def save_recap() -> None:
        page = await aside(recap_of, as_it_stands(table.game), table.row, sitting.screens, zone_of(phone))
        await _save(phone, table.id, "html", page)

    def build() -> ft.Control:
        save_game = partial(save_game_file, phone, table.id, sitting.key)
        to_bg_stats = partial(_open_bg_stats, sitting, review)
        ways: list[tuple[str, Handler, str, ft.IconData]] = [
            ("Recap", save_recap, "One page with the charts, which opens offline", ft.Icons.ARTICLE),
            ("Game file", save_game, "The whole game, to import anywhere", ft.Icons.DOWNLOAD),
            ("Log as CSV", save_log, "For a spreadsheet", ft.Icons.TABLE_CHART),
            ("Log to BG Stats", to_bg_stats, "A link and a QR code for that app", ft.Icons.QR_CODE_2),
        ]
        if sitting.right >= Right.HOST:
            describe = partial(open_description, phone, table.id, sitting.key)
            ways.append(("Name and notes", describe, "To find it again in History", ft.Icons.EDIT))
        lines = [
            list_button(label, handler, note=note, leading=icon, name=label) for label, handler, note, icon in ways
        ]
        return sheet(phone, "Take it with you", [column(lines)], note=table.title)

    phone.open_sheet(build)


def _open_bg_stats(sitting: Sitting[Any], review: Review) -> None:
    phone, link = sitting.phone, bg_stats_link(review, sitting.table.id)

    def build() -> ft.Control:
        size = max(240, min(phone.width - 40, phone.height - 220, 480))
        code = (
            centred([qr_code(link, size, "QR code for BG Stats")])
            if len(link) <= _QR_CAPACITY
            else paragraph("This play is too long for a QR code. Open this page on the phone that has BG Stats.", 15)
        )
        url = ft.Url(link, ft.UrlTarget.BLANK)
        here = button("Open in BG Stats", lambda: None, icon=ft.Icons.OPEN_IN_NEW, fill=sitting.screens.accent, url=url)
        note = "Scan it with a phone that has BG Stats, or open it on this one."
        return sheet(phone, "Log to BG Stats", [code], note=note, footer=here)

    phone.open_sheet(build)


async def _save(phone: Phone, game_id: str, extension: str, content: bytes) -> None:
    game = saved_game(phone, game_id)
    day = datetime.fromisoformat(game.started_at).astimezone(zone_of(phone))
    await save_file(phone, f"{day:%Y %m %d} {game.title or game.heading}", extension, content)
