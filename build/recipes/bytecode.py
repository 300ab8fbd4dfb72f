"""Compiles Python ahead of time. Bytecode belongs to one Python version, so the browser's own does it, in Node.js."""

import hashlib
import io
import subprocess
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from recipes.staging import OUT, BuildError, Files

_SCRIPT = Path(__file__).with_name("bytecode.mjs")
_KEPT = OUT / "bytecode"


def tar(files: Files) -> bytes:
    """The same files always give the same bytes, so an unchanged archive is never downloaded twice."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, content in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


def compiled(files: Files, pyodide: Path, node: str, *, optimise: bool) -> Files:
    """With `optimise`, docstrings and assertions are left out. The latest answer of each kind is kept for next time."""
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    archive, level = tar(sources), "2" if optimise else "0"
    recipe = archive + _SCRIPT.read_bytes() + (pyodide / "pyodide.mjs").read_bytes()
    kept = _KEPT / f"{level}-{hashlib.sha256(recipe).hexdigest()[:16]}.tar"
    if not kept.exists():
        _KEPT.mkdir(parents=True, exist_ok=True)
        for stale in _KEPT.glob(f"{level}-*.tar"):
            stale.unlink(missing_ok=True)
        with TemporaryDirectory(dir=_KEPT) as folder:
            work = Path(folder) / "python.tar"
            work.write_bytes(archive)
            command = [node, str(_SCRIPT), (pyodide / "pyodide.mjs").as_uri(), str(work), level]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            if done.returncode:
                raise BuildError(f"Node.js could not compile the app. Try --no-compile.\n{done.stderr.strip()[-1500:]}")
            work.replace(kept)
    with tarfile.open(kept) as result:
        bytecode = {each.name: file.read() for each in result if (file := result.extractfile(each))}
    return {name: content for name, content in files.items() if name not in sources} | bytecode
