"""Makes the dark, silent video that keeps a screen on where there is no wake lock.

Run: uv run --with av python build/awake_video.py
"""

from pathlib import Path

import av  # type: ignore[import-not-found, unused-ignore]
from PIL import Image

WEB = Path(__file__).parent.parent / "assets" / "web"
SECONDS = 10
SIDE = 32
SAMPLE_RATE = 8000


def write_video(name: str, video_codec: str, audio_codec: str) -> None:
    with av.open(str(WEB / name), "w") as file:
        video = file.add_stream(video_codec, rate=1, width=SIDE, height=SIDE, pix_fmt="yuv420p")
        # Safari lets the screen sleep through a video with no sound track.
        audio = file.add_stream(audio_codec, rate=SAMPLE_RATE, layout="mono", bit_rate=6000)
        for second in range(SECONDS):
            picture = av.VideoFrame.from_image(Image.new("RGB", (SIDE, SIDE), "#0C0F16"))
            silence = av.AudioFrame("s16", "mono", SAMPLE_RATE)
            silence.planes[0].update(bytes(silence.planes[0].buffer_size))
            picture.pts, silence.pts, silence.sample_rate = second, second * SAMPLE_RATE, SAMPLE_RATE
            file.mux(video.encode(picture) + audio.encode(silence))
        file.mux(video.encode(None) + audio.encode(None))


if __name__ == "__main__":
    write_video("awake.mp4", "h264", "aac")
    write_video("awake.webm", "libvpx", "libopus")
