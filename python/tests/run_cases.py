"""Repeats the cases of lab/cdp/cases.ts. A blank tab stays open, so the watcher has to find the case's."""

import json
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from viscritic import Critic, CriticError


def perform(page, action, file):
    mouse, point = page.mouse, (action["x"], action["y"])
    mouse.move(*point)
    if action["type"] == "scroll":
        mouse.wheel(0, 400)
    elif action["type"] == "drag":
        to = page.locator("#to").bounding_box()
        mouse.down()
        mouse.move(to["x"] + to["width"] / 2, to["y"] + to["height"] / 2, steps=8)
        mouse.up()
    elif file:
        with page.expect_file_chooser() as chooser:
            mouse.click(*point)
        chooser.value.set_files(file)
    else:
        mouse.click(*point)
    if action["type"] == "type":
        page.keyboard.type(action["text"])


with TemporaryDirectory() as profile, sync_playwright() as playwright, Critic() as critic:
    browser = playwright.chromium.launch_persistent_context(
        profile, executable_path=sys.argv[1], args=["--remote-debugging-port=0"]
    ).browser
    watcher = critic.watch("http://127.0.0.1:" + Path(profile, "DevToolsActivePort").read_text().split()[0])
    for case in json.loads(sys.argv[2]):
        with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
            # Turns interception on well before the click.
            page.on("filechooser", lambda _: None)
            page.goto(case["url"])
            act = partial(perform, page, case["action"], case.get("file"))
            try:
                print(watcher.step(case["action"], act, task=case.get("task")).verdict.outcome)
            except CriticError as error:
                print(json.dumps(error.message))
    browser.close()
