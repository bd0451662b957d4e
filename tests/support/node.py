"""Runs the page's modules in Node: the one that comes with Playwright, so that the tests need no other."""

import json
import subprocess
import sys
from pathlib import Path

import playwright

PAGE = Path(__file__).parents[2] / "src" / "pasyans" / "page"
NODE = Path(playwright.__file__).parent / "driver" / ("node.exe" if sys.platform == "win32" else "node")

_PROGRAM = """
import "../../../tests/page/games.js";
const data = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
const load = (path) => import(new URL(path, import.meta.url));
const result = await (async () => {%s
})();
process.stdout.write("\\n" + JSON.stringify(result ?? null), () => process.exit());
"""


def run_js(source, data=None, env=None):
    """What `source` returns. It is the body of an async function that has `data`, after any `import` lines of its own.

    Paths start at the page's folder: `import { dealOf } from "./core/deal.js";`, or `await load("./core/deal.js")`.
    An import takes one line. `console.log` is shown with a failed test.
    """
    lines = [line.strip() for line in source.splitlines()]
    imports = [line for line in lines if line.startswith("import ")]
    body = [line for line in lines if not line.startswith("import ")]
    program = "\n".join(imports) + _PROGRAM % "\n".join(body)
    command = [NODE, "--no-warnings", "--input-type=module", "--eval", program]
    done = subprocess.run(
        command, input=json.dumps(data), capture_output=True, encoding="utf-8", cwd=PAGE, env=env, timeout=300
    )
    assert done.returncode == 0, done.stdout + done.stderr
    logged, _, result = done.stdout.rpartition("\n")
    print(logged, end="")
    return json.loads(result)
