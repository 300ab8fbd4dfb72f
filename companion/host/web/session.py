"""A Flet session that lasts exactly as long as its link."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import flet as ft
import msgpack
from flet.messaging.protocol import Message, MessageAction, configure_encode_object_for_msgpack
from flet.messaging.session import Session
from flet_web.fastapi.flet_app import FletApp
from flet_web.fastapi.flet_app_manager import app_manager
from starlette.websockets import WebSocketDisconnect

from companion.host.web.frames import FletMessage
from companion.host.web.link import Link

Main = Callable[[ft.Page], Awaitable[None]]

log = logging.getLogger(__name__)

# Flet rightly hangs up on a message it cannot apply, but logs a traceback: any visitor could fill the log.
logging.getLogger("flet_web.fastapi").addFilter(lambda record: not str(record.msg).startswith("Receive loop error"))


async def run_session(link: Link, main: Main) -> None:
    # FletApp never returns from a socket that ends before registering, so it only gets one that has.
    first = await link.receive()
    if first and first.action is MessageAction.REGISTER_CLIENT and not first.body.session_id:
        await _PhoneApp(link, main).run(first)


class _PhoneApp(FletApp):  # type: ignore[misc]
    def __init__(self, link: Link, main: Main) -> None:
        super().__init__(asyncio.get_running_loop(), app_manager.executor, main, before_main=_start_dark)
        self._link = link
        self._session: Session | None = None
        self._pack = partial(msgpack.packb, default=configure_encode_object_for_msgpack(ft.BaseControl))

    async def run(self, registration: FletMessage) -> None:
        try:
            await self.handle(_FletSocket(self._link, registration, self._next_frame))
        finally:
            if self._session:
                await app_manager.delete_session(self._FletApp__get_unique_session_id(self._session.id))

    def send_message(self, message: Message) -> None:
        if message.action is MessageAction.SESSION_CRASHED:
            log.error("A screen failed: %s", message.body.message)
        elif not self._link.ended:
            # Straight to the link: Flet would queue it once more, and make a new encoder for each message.
            self._link.send(b"\x00" + self._pack([message.action.value, message.body]))

    async def _next_frame(self) -> bytes:
        session = self._session or self._adopt()
        while (message := await self._link.receive()) and message.action is not MessageAction.REGISTER_CLIENT:
            if not _is_ignored(message, session):
                return message.frame
        self._link.end()
        raise WebSocketDisconnect

    def _adopt(self) -> Session:
        """Let handlers that outlive the link finish quietly."""
        session: Session = self._FletApp__session
        self._session = session
        # A page holds its session weakly, and raises once that is collected.
        vars(session.page)["_kept_session"] = session
        invoke, link = session.invoke_method, self._link

        async def invoke_while_linked(*details: Any, **options: Any) -> Any:
            try:
                if not link.ended:
                    return await invoke(*details, **options)
            except (RuntimeError, TimeoutError):
                if not link.ended:
                    raise
            raise asyncio.CancelledError

        vars(session)["invoke_method"] = invoke_while_linked
        return session

    def dispose(self) -> None:
        self._session = self._FletApp__session
        self._link.end()
        super().dispose()


def _start_dark(page: ft.Page) -> None:
    """Until `main` has chosen a theme, the page would flash white in a dim room."""
    page.theme_mode = ft.ThemeMode.DARK


def _is_ignored(message: FletMessage, session: Session) -> bool:
    if message.action is MessageAction.CONTROL_EVENT:
        # Flet would search the whole page for a control that has left it.
        return message.body.target not in session.index
    if message.action is MessageAction.INVOKE_METHOD:
        # Flet would hang up on the answer to a call whose control has left the page meanwhile.
        return message.body.control_id not in session.index
    if message.action is MessageAction.UPDATE_CONTROL_PROPS and message.body.id == session.page._i:
        # Flet would let a phone rewrite the address that rate limits go by, or the handler that cleans up after it.
        return any(name.startswith(("client_", "on_", "_")) for name in message.body.props)
    return False


class _FletSocket:
    """As much of a websocket as FletApp uses."""

    def __init__(self, link: Link, registration: FletMessage, next_frame: Callable[[], Awaitable[bytes]]) -> None:
        self.client, self.headers, self.url = link.websocket.client, link.websocket.headers, link.websocket.url
        self.cookies: dict[str, str] = {}
        self._link = link
        self._registration = registration.frame
        self._next_frame = next_frame

    async def accept(self) -> None:
        """The link has accepted already."""

    async def receive_bytes(self) -> bytes:
        registration, self._registration = self._registration, b""
        return registration or await self._next_frame()

    async def send_bytes(self, frame: bytes) -> None:
        self._link.send(frame)
