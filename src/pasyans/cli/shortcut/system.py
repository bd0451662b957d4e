"""What differs from one operating system to another."""

from abc import ABC, abstractmethod
from pathlib import Path

from pasyans.cli.output import tr
from pasyans.texts import LANGUAGES, text

# Every shortcut runs this module, and that is how we recognize our own. Old shortcuts need it to keep its name.
LAUNCHER = "pasyans.cli.launch"


class System(ABC):
    SUFFIX: str

    def name(self) -> str:
        return tr("app.name") + self.SUFFIX

    def names(self) -> list[str]:
        """An earlier shortcut may have been made in another language."""
        return [text(language, "app.name") + self.SUFFIX for language in LANGUAGES]

    @abstractmethod
    def write(self, path: Path, command: list[str], icons: Path) -> None:
        """Makes a shortcut at `path`. An icon that cannot go inside it is kept in the folder `icons`."""

    @abstractmethod
    def is_ours(self, path: Path) -> bool:
        """Raises `OSError` if it cannot be read as a shortcut."""

    def trust(self, path: Path) -> bool:
        """Returns False if the desktop may still want the player's consent to run it."""
        return True
