"""`python -m fuzz.api sqlite|postgresql [schemathesis flags]`: fuzzes a `pasyans serve` of its own, on loopback."""

import json
import os
import subprocess
import sys
import tempfile
import threading
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from pasyans.formats.document import Document, Tombstone
from pasyans.formats.export import _Format1
from pasyans.server import bodies
from pasyans.server.responses import ErrorReply
from pasyans.server.routes.account import ClaimBody, LinkBody
from pasyans.server.routes.sync import SyncBody
from tests.support.postgres import Postgres
from tests.support.server import NO_RATES, Host

# Not those that hold a body to its schema: the routes take more forms than it shows, and fewer values.
_CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"


class _SyncWithDocuments(SyncBody):
    games: list[Document | Tombstone]


# The page's routes are left out of the OpenAPI document. Each has its body, or None.
_PAGE_ROUTES: dict[str, type[BaseModel] | None] = {
    "post /sync": _SyncWithDocuments,
    "post /files": bodies.NewGameBody,
    # Not /account/delete, after which the cookie would be nobody's.
    # Nor /account/join: its link repeats a made-up origin, and schemathesis fails on a malformed URL in a reply.
    "get /account": None,
    "post /account/recovery": None,
    "post /account/look": LinkBody,
    "post /account/claim": ClaimBody,
    "post /account/sign-out-others": None,
    "get /account/export": None,
    "post /account/import": _Format1,
}


def with_page_routes(document: dict[str, Any]) -> dict[str, Any]:
    def content(model: type) -> dict[str, Any]:
        schema = model.model_json_schema(ref_template="#/components/schemas/{model}")
        document["components"]["schemas"] |= schema.pop("$defs", {})
        return {"content": {"application/json": {"schema": schema}}}

    for route, takes in _PAGE_ROUTES.items():
        method, path = route.split()
        operation: dict[str, Any] = {
            "responses": {"2XX": {"description": "Done"}, "4XX": {"description": "Refused"} | content(ErrorReply)},
        }
        if takes:
            operation["requestBody"] = {"required": True} | content(takes)
        document["paths"].setdefault(f"/api/page{path}", {})[method] = operation
    return document


def main() -> int:
    if len(sys.argv) < 2 or sys.argv[1] not in ("sqlite", "postgresql"):
        sys.exit(__doc__)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        database = stack.enter_context(Postgres()).new_database() if sys.argv[1] == "postgresql" else None
        host = stack.enter_context(Host(folder / "data", *NO_RATES, database=database))
        threading.Thread(target=sys.stderr.writelines, args=(host.process.stderr,), daemon=True).start()
        player = host.sync()["player"]
        cookie = "; ".join(f"{name}={value}" for name, value in host.http.cookies.items())
        (folder / "openapi.json").write_text(json.dumps(with_page_routes(host.get("/api/openapi.json"))))
        flags = ["--url", host.url, "--header", f"Cookie: {cookie}", "--checks", _CHECKS, "--continue-on-failure"]
        command = [Path(sys.executable).with_name("st"), "run", "openapi.json", *flags]
        environment = os.environ | {"SCHEMATHESIS_HOOKS": "fuzz.hooks", "PYTHONPATH": str(Path(__file__).parents[1])}
        environment["FUZZ_PLAYER"] = player
        return subprocess.run([*command, *sys.argv[2:]], cwd=folder, env=environment, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
