"""What the server keeps and serves for our own page."""

import re

import pytest

from pasyans.site import release


def test_settings_change_one_by_one_and_outlive_the_server(server):
    assert server.settings() == {}
    server.set(theme="dark", sounds=True)
    server.set(sounds=False, figures_from=2**41)
    server.kill()
    assert server.start().settings() == {"theme": "dark", "sounds": False, "figures_from": 2**41}


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"them": "dark"}, 'them"'),
        ({"theme": "pink"}, '"pink"'),
        ({"felt": "blue", "timer": 1}, "timer"),
        ({"figures_from": "today"}, "figures_from"),
    ],
)
def test_a_bad_setting_is_named_and_changes_nothing(server, body, words):
    reply = server.http.post("/api/page/sync", json={"player": server.sync()["player"], "cursor": "", "settings": body})
    assert (reply.status_code, server.settings()) == (422, {})
    assert words in reply.json()["error"]["message"]


def test_joined_moves_are_marked_until_others_take_their_place(server):
    game = server.post("/api/games", game="harp", number="617")["id"]
    versions = iter(range(99))

    def step(route, **body):
        server.post(f"/api/games/{game}/{route}", version=next(versions), **body)
        (line,) = server.documents()[0]["lines"]
        return line["cursor"], line["joined"]

    assert step("moves", move="d", joined=True) == (1, []), "the first has nothing to join"
    step("moves", move="2-f", joined=True)
    assert step("moves", move="6-f", joined=True) == (3, [1, 2])
    assert step("undo") == (2, [1, 2])
    assert step("moves", move="d") == (3, [1])


def test_the_modules_of_a_release_are_compressed_and_kept_for_good_and_the_document_is_not_kept(server):
    document = server.http.get("/")
    first = re.search(r'<script type="module" src="([^"]+/main.js)"', document.text)[1]
    module = server.http.get(first)
    assert document.headers["cache-control"] == "no-cache"
    assert "immutable" in module.headers["cache-control"]
    assert module.num_bytes_downloaded < len(module.content) / 2
    assert server.http.get(first, headers={"Accept-Encoding": "identity"}).num_bytes_downloaded == len(module.content)
    assert server.http.get("/static/0123456789ab/page/main.js").status_code == 404


def test_all_that_the_worker_is_told_to_keep_is_there_and_names_only_its_own_release(server):
    folder = re.search(r'const RELEASE = pathOf\("\.(.+)"', server.http.get("/service-worker.js").text)[1]
    names = server.get(f"{folder}offline.json")
    assert {
        "index.html",
        "page.css",
        "texts/ru.json",
        "page/art/back.svg",
        "page/old-browser.js",
        "page/deals/lists.json",
    } < set(names)
    content = "".join(server.http.get(folder + name).raise_for_status().text for name in names)
    assert content.count("/static/") == content.count(folder) > 0


def test_only_the_engine_s_worker_may_compile_code(server):
    worker = re.search(r'"([^"]+/)main.js"', server.http.get("/").text)[1] + "engine/worker.js"
    for path, may in (("/", False), ("/service-worker.js", False), (worker, True)):
        assert ("'unsafe-eval'" in server.http.get(path).raise_for_status().headers["content-security-policy"]) == may


def test_only_indents_and_comments_with_lines_to_themselves_are_left_out(tmp_path):
    code = ['/** @type {A} */ a = "//" /* b */', "b = `/*`; // c", "d /* e */"]
    source = ["// f", code[0], "  /**", "   * g * h", "   */", f"  {code[1]}", code[2]]
    (tmp_path / "module.js").write_text("\n".join(source))
    assert release._read(tmp_path / "module.js").decode().splitlines() == ["", code[0], "", "", "", *code[1:]]
