"""One phone's websocket: answers heartbeats, and hangs up on a phone that is silent, late, garbled or not reading."""

import asyncio
import math
import time
from contextlib import suppress
from typing import Self

from starlette.websockets import WebSocket, WebSocketDisconnect

from companion.host.web.frames import HEARTBEAT, FletMessage, GarbledFrameError, Heartbeat, read_frame

SILENCE_SECONDS = 30.0
MAX_UNSENT_BYTES = 8 * 2**20
_CLOSING_SECONDS = 2


class Link:
    def __init__(self, websocket: WebSocket) -> None:
        self.websocket = websocket
        self.ended = False
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue()
        self._unsent_bytes = 0
        self._quickest_trip = math.inf
        self._silence: asyncio.Timeout | None = None

    async def __aenter__(self) -> Self:
        await self.websocket.accept()
        self._writer = asyncio.create_task(self._write())
        return self

    async def __aexit__(self, *_: object) -> None:
        self.end()
        self._writer.cancel()
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            await asyncio.wait_for(self.websocket.close(), _CLOSING_SECONDS)

    def end(self) -> None:
        self.ended = True
        if self._silence and not self._silence.expired():
            self._silence.reschedule(0)  # wakes `receive`

    def send(self, frame: bytes) -> None:
        """Never waits. The limit is on what is already waiting, so one large frame, such as a saved file, passes."""
        if self._unsent_bytes > MAX_UNSENT_BYTES:
            self.end()
        if not self.ended:
            self._unsent_bytes += len(frame)
            self._unsent.put_nowait(frame)

    async def receive(self) -> FletMessage | None:
        """The next message for Flet, or None once the link has ended."""
        with suppress(GarbledFrameError, TimeoutError):
            while not self.ended:
                received = read_frame(await self._next_frame())
                if isinstance(received, FletMessage):
                    return received
                if self._is_late(received):
                    break
                self.send(HEARTBEAT)
        self.end()
        return None

    async def _next_frame(self) -> bytes:
        """Empty for a text frame or a closed socket."""
        try:
            async with asyncio.timeout(SILENCE_SECONDS) as self._silence:
                return (await self.websocket.receive()).get("bytes") or b""
        finally:
            self._silence = None

    def _is_late(self, heartbeat: Heartbeat) -> bool:
        """A heartbeat goes ahead of every tap. If the phone has given up on it, the tap behind it must not count."""
        # The two clocks differ by an unknown amount, so a trip is measured against the quickest so far.
        trip = time.time() - heartbeat.sent
        self._quickest_trip = min(self._quickest_trip, trip)
        return trip - self._quickest_trip > heartbeat.patience

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                frame = await self._unsent.get()
                self._unsent_bytes -= len(frame)
                await self.websocket.send_bytes(frame)
        self.end()
