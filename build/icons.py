"""Draws the app's icons into assets/web/icons: four seats around a hexagonal table.

Run: python build/icons.py
"""

from pathlib import Path

from PIL import Image, ImageDraw

ICONS = Path(__file__).parent.parent / "assets" / "web" / "icons"
CANVAS = 2048
BACKGROUND, TABLE = "#171C28", "#FFC15A"
SEATS = {(-1, -1): "#6DB4FF", (1, -1): "#7FDD91", (1, 1): "#FF9BC8", (-1, 1): "#BFA4FF"}


def draw_icon(*, rounded: bool, scale: float) -> Image.Image:
    icon = Image.new("RGBA", (CANVAS, CANVAS))
    pen = ImageDraw.Draw(icon)
    pen.rounded_rectangle((0, 0, CANVAS, CANVAS), CANVAS * 0.22 if rounded else 0, BACKGROUND)
    middle, unit = CANVAS / 2, CANVAS * scale
    pen.regular_polygon((middle, middle, unit * 0.27), 6, rotation=30, fill=TABLE)
    pen.regular_polygon((middle, middle, unit * 0.13), 6, rotation=30, fill=BACKGROUND)
    for (across, down), colour in SEATS.items():
        pen.circle((middle + across * unit * 0.28, middle + down * unit * 0.28), unit * 0.085, colour)
    return icon


def main() -> None:
    rounded = draw_icon(rounded=True, scale=1)
    # Phones cut these two to a shape of their own; a maskable icon keeps to the middle 80%.
    for name, icon, size in [
        ("favicon", rounded, 48),
        ("icon-192", rounded, 192),
        ("icon-512", rounded, 512),
        ("apple-touch-icon", draw_icon(rounded=False, scale=0.95), 180),
        ("maskable-512", draw_icon(rounded=False, scale=0.8), 512),
    ]:
        icon.resize((size, size), Image.Resampling.BOX).save(ICONS / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
