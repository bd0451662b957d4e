"""What a messenger's crawler finds at a link."""

import re
from io import BytesIO

from PIL import Image

from pasyans.site.release import Release
from tests.support.server import run


def tags(document):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', document))


def test_a_server_names_its_picture_by_the_address_that_was_asked(host):
    found = tags(host.http.get("/harp/617").text)
    assert "Pasyans" in found["title"]
    assert found["description"] == "Two patience games: Harp and Finger of Fate. Два пасьянса: «Арфа» и «Перст судьбы»."
    assert found["image"] == f"{host.url}/static/art/preview.png"
    picture = host.http.get(found["image"]).content
    assert Image.open(BytesIO(picture)).size == (int(found["image:width"]), int(found["image:height"])) == (1200, 630)
    assert len(picture) < 100_000
    assert b"preview.png" not in Release("serve").files["offline.json"]
    assert tags(host.http.get("/", headers={"Host": "cards.example"}).text)["image"].startswith("http://cards.example/")
    assert "<b>" not in host.http.get("/", headers={"Host": '"><b>'}).text


def test_a_site_is_told_its_address_or_does_without(tmp_path):
    def picture(*options):
        assert run("site", tmp_path, *options).returncode == 0
        return tags((tmp_path / "index.html").read_text(encoding="utf-8"))["image"]

    assert (tmp_path / picture()).is_file()
    assert picture("--url", "https://me.example/cards") == "https://me.example/cards/static/art/preview.png"
    refused = run("site", tmp_path, "--url", "me.example/cards")
    assert (refused.returncode, "not a site’s address" in refused.stderr) == (2, True)
