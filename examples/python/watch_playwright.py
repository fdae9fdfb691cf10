"""Judges a Playwright script's clicks, and records them for `viscritic report`.

CHROMIUM=/path/to/chromium python examples/python/watch_playwright.py FOLDER
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from viscritic import Critic

LIBRARY = Path(__file__).resolve().parents[1] / "library.html"

with TemporaryDirectory() as profile, sync_playwright() as playwright, Critic() as critic:
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=os.environ.get("CHROMIUM"), args=["--remote-debugging-port=0"]
    )
    port = Path(profile, "DevToolsActivePort").read_text().split()[0]
    page = context.pages[0]
    page.goto(LIBRARY.as_uri())

    with critic.watch(f"http://127.0.0.1:{port}", task="Renew Moby Dick", record=sys.argv[1]) as watcher:
        for name in ["Events", "My loans"]:
            print(watcher.step(f"click the {name} button", page.get_by_role("button", name=name).click).verdict.text)
        renew = page.get_by_role("button", name="Renew")
        print(watcher.step("click the Renew button", renew.click, expect={"appears": "Renewed"}).verdict.text)
    context.close()
