"""Where a server can be reached. It is read from the machine's interfaces, with no connection made."""

import io
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, ip_address
from pathlib import Path

import ifaddr
import segno
from rich.console import Console

from pasyans.cli.output import tr

# Containers, virtual machines and tunnels: no phone is on these.
_VIRTUAL = re.compile(r"docker|br-|bridge|veth|virbr|lx[cd]|cni|podman|vm|vbox|virtualbox|hyper-v|u?tun|tap|wg")
_LIKELIEST_FIRST = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "0.0.0.0/0")))


def urls_of(listener: socket.socket) -> tuple[str, list[str]]:
    """The URL for this machine, and the URLs for other devices."""
    host, port = listener.getsockname()[:2]
    address = ip_address(host)
    if address.is_unspecified:
        return _url("127.0.0.1", port), [_url(found, port) for found in home_addresses(ifaddr.get_adapters())]
    return _url(host, port), [] if address.is_loopback else [_url(host, port)]


def home_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    """IPv4 addresses that other devices may reach, the likeliest first."""
    found = [
        IPv4Address(ip.ip)
        for adapter in adapters
        if not _VIRTUAL.match(adapter.nice_name.lower())
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found = [address for address in found if not (address.is_loopback or address.is_link_local)]
    found.sort(key=lambda address: [address in network for network in _LIKELIEST_FIRST].index(True))
    return list(dict.fromkeys(map(str, found)))


def saved_address(file: Path) -> str | None:
    with suppress(OSError, ValueError):
        return file.read_text(encoding="ascii").strip() or None
    return None


def former_address(file: Path, urls: list[str]) -> str | None:
    """The address of the last start, if the server is no longer at it. Saves the new one for the next start."""
    former = saved_address(file)
    if not urls or former in urls:
        return None
    with suppress(OSError):  # A host that cannot save it still serves.
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(urls[0], encoding="ascii")
    return former


def announce(own_url: str, home_urls: list[str], footer: str) -> None:
    print(tr("cli.serving", url=own_url))
    if home_urls:
        print(tr("cli.serving_at_home", urls=", ".join(home_urls)))
        code = io.StringIO()
        segno.make_qr(home_urls[0]).terminal(code, compact=True, border=2)
        # Its blocks are the light squares, whatever the terminal's own colours are.
        Console().print(code.getvalue().rstrip("\n"), style="bright_white on black", soft_wrap=True, highlight=False)
    print(footer, flush=True)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
