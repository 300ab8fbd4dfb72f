"""Share: QR codes for playing and watching, the link, the join code, and who is here."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from functools import partial
from typing import Any

import flet as ft

from companion.tables.keys import game_route, keys_of, link
from companion.ui.live import live
from companion.ui.sitting import Sitting
from companion.ui.theme import GREEN, MUTED, TEXT
from companion.ui.venue import Origin
from companion.ui.widgets.buttons import check, choice, list_button
from companion.ui.widgets.layout import MIDDLE, centred, column, row, section
from companion.ui.widgets.qr import qr_code
from companion.ui.widgets.sheet import sheet
from companion.ui.widgets.text import caption, number, paragraph, title
from models.core import Right

_ADDRESS_CHECK_SECONDS = 2
_HELP = {
    "Same network": "The phone must be on the host’s Wi-Fi, with any VPN off. Try each address shown.",
    "Firewall": "The host computer may be blocking phones. Allow Python, or the port, for private networks.",
    "Shop or guest Wi-Fi": "These often keep devices from seeing each other, and nothing on the host can mend that.",
    "Use a hotspot": "Turn on one phone’s hotspot, and join it from the host and the other phones. "
    "No mobile data is needed, and the QR code follows the new address.",
    "Camera will not scan": "Type the host’s address into the browser, tap Join by code, and enter the six characters.",
}


def open_share(sitting: Sitting[Any]) -> None:
    if alone := sitting.phone.venue.alone:
        alone.open_share(sitting)
        return
    share, on_close = _Share(sitting), ExitStack()
    if not sitting.is_seated:  # only a phone at the table is shut out when the keys are renewed
        sitting.sit_down()
        on_close.callback(sitting.stand_up)
    on_close.callback(sitting.phone.start(share.follow_addresses()).cancel)
    sitting.phone.open_sheet(share.build, on_close.close)


def invitation(
    sitting: Sitting[Any], right: Right = Right.PLAYER, origins: tuple[Origin, ...] | None = None
) -> str | None:
    """The link that invites others, or None where no phone could reach it."""
    urls = [origin.url for origin in (sitting.phone.venue.origins() if origins is None else origins)]
    if not urls or sitting.is_shut_out:
        return None
    preferred, right = sitting.phone.memory.get("origin"), min(right, sitting.right)
    key = keys_of(sitting.table.row, right)[right]
    return link(preferred if preferred in urls else urls[0], game_route(sitting.table.id, key))


class _Share:
    def __init__(self, sitting: Sitting[Any]) -> None:
        self.sitting, self.phone = sitting, sitting.phone
        self.right = min(sitting.right, Right.PLAYER)
        self.origins = tuple(self.phone.venue.origins())

    async def follow_addresses(self) -> None:
        while True:
            await asyncio.sleep(_ADDRESS_CHECK_SECONDS)
            self.origins = tuple(self.phone.venue.origins())
            self.phone.refresh()

    def build(self) -> ft.Control:
        sitting, table = self.sitting, self.sitting.table
        children = [
            live(
                lambda: (self.right, self.origins, table.row.join_code, self.phone.memory.get("origin")), self._invite
            ),
            live(lambda: tuple(guest.name for guest in table.guests), _connected),
            column(
                [
                    list_button("Can’t connect?", self._open_help, leading=ft.Icons.HELP_OUTLINE),
                    list_button(
                        "Renew keys",
                        self._renew,
                        note="Shuts out every phone that has a link now",
                        leading=ft.Icons.KEY,
                        name="Renew keys",
                    )
                    if sitting.is_host
                    else None,
                ]
            ),
        ]
        return sheet(self.phone, "Share this table", children, tall=True)

    def _invite(self, _: object) -> ft.Control:
        sitting = self.sitting
        url = invitation(sitting, self.right, self.origins)
        kinds = {Right.PLAYER: "To play", Right.WATCH: "To watch"}
        pick_kind = choice(kinds, self.right, partial(setattr, self, "right"), sitting.screens.accent)
        code = sitting.table.row.join_code
        join_code = row(
            [caption("Join code"), number(f"{code[:3]} {code[3:]}", 30, name=f"Join code {code}")], 10, alignment=MIDDLE
        )
        return column(
            [
                pick_kind if sitting.right >= Right.PLAYER else None,
                self._code(url) if url else _no_address(self.phone.venue.unreachable),
                join_code if self.right is Right.PLAYER and not sitting.state.result else None,
                section("Address in the code", *(self._origin(origin, url) for origin in self.origins))
                if url and len(self.origins) > 1
                else None,
            ],
            10,
        )

    def _code(self, url: str) -> ft.Control:
        size = max(180, min(self.phone.width - 60, self.phone.height - 410, 400))
        name = "QR code to play" if self.right is Right.PLAYER else "QR code to watch"
        as_text = paragraph(url, 12, selectable=True, text_align=ft.TextAlign.CENTER, semantics_label=url)
        return centred([qr_code(url, size, name), as_text], 8)

    def _origin(self, origin: Origin, url: str) -> ft.Control:
        pick = partial(self.phone.memory.set, "origin", origin.url)
        return check(origin.url, url.startswith(f"{origin.url}/"), pick, self.sitting.screens.accent, origin.label)

    async def _renew(self) -> None:
        await self.sitting.renew_keys()
        self.phone.say("The old links and code no longer work. Let everyone scan again.", GREEN)

    def _open_help(self) -> None:
        def build() -> ft.Control:
            tips = [column([title(heading, 16), paragraph(tip, 15)], 2) for heading, tip in _HELP.items()]
            return sheet(self.phone, "Can’t connect?", tips)

        self.phone.open_sheet(build)


def _no_address(why: str) -> ft.Control:
    words = paragraph(why, 16, TEXT, text_align=ft.TextAlign.CENTER)
    return ft.Container(centred([ft.Icon(ft.Icons.WIFI_OFF, size=44, color=MUTED), words], 10), padding=20)


def _connected(names: tuple[str, ...]) -> ft.Control:
    listed = ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(names).items())
    return section(f"Connected: {len(names)}", paragraph(listed, 15, TEXT, semantics_label=f"Here: {listed}"))
