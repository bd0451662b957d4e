"""`pasyans survey` as a real process, with real workers."""

import json
import os
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from pasyans import Fate, deal, solve
from pasyans.engine.binding import warm_up
from pasyans.survey.counts import VerdictCounts
from tests.support.server import ENGLISH, PASYANS, run

STATES = 2000
SURVEY = ("survey", "fate", "--suits", "1", "--states", str(STATES))


@pytest.fixture(scope="module")
def compiled():
    warm_up("fate", ["solver"])


@pytest.fixture
def out(tmp_path):
    return tmp_path / "fate.jsonl"


@pytest.fixture(scope="module")
def expected(compiled):
    answers = {number: solve(deal(Fate(suits=1), number), states=STATES) for number in range(1, 41)}
    return [(number, answer.verdict, answer.states) for number, answer in answers.items()]


def entries(out):
    lines = map(json.loads, out.read_text().splitlines())
    return sorted((int(line["number"]), line["verdict"], line["states"]) for line in lines)


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def endless_survey(out, *flags):
    """Yields it once it has written something, and checks that it leaves no process behind."""
    with subprocess.Popen(
        [*PASYANS, *SURVEY, "--deals", f"1-{10**20 - 1}", "--out", out, *flags],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=ENGLISH,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job would ignore it.
    ) as process:
        try:
            wait_until(lambda: process.poll() is not None or (out.exists() and out.stat().st_size))
            assert process.returncode is None, process.stderr.read()
            children = psutil.Process(process.pid).children()
            yield process
            wait_until(lambda: all(map(has_ended, children)))
        finally:
            process.kill()


def test_a_survey_agrees_with_the_solver_and_needs_none_to_be_read_again(out, expected, tmp_path):
    done = run(*SURVEY, "--deals", "1-40", "--out", out, "--jobs", 2, "--json", TTY_COMPATIBLE="1", TERM="xterm")
    totals = VerdictCounts().plus(verdict for _, verdict, _ in expected)
    assert (entries(out), json.loads(done.stdout), done.returncode) == (expected, totals.to_json(), 0)
    assert "40/40" in done.stderr

    (tmp_path / "numba.py").write_text("raise ModuleNotFoundError(name='numba')")
    again = run(*SURVEY, "--deals", "1-40", "--out", out, PYTHONPATH=str(tmp_path))
    assert (entries(out), again.stderr) == (expected, "")
    assert f"between {totals.interval[0]:.1%} and {totals.interval[1]:.1%} of all deals" in again.stdout
    assert run(*SURVEY, "--deals", "3", "--out", out).stdout.startswith("Finger of Fate. Deal 3\n")


@pytest.mark.usefixtures("compiled")
def test_a_killed_survey_leaves_no_worker_and_resumes(out):
    with endless_survey(out, "--jobs", "2") as process:
        assert "Another survey is writing" in run(*SURVEY, "--deals", "1-5", "--out", out).stderr
        process.kill()
    kept, _, torn = out.read_bytes().removesuffix(b"\n").rpartition(b"\n")
    out.write_bytes((kept + b"\n").lstrip() + torn[:-20])
    last = 20 + max((int(json.loads(line)["number"]) for line in kept.splitlines()), default=0)

    done = run(*SURVEY, "--deals", f"1-{last}", "--out", out, "--jobs", 1, "--json")
    assert json.loads(done.stdout)["deals"] == last
    assert [number for number, _, _ in entries(out)] == list(range(1, last + 1))
    assert out.read_bytes().startswith(kept)


@pytest.mark.usefixtures("compiled")
def test_ctrl_c_stops_the_workers_quietly(out):
    with endless_survey(out, "--jobs", "1") as process:
        os.killpg(process.pid, signal.SIGINT)  # A terminal sends it to the workers too.
        assert (process.communicate(), process.returncode) == (("", ""), 130)


@pytest.mark.usefixtures("compiled")
def test_a_dead_worker_gets_one_line(out):
    with endless_survey(out, "--jobs", "1") as process:
        (worker,) = (child for child in psutil.Process(process.pid).children() if "spawn_main" in str(child.cmdline()))
        worker.kill()
        (line,) = process.communicate()[1].splitlines()
        assert (process.returncode, "A worker died" in line) == (1, True)


def test_a_cluster_gives_the_same_answers_and_its_loss_gets_one_line(out, expected, tmp_path):
    from distributed import LocalCluster

    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0", local_directory=tmp_path
    ) as cluster:
        done = run(*SURVEY, "--deals", "1-40", "--out", out, "--scheduler", cluster.scheduler_address, "--json")
        assert (done.stderr, json.loads(done.stdout)["deals"], entries(out)) == ("", 40, expected)

        with endless_survey(tmp_path / "endless.jsonl", "--scheduler", cluster.scheduler_address) as process:
            cluster.close()
            (line,) = process.communicate(timeout=60)[1].splitlines()
            assert (process.returncode, "The cluster at" in line) == (1, True)


def refusal(out, *flags, **environment):
    done = run("survey", "fate", "--deals", "1-5", "--out", out, *flags, **environment)
    (line,) = done.stderr.splitlines()
    assert (done.returncode > 0, done.stdout, out.exists()) == (True, "", False)
    return line


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--deals 9-1", "not a range of deals"),
        ("--seconds -1", "cannot run for -1.0 seconds"),
        ("--jobs 0", "--jobs"),
        ("--redeals 1", "belongs to harp"),
        ("--scheduler 127.0.0.1", "not a scheduler's address"),
        ("--scheduler tcp://127.0.0.1:port", "not a scheduler's address"),
        ("--out .", "not an ordinary file"),
        ("--out no/such/folder", "Cannot write to"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(out, flags, words):
    assert words in refusal(out, *flags.split())


def test_a_closed_port_or_a_missing_extra_gets_one_line(out, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        flags = "--scheduler", f"127.0.0.1:{closed.getsockname()[1]}"
        assert "No Dask scheduler answers" in refusal(out, *flags)
        (tmp_path / "distributed.py").write_text("raise ModuleNotFoundError(name='distributed')")
        assert "pasyans[cluster]" in refusal(out, *flags, PYTHONPATH=str(tmp_path))
