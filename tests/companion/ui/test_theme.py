import pytest

from companion.ui.theme import PALETTE

GROUNDS = ("surface", "surface_container", "surface_container_highest", "tertiary_container")
INKS = [slot for slot in PALETTE if slot not in (*GROUNDS, "outline", "on_primary")]


def luminance(colour):
    channels = [int(colour[n : n + 2], 16) / 255 for n in (1, 3, 5)]
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize("light", [False, True])
def test_every_text_colour_has_a_contrast_of_4_5_on_every_ground(light):
    for ink in INKS:
        for ground in (*GROUNDS, "on_primary"):
            darker, lighter = sorted(luminance(PALETTE[slot][light]) for slot in (ink, ground))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (ink, ground)
