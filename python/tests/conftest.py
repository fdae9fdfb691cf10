import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from viscritic import Critic


@pytest.fixture(scope="session")
def project():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def pictures(project):
    return {side: project / f"tests/model/steps/1-{side}.webp" for side in ["before", "after"]}


@pytest.fixture(scope="session")
def critic():
    with Critic() as critic:
        yield critic


@pytest.fixture(scope="session")
def program():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    if named := os.environ.get("CHROMIUM") or next(found, None):
        return named
    with sync_playwright() as playwright:
        return playwright.chromium.executable_path


@pytest.fixture(scope="module")
def browser(program, tmp_path_factory):
    """A page that Playwright drives, and its browser's DevTools address."""
    profile = tmp_path_factory.mktemp("profile")
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile, executable_path=program, args=["--remote-debugging-port=0"], viewport={"width": 640, "height": 400}
        )
        port = (profile / "DevToolsActivePort").read_text().split()[0]
        yield context.pages[0], f"http://127.0.0.1:{port}"
        context.close()
