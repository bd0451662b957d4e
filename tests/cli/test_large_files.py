"""Files just under the size limit, read with little memory."""

import json
import subprocess
import sys

import pytest

from tests.support.server import ENGLISH, PASYANS

START = b'{"game":"harp","number":1'


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the cap")
@pytest.mark.parametrize(
    ("head", "part", "count", "tail", "cause"),
    [
        (b"[" + START + ',"meta":"🃏"},'.encode(), START + b"},", 6_000_000, START + b"}]", "too_many_records"),
        (START + b',"moves":[', b'"2-f",', 30_000_000, b'"d"]}', "too_many_moves"),
        (START + b',"moves":"', b"2-f ", 30_000_000, b'"}', "too_many_moves"),
        (START + b',"meta":[', b"{},", 60_000_000, b"{}]}", "record_too_large"),
    ],
    ids=["records", "moves", "moves in a string", "meta"],
)
def test_under_a_cap_of_1_gb_the_limit_refuses_it(head, part, count, tail, cause):
    command = ["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *PASYANS, "replay", "-", "--json"]
    content = b"".join([head, part * count, tail])
    done = subprocess.run(command, input=content, capture_output=True, env=ENGLISH, timeout=60, check=False)
    assert (done.returncode, done.stderr, json.loads(done.stdout)["error"]["cause"]) == (1, b"", cause)
