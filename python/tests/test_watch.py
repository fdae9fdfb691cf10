import asyncio
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.async_api import async_playwright
from viscritic import AsyncCritic, CriticError

BRISK = {"observe_ms": 0, "patience_ms": 0, "deadline_ms": 20_000}
LOANS = "click the My loans button"


@pytest.fixture
def page(browser, project):
    page = browser[0]
    page.goto((project / "examples/library.html").as_uri())
    return page


@pytest.fixture
def address(browser):
    return browser[1]


def test_a_step_runs_its_action_once_and_passes_its_errors_on(critic, page, address):
    with critic.watch(address, **BRISK) as watcher:
        with pytest.raises(ZeroDivisionError):
            watcher.step(LOANS, lambda: 1 / 0)
        for action, options in [("", {}), (LOANS, {"deadline_ms": -1}), (LOANS, {"deadlineMs": 1})]:
            with pytest.raises(CriticError, match="action|deadline"):
                watcher.step(action, pytest.fail, **options)
        result = watcher.step(LOANS, lambda: page.click("#loans") or 7)
        assert (result.verdict.outcome, result.value, result.settled) == ("success", 7, True)
        assert "Moby Dick, due on Friday" in result.verdict.changes.added

        unmet = watcher.step(LOANS, lambda: page.click("#renew"), expect={"appears": "Returned"}, deadline_ms=500)
        assert not unmet.verdict.ok and "Returned" in unmet.verdict.reason
    with pytest.raises(CriticError, match="closed"):
        watcher.step(LOANS, pytest.fail)
    with pytest.raises(CriticError, match="--remote-debugging-port"):
        critic.watch("9222")


def test_asyncio_judges_the_step_after_a_cancelled_one(page, address):
    async def main():
        async with async_playwright() as playwright, AsyncCritic() as critic, critic.watch(address, **BRISK) as watcher:
            [same] = (await playwright.chromium.connect_over_cdp(address)).contexts[0].pages
            begun = asyncio.Event()
            endless = asyncio.create_task(watcher.step(LOANS, lambda: begun.set() or asyncio.Event().wait()))
            await begun.wait()
            endless.cancel()
            await asyncio.wait([endless])
            return await watcher.step(LOANS, lambda: same.click("#loans"))

    # Playwright's blocking form has this thread's event loop.
    with ThreadPoolExecutor() as pool:
        assert pool.submit(asyncio.run, main()).result().verdict.outcome == "success"


def test_the_quick_starts_run_as_they_are_written(project, page, address, capsys):
    texts = [(project / name).read_text() for name in ["README.md", "docs/python.md"]]
    blocks = {code for text in texts for code in re.findall(r"^```python\n(.*?)^```", text, re.M | re.S)}
    [code] = [code for code in blocks if "with Critic()" in code and "critic.watch(" in code]
    assert code.count("http://127.0.0.1:9222") == 1
    page.click("#loans")
    exec(code.replace("http://127.0.0.1:9222", address), {"page": page})
    assert capsys.readouterr().out.startswith("success ")


def test_the_example_records_its_steps(project, program, tmp_path):
    command = [sys.executable, project / "examples/python/watch_playwright.py", "run"]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"CHROMIUM": program}, text=True)
    steps = [json.loads(line) for line in (tmp_path / "run/steps.jsonl").read_text().splitlines()]
    assert [step["verdict"]["outcome"] for step in steps] == ["no-op", "success", "success"]
    assert [line.startswith("VisCritic: ") for line in printed.splitlines()] == [True] * 3
