"""What sets `serve` apart from `play`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Hosting:
    """Each worker process gets a copy."""

    database: Path | str
    site_id: str
    address: str | None  # On the home network.
    requests_per_minute: int
    players_per_hour: int
    trusted_proxies: tuple[str, ...]
    log_requests: bool
    quota: int | None  # Bytes for each player.

    @property
    def cookie(self) -> str:
        return f"pasyans_{self.site_id}"
