"""What a shortcut runs: `play`, for a player who has no console to read a failure in."""

import os
import sys
import traceback
from pathlib import Path

from pasyans.cli.main import prepare_streams
from pasyans.core.errors import PasyansError
from pasyans.texts import LANGUAGES


def launch(arguments: list[str]) -> int:
    prepare_streams()
    # Nobody reads it, and it may be a pipe whose other end has gone.
    sys.stdout = Path(os.devnull).open("w", encoding="utf-8", errors="replace")  # noqa: SIM115
    try:
        # Imported here, so that even an install that has lost a library can say so.
        from pasyans.cli.commands import run

        return run(["play", *arguments])
    except PasyansError as error:
        causes = {language: error.message(language) for language in LANGUAGES}
    except Exception as error:
        causes = dict.fromkeys(LANGUAGES, "".join(traceback.format_exception_only(error)))

    from pasyans.cli.failure_page import show_failure

    show_failure(causes)
    return 1


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
