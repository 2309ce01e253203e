"""Write the silent video into companion/web/phone/awake.js: `python tools/make_awake_video.py`. It needs ffmpeg."""

import base64
import re
import subprocess
import tempfile
from pathlib import Path

SCRIPT = Path(__file__).parent.parent / "companion" / "web" / "phone" / "awake.js"
# With a sound track, because browsers keep the screen on for an unseen video only if it has one.
SOURCE = "-f lavfi -i color=black:s=16x16:r=1:d=2 -f lavfi -i anullsrc=r=8000:cl=mono -t 2"
BARE = "-map_metadata -1 -fflags +bitexact -flags +bitexact"
# Phones play the first. The second is for browsers that are built without H.264.
FORMATS = {
    "mp4": "-c:v libx264 -profile:v baseline -bsf:v filter_units=remove_types=6 -c:a aac -movflags +faststart",
    "webm": "-c:v libvpx -c:a libopus -b:a 6k -frame_duration 120",
}


def main() -> None:
    script = SCRIPT.read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        for kind, codecs in FORMATS.items():
            clip = Path(folder, f"clip.{kind}")
            subprocess.run(["ffmpeg", *f"-v error {SOURCE} {BARE} -pix_fmt yuv420p {codecs}".split(), clip], check=True)
            script = re.sub(
                rf'(?<=data:video/{kind};base64,)[^"]*', base64.b64encode(clip.read_bytes()).decode(), script
            )
    SCRIPT.write_text(script, encoding="utf-8")


if __name__ == "__main__":
    main()
