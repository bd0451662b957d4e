"""Runs a command so that whatever goes wrong ends in one line and an exit status."""

import atexit
import gc
import io
import os
import sys

INTERRUPTED = 130


def main() -> None:
    prepare_streams()
    _tune_for_a_short_run()
    try:
        sys.exit(_run())
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # As under pythonw, where uvicorn's logging would fail on it.
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # An old console's code page must not stop the program.


def _tune_for_a_short_run() -> None:
    """Together these save a third of a short command's time."""
    gc.set_threshold(50_000)  # Imports make a great many objects, and few cycles.
    atexit.register(gc.freeze)  # The system takes the memory back without a last sweep.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would spin, with nothing to do.


def _run() -> int:
    # Imported here, where a Ctrl+C is caught.
    from typer import TyperException

    from pasyans.cli.commands import run
    from pasyans.cli.output import print_error, report_error, tr
    from pasyans.core.errors import PasyansError

    try:
        status = run(sys.argv[1:])
        print(end="", flush=True)
    except TyperException as error:
        print_error(tr("cli.usage", message=error.format_message()))
        return error.exit_code
    except PasyansError as error:
        report_error(error, as_json=False)
        return 1
    except MemoryError:
        print_error(tr("cli.out_of_memory"))
        return 1
    except OSError as error:
        # Or Python would try to write the rest as it exits, and fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            print_error(tr("cli.system_error", detail=error))
        return 1
    return status
