"""Checks that an installed `dorasite` serves pages, tiles and translations from a folder of its own.

python -m scripts.load.installed COMMAND FOLDER
"""

import re
import subprocess
import sys

from .browser import Browser

if __name__ == "__main__":
    command, folder = sys.argv[1:]
    arguments = [command, "serve", "--port", "0", "--data", "installed-data"]
    with subprocess.Popen(arguments, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            address = re.search(r":(\d+)/", server.stdout.readline())
            assert address, "it printed no address"
            browser = Browser(int(address[1]))
            browser.play(3)
            assert browser.stored() == 3
            page = browser.fetch("/learn/basics/", headers={"Accept-Language": "ja"})
            assert "ドラ" in page.text
            for link in {url for url in page.values("href") + page.values("src") if url.startswith("/static/")}:
                assert browser.fetch(link.partition("#")[0]).status == 200, link
        finally:
            server.terminate()
    print("The installed site works.")
