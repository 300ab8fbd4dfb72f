"""The `companion` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

from companion.host.data_folder import default_folder
from companion.host.server import serve
from models.core import Refusal

DEFAULT_PORT = 8550


def main(arguments: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old console cannot encode the QR code's blocks
    options = _parser().parse_args(arguments)
    try:
        serve(options.host, options.port, options.data, options.public_url, open_browser=not options.no_browser)
    except Refusal as refusal:
        sys.exit(f"companion: {refusal.message}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("companion", description="Host live game tables for the phones on your network.")
    parser.add_argument("command", nargs="?", choices=["serve"], default="serve", help="default: serve")
    parser.add_argument("--host", metavar="ADDR", default="0.0.0.0", help="where to listen (default: every network)")
    parser.add_argument("--port", metavar="N", type=_port, default=DEFAULT_PORT, help="default: %(default)s")
    parser.add_argument("--data", metavar="DIR", type=_path, default=default_folder(), help="default: %(default)s")
    parser.add_argument("--no-browser", action="store_true", help="do not open the owner link")
    parser.add_argument("--public-url", metavar="URL", type=_public_url, help="the address of a proxy in front")
    parser.add_argument("--version", action="version", version=version("tabletop-companion"))
    return parser


def _path(text: str) -> Path:
    return Path(text).expanduser()


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _public_url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.query or parts.fragment:
        raise argparse.ArgumentTypeError("give a whole address, such as https://games.example.org")
    return text.rstrip("/")
