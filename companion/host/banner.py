"""What the host prints when it starts. No player's text is ever printed."""

import io
import sys
from pathlib import Path

import qrcode

from companion.host.app import unreachable
from companion.host.reach import Reach
from companion.tables.keys import link, owner_route


def owner_link(reach: Reach, owner_key: str) -> str:
    return link(reach.public_url or reach.local, owner_route(owner_key))


def banner(reach: Reach, owner_key: str, folder: Path) -> str:
    lines = ["Tabletop Companion is running.", ""]
    if origins := reach.origins():
        lines += [_qr_code(origins[0].url), f"Phones: scan the code, or open {origins[0].url}"]
        lines += [f"  or, through {origin.label}: {origin.url}" for origin in origins[1:]]
    else:
        lines.append(unreachable(reach))
    lines += [
        "",
        "Owner link (it opens every game, so keep it to yourself):",
        f"  {owner_link(reach, owner_key)}",
        f"Games are saved in {folder}. Ctrl+C stops the host.",
    ]
    return "\n".join(lines)


def _qr_code(text: str) -> str:
    code = qrcode.QRCode(border=2)
    code.add_data(text)
    drawn = io.StringIO()
    code.print_ascii(drawn, invert=True)
    rows = drawn.getvalue().replace("\xa0", " ").splitlines()
    # Fixed colours keep it dark on light, whatever the terminal's theme.
    return "\n".join(f"\x1b[97;40m{row}\x1b[0m" if sys.stdout.isatty() else row for row in rows)
