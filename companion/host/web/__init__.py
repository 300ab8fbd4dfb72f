"""Serves the Flet screens to browsers: the page, its files and its websocket."""

from companion.host.web.headers import SecurityHeaders
from companion.host.web.mount import mount_screens, screens_running

__all__ = ["SecurityHeaders", "mount_screens", "screens_running"]
