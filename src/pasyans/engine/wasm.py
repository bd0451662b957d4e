"""`python -m pasyans.engine.wasm [GAME…]` rebuilds the page's engines. It needs `wasm-ld`, from LLVM 18 or newer."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import llvmlite.binding as llvm

from pasyans.core.registry import GAMES, has_engine
from pasyans.engine import codes
from pasyans.engine.build import engine_folder, llvm_ir, object_code, source_hash
from pasyans.engine.solver.pruning import pruning_mask

# Safari 15 has all of these but SIMD.
_FEATURES = "+bulk-memory,+sign-ext,+mutable-globals,+nontrapping-fptoint"
BUILDS = {"simd": f"{_FEATURES},+simd128", "plain": _FEATURES}
_LINKER_FLAGS = (
    *("--no-entry", "--export-dynamic", "--export=__heap_base"),
    "--stack-first",  # So that an overflow stops the code, and spoils no data.
    *("--strip-all", "--keep-section=target_features"),
)
_NAMES = (
    "VERDICTS",
    "QUESTIONS",
    "NEEDS",
    "GRADES",
    "HABITS",
    "HINT_KEYS",
    "MAX_NUMBERS",
    "WHOLE_TIME",
    "CERTAIN",
)


def build(game: str, name: str, linker: str) -> None:
    about = {"sources": source_hash(game), "all_pruning": pruning_mask(())}
    about |= {name.lower(): getattr(codes, name) for name in _NAMES}
    target = llvm.Target.from_triple("wasm32-unknown-unknown")
    machine = target.create_target_machine("mvp", BUILDS[name], opt=3, reloc="static", codemodel="default")
    with tempfile.TemporaryDirectory() as folder:
        object_file, linked = Path(folder, "engine.o"), Path(folder, "engine.wasm")
        object_file.write_bytes(object_code(llvm_ir(game, codes.PARTS, name), machine))
        subprocess.run([linker, *_LINKER_FLAGS, "-o", linked, object_file], check=True)
        content = linked.read_bytes() + _custom_section("about", json.dumps(about))
    (path := engine_folder(game) / f"{name}.wasm").write_bytes(content)
    print(f"{path}: {len(content):,} bytes")


def _custom_section(name: str, text: str) -> bytes:
    """Its length is written seven bits to a byte, in the five bytes that the format allows."""
    content = bytes([len(name)]) + name.encode() + text.encode()
    return bytes([0, *(len(content) >> 7 * place & 127 | 128 * (place < 4) for place in range(5))]) + content


def main() -> None:
    if not (linker := shutil.which(os.environ.get("WASM_LD", "wasm-ld"))):
        sys.exit("There is no wasm-ld. Install LLVM's lld, or name the program in WASM_LD.")
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    games = sys.argv[1:] or filter(has_engine, GAMES)
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        for made in [threads.submit(build, game, name, linker) for game in games for name in BUILDS]:
            made.result()


if __name__ == "__main__":
    main()
