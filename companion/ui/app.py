"""Starts the screens for one browser, and turns routes into screens."""

import contextvars
from collections.abc import Callable
from typing import Any
from urllib.parse import parse_qs, urlsplit

import flet as ft

from companion.tables.keys import right_of
from companion.ui.game_list import key_for
from companion.ui.home import home_screen, trouble_screen
from companion.ui.phone import Layer, Phone, on_event
from companion.ui.review.history import history_screen
from companion.ui.review.records import records_screen
from companion.ui.review.screen import review_screen
from companion.ui.setup import setup_screen
from companion.ui.shell import dress, shell
from companion.ui.sitting import Sitting
from companion.ui.table.screen import table_screen
from companion.ui.venue import Venue
from models.core import Refusal
from models.core.refusals import Unknown

_PAGES: dict[str, Callable[[Phone], Layer]] = {"": home_screen, "history": history_screen, "records": records_screen}
_GAME_PAGES: dict[str, Callable[[Sitting[Any]], Layer]] = {"": table_screen, "review": review_screen}


async def run_app(page: ft.Page, venue: Venue) -> None:
    # In the running context this would hold for this call alone, and not for later taps.
    contextvars.Context().run(ft.context.disable_auto_update)
    phone = Phone(page, venue)
    page.on_close = lambda _: phone.close()
    await phone.memory.load()
    if phone.closed:
        return
    phone.reopen = lambda: _open_route(phone)
    page.on_route_change = on_event(lambda _: phone.reopen())
    page.on_resize = on_event(lambda _: None)
    dress(phone)
    phone.mount(lambda: shell(phone))
    await phone.handle(phone.reopen)


async def _open_route(phone: Phone) -> None:
    route = phone.page.route
    try:
        screen = await _screen_at(phone, route)
    except Refusal as refusal:
        screen = trouble_screen(phone, refusal.message)
    if phone.closed or phone.page.route != route:  # it moved on while a long game loaded
        screen.on_close()
    else:
        phone.show(screen)


async def _screen_at(phone: Phone, route: str) -> Layer:
    address = urlsplit("/" + route.lstrip("/"))
    key = parse_qs(address.query).get("k", [""])[0]
    match address.path.strip("/").split("/"):
        case ["g", game_id]:
            return _GAME_PAGES[""](await _sit(phone, game_id, key))
        case ["g", game_id, name] if name in _GAME_PAGES:
            return _GAME_PAGES[name](await _sit(phone, game_id, key))
        case ["new", mode] if mode in phone.venue.modes:
            return setup_screen(phone, phone.venue.modes[mode])
        case ["take", *code] if phone.venue.alone:
            return await phone.venue.alone.take_over(phone, "/".join(code))
        case [name] if name in _PAGES:
            if key:
                phone.venue.lobby.check_owner(key, phone.venue.caller)
                phone.memory.set("owner", key)
            return _PAGES[name](phone)
    raise Unknown("There is no such page. The link may be cut short.")


async def _sit(phone: Phone, game_id: str, key: str) -> Sitting[Any]:
    """A link opens with its own key's rights. One that no longer works falls back on a key that this phone holds."""
    lobby = phone.venue.lobby
    row = lobby.cache.row(game_id)
    key = row.host_key if lobby.is_owner(key) else key  # or it would spread to this game's other links
    rights = {each: right for each in (key, key_for(phone, row)) if (right := right_of(each, row, lobby.owner_key))}
    key = next(iter(rights), key)
    table = await lobby.open(game_id, key, phone.venue.caller)
    phone.memory.note_of_game(game_id, key=max(rights, key=rights.__getitem__))
    return Sitting(phone, table, key)
