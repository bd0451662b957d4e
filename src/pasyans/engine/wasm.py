"""`python -m pasyans.engine.wasm` builds the page's engines anew. It needs `wasm-ld`, from LLVM's `lld` 18 or newer."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import llvmlite.binding as llvm

from pasyans.core.registry import GAMES
from pasyans.engine import codes
from pasyans.engine.build import PACKAGE, digest_of, intermediate_code, object_code
from pasyans.engine.solver.cuts import switches

# Safari 15 has all of these but SIMD.
_FEATURES = "+bulk-memory,+sign-ext,+mutable-globals,+nontrapping-fptoint"
BUILDS = {"simd": f"{_FEATURES},+simd128", "plain": _FEATURES}
_LINKER_FLAGS = (
    *("--no-entry", "--export-dynamic", "--export=__heap_base"),
    "--stack-first",  # So that an overflow stops the code, and spoils no data.
    *("--strip-all", "--keep-section=target_features"),
)
_NAMES = ("VERDICTS", "QUESTIONS", "NEEDS", "COMPARISONS", "WORDS", "MOST_NUMBERS", "WHOLE_TIME")


def build(game: str, name: str, linker: str) -> None:
    about = {"sources": digest_of(game), "all_cuts": switches(())}
    about |= {name.lower(): getattr(codes, name) for name in _NAMES}
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine("mvp", BUILDS[name], opt=3, reloc="static", codemodel="default")
    with tempfile.TemporaryDirectory() as folder:
        compiled, linked = Path(folder, "engine.o"), Path(folder, "engine.wasm")
        compiled.write_bytes(object_code(intermediate_code(game, codes.PARTS, name), machine))
        subprocess.run([linker, *_LINKER_FLAGS, "-o", linked, compiled], check=True)
        content = linked.read_bytes() + _custom_section("about", json.dumps(about))
    (PACKAGE / "games" / game / "engine" / f"{name}.wasm").write_bytes(content)
    print(f"games/{game}/engine/{name}.wasm: {len(content):,} bytes")


def _custom_section(name: str, text: str) -> bytes:
    """Its length is written seven bits to a byte, in the five bytes that the format allows."""
    content = bytes([len(name)]) + name.encode() + text.encode()
    return bytes([0, *(len(content) >> 7 * place & 127 | 128 * (place < 4) for place in range(5))]) + content


def main() -> None:
    if not (linker := shutil.which(os.environ.get("WASM_LD", "wasm-ld"))):
        sys.exit("There is no wasm-ld. Install LLVM's lld, or name the program in WASM_LD.")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for made in [threads.submit(build, game, name, linker) for game in GAMES for name in BUILDS]:
            made.result()


if __name__ == "__main__":
    main()
