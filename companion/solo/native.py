"""The app as `flet build` packs it for a phone or a desktop."""

import os
from functools import cache
from pathlib import Path

import flet as ft

from companion.solo.app import lone_venue
from companion.tables.desk import Desk
from companion.ui.app import run_app
from companion.ui.theme import FONT, NUMBER_FONT
from companion.ui.venue import Venue
from companion.ui.widgets.text import paragraph
from models.core.refusals import Unavailable
from models.storage.database import DATABASE_NAME, Database
from models.storage.store import Store

# Flet takes one file a family, so the middle weight stands for all three. The system draws other scripts and emoji.
_FONTS = {FONT: "fonts/Barlow-SemiBold.ttf", NUMBER_FONT: "fonts/BarlowSemiCondensed-Bold.ttf"}


async def main(page: ft.Page, site: str | None) -> None:
    page.fonts = dict(_FONTS)
    try:
        venue = _venue(site)
    except Unavailable as trouble:
        page.add(ft.SafeArea(paragraph(trouble.message, 17)))
    else:
        await run_app(page, venue)


@cache
def _venue(site: str | None) -> Venue:
    """One for the process, since a game must never have two tables."""
    folder = Path(os.environ["FLET_APP_STORAGE_DATA"])  # the system keeps this folder through updates
    folder.mkdir(parents=True, exist_ok=True)
    return lone_venue(Desk(Store(Database(folder / DATABASE_NAME))), site)
