"""What can be done with a game of History. All but sharing works without loading it, so also if it is damaged."""

from functools import partial

import flet as ft

from companion.tables.keys import game_route, right_of
from companion.ui.game_list import key_for
from companion.ui.phone import Handler, Phone
from companion.ui.review.describing import open_description
from companion.ui.review.heading import FROM_HISTORY
from companion.ui.review.keeping import save_game_file
from companion.ui.review.parts import saved_game
from companion.ui.sitting import Sitting
from companion.ui.table.share import open_share
from companion.ui.theme import GREEN, RED, TEXT
from companion.ui.widgets.buttons import button, list_button
from companion.ui.widgets.layout import column
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import paragraph
from models.core import Right
from models.core.words import counted
from models.storage.schema import GameRow


class GameOptions:
    def __init__(self, phone: Phone, on_change: Handler) -> None:
        self.phone, self.lobby, self.on_change = phone, phone.venue.lobby, on_change

    async def go(self, game: GameRow, screen: str) -> None:
        key = key_for(self.phone, saved_game(self.phone, game.id))
        await self.phone.go(game_route(game.id, key, screen) + (FROM_HISTORY if screen else ""))

    def open(self, listed: GameRow) -> None:
        phone, game = self.phone, saved_game(self.phone, listed.id)
        key = key_for(phone, game)
        ways: list[tuple[str, Handler, ft.IconData]] = [
            ("Open the table", partial(self.go, game, ""), ft.Icons.PLAY_ARROW_ROUNDED),
            ("Review", partial(self.go, game, "review"), ft.Icons.INSIGHTS),
            ("Share", partial(self._share, game, key), ft.Icons.QR_CODE_2),
            ("Game file", partial(save_game_file, phone, game.id, key), ft.Icons.DOWNLOAD),
        ]
        if right_of(key, game, self.lobby.owner_key) is Right.HOST:
            ways.append(
                ("Name and notes", partial(open_description, phone, game.id, key, self.on_change), ft.Icons.EDIT)
            )
            if not game.parent_id:
                ways.append(("Delete", partial(self._ask_to_delete, game, key), ft.Icons.DELETE_OUTLINE))

        def build() -> ft.Control:
            lines = column(list_button(label, handler, leading=icon) for label, handler, icon in ways)
            notes = paragraph(game.notes, 15, TEXT) if game.notes else None
            return sheet(phone, game.title or game.heading, [notes, lines], note=game.standing)

        phone.open_sheet(build)

    async def _share(self, game: GameRow, key: str) -> None:
        table = await self.lobby.open(game.id, key, self.phone.venue.caller)
        self.phone.close_sheets()
        open_share(Sitting(self.phone, table, key))

    def _ask_to_delete(self, game: GameRow, key: str) -> None:
        phone, matches = self.phone, len(self.lobby.desk.store.matches(game.id))

        async def delete() -> None:
            phone.close_sheets()
            await self.lobby.delete(game.id, key, phone.venue.caller)
            phone.memory.set(f"game:{game.id}", None)
            phone.say("Deleted.", GREEN)
            self.on_change()

        def build() -> ft.Control:
            along = f", with its {counted(matches, 'match', 'matches')}" if matches else ""
            warning = f"“{game.title or game.heading}” goes from every phone and from the records{along}."
            # Delete was the sheet's last line, so a double tap on it lands on Keep.
            keys = [button("Delete for good", delete, fill=RED), button("Keep it", phone.close_sheet)]
            return sheet(
                phone, "Delete this game?", [paragraph(f"{warning} Undo cannot bring it back.", 16, TEXT), column(keys)]
            )

        phone.open_sheet(build)
