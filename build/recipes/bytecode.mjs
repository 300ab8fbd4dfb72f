// Replaces each source file in a tar archive with its bytecode. Arguments: Pyodide's URL, the archive, the level.
import { readFileSync, writeFileSync } from "node:fs";

const [pyodideUrl, archive, level] = process.argv.slice(2);
const { loadPyodide } = await import(pyodideUrl);
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
python.FS.writeFile("/sources.tar", readFileSync(archive));
python.runPython(`
import gc, io, marshal, tarfile
from importlib.util import MAGIC_NUMBER

gc.disable()
with tarfile.open("/sources.tar") as sources, tarfile.open("/bytecode.tar", "w") as bytecode:
    for source in sources:
        code = compile(sources.extractfile(source).read(), source.name, "exec", dont_inherit=True, optimize=${level})
        content = MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        member = tarfile.TarInfo(source.name + "c")
        member.size = len(content)
        bytecode.addfile(member, io.BytesIO(content))
`);
writeFileSync(archive, python.FS.readFile("/bytecode.tar"));
