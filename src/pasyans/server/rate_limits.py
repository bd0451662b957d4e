"""How often one client may do a thing. Each process counts for itself."""

import math
from collections import OrderedDict
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from time import monotonic

from starlette.types import Scope

from pasyans.core.errors import PasyansError

MAX_CLIENTS = 100_000


class RateLimit:
    """A client may spend the whole `count` at once, and regains it evenly over `seconds`. A count of 0 is no limit."""

    def __init__(self, count: int, seconds: float, cause: str) -> None:
        self._count, self._seconds, self._cause = count, seconds, cause
        self._refilled_at: OrderedDict[str, float] = OrderedDict()

    def spend(self, client: str) -> None:
        self.check(client)
        self.charge(client, 1)

    def check(self, client: str) -> None:
        """Raises `PasyansError` if the client has nothing left."""
        if not self._count:
            return
        owed = self._refilled_at.get(client, -math.inf) - monotonic()
        if (wait := owed - self._seconds * (self._count - 1) / self._count) > 1e-6:
            raise PasyansError("busy", self._cause, seconds=math.ceil(wait))

    def charge(self, client: str, amount: int) -> None:
        if not self._count or amount <= 0:
            return
        start = max(monotonic(), self._refilled_at.get(client, -math.inf))
        self._refilled_at[client] = start + self._seconds * amount / self._count
        self._refilled_at.move_to_end(client)
        if len(self._refilled_at) > MAX_CLIENTS:
            self._refilled_at.popitem(last=False)


def client_of(scope: Scope) -> str:
    return _network_of((scope.get("client") or [""])[0][:64])


@lru_cache(maxsize=4096)
def _network_of(host: str) -> str:
    """With IPv6, one home has a whole /64 to pick addresses from."""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host
