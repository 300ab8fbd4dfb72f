"""The routes that bring the screens to a browser."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from flet_web.fastapi.flet_app_manager import app_manager
from starlette.websockets import WebSocket

from companion.host.web.files import site
from companion.host.web.link import Link
from companion.host.web.session import Main, run_session


def mount_screens(app: FastAPI, main: Main) -> None:
    """Serve the page at `/`, and run `main` for each browser that opens it."""

    async def connect(websocket: WebSocket) -> None:
        async with Link(websocket) as link:
            await run_session(link, main)

    app.router.add_websocket_route("/ws", connect)
    app.router.routes.extend(site().routes())


@asynccontextmanager
async def screens_running() -> AsyncIterator[None]:
    """Wrap the server's lifespan in this."""
    await app_manager.start()
    warming = asyncio.create_task(site().warm())
    try:
        yield
    finally:
        warming.cancel()
        await app_manager.shutdown()
