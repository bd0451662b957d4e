"""From the engine's source to an object file, for any processor that LLVM knows."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import llvmlite.binding as llvm

from pasyans.core.registry import GAMES, folder_of

_NOT_COMPILED = ("binding.py", "native.py", "training.py")


def engine_folder(game: str) -> Path:
    """It holds the game's source for the engine, its weights and its WebAssembly builds."""
    return folder_of(game) / "engine"


def source_hash(game: str) -> str:
    """Of all the source that goes into a game's engine, however its lines end."""
    folders = Path(__file__).parent, engine_folder(game)
    paths = [path for folder in folders for path in sorted(folder.rglob("*.py"), key=Path.as_posix)]
    sources = (path.read_text("utf-8") for path in paths if path.name not in _NOT_COMPILED)
    # A board holds each option as its index among the choices.
    return hashlib.sha256(("".join(sources) + repr(GAMES[game].CHOICES)).encode()).hexdigest()


def llvm_ir(game: str, parts: Iterable[str], wasm_build: str = "") -> str:
    """Not yet optimised, so that it suits any processor. Numba has that setting only per process, so one is started."""
    command = [sys.executable, "-P", "-m", "pasyans.engine.llvm_ir", game, *parts]
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NUMBA_")}
    environment |= {"NUMBA_OPT": "0", "PYTHONPATH": os.pathsep.join(sys.path), "PASYANS_WASM_BUILD": wasm_build}
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=environment, check=False)
    if done.returncode:
        raise RuntimeError(f"The engine did not compile.\n{done.stderr.decode(errors='replace')}")
    return done.stdout.decode()


def object_code(code: str, machine: llvm.TargetMachine) -> bytes:
    module = llvm.parse_assembly(code)
    module.triple, module.data_layout = machine.triple, str(machine.target_data)
    tuning = llvm.create_pipeline_tuning_options(speed_level=3)
    tuning.loop_vectorization = True
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    emitted: bytes = machine.emit_object(module)
    return emitted
