"""Joining in a real browser, through a relay that counts the bytes."""

import time

from tests.benchmarks.rig import FLOOR, hosting, league, p50, report, report_ratio
from tests.browser.phone import Phone, launch_chromium
from tests.browser.relay import Relay


def first_join():
    def join(relay, link, cue):
        """Seconds until it can be used, and the bytes of a first and a second visit."""
        phone = Phone(browser, "about:blank")
        sizes, seconds = [], []
        for _ in range(2):
            counted, started = relay.bytes_to_phone, time.perf_counter()
            phone.open(link)
            phone.see(cue)
            seconds.append(time.perf_counter() - started)
            phone.page.wait_for_timeout(500)
            sizes.append(relay.bytes_to_phone - counted)
            phone.open("about:blank")
        phone.close()
        return seconds[0], *sizes

    with (
        hosting() as host,
        hosting(FLOOR) as floor,
        Relay(host.port) as relay,
        Relay(floor.port) as bare,
        launch_chromium() as browser,
    ):
        link = relay.through(league(host).links["player"])
        ours, theirs = zip(
            *((join(relay, link, "End turn"), join(bare, bare.url, "Count")) for _ in range(7)), strict=True
        )
    seconds, first, second = map(p50, zip(*ours, strict=True))
    report("A first join: size", f"{first / 1e6:.2f} MB (the floor: {theirs[-1][1] / 1e6:.1f})", "7 MB", first <= 7e6)
    report_ratio("A first join: until usable, against the floor", seconds, p50([each[0] for each in theirs]), 1.25, "s")
    report("A second join, the table's screen included", f"{second / 1e3:.0f} KB", "50 KB", second < 50e3)
