import json
import struct
from urllib.parse import urljoin
from urllib.request import urlopen

from scripts.load.browser import Browser
from scripts.load.phone import first_visit
from scripts.load.servers import Site


def test_the_first_practice_page_is_light_and_all_our_own(browser, data):
    with Site(data) as site, browser.new_context() as context:
        origin = f"http://127.0.0.1:{site.port}/"
        sizes = first_visit(context.new_page(), origin + "practice/")
        assert all(url.startswith(origin) for url in sizes)
        assert len(sizes) <= 10, sizes
        assert sum(sizes.values()) <= 50_000, sizes
        policy = Browser(site.port).fetch("/practice/").headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy


def test_the_manifest_names_icons_that_are_there_at_their_sizes(data):
    with Site(data) as site:
        browser = Browser(site.port)
        (link,) = (url for url in browser.fetch("/").values("href") if url.endswith(".webmanifest"))
        reply = browser.fetch(link)
        assert reply.headers["Content-Type"] == "application/manifest+json"
        manifest, sizes = json.loads(reply.text), []
        assert browser.fetch(manifest["start_url"]).status == 200
        for icon in manifest["icons"]:
            with urlopen(urljoin(browser.origin + link, icon["src"])) as png:
                sizes.append("{}x{}".format(*struct.unpack(">16xII", png.read(24))))
        assert sizes == [icon["sizes"] for icon in manifest["icons"]] == ["192x192", "512x512"]
