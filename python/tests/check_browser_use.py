"""The real browser-use with a scripted language model. It is large, so `npm run test:install` runs this."""

import asyncio
import os
import re
import runpy
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from viscritic import AsyncCritic
from viscritic.browser_use import watch_agent

HOME = tempfile.TemporaryDirectory()
# browser-use reads these as it is imported.
os.environ |= dict.fromkeys(["ANONYMIZED_TELEMETRY", "BROWSER_USE_CLOUD_SYNC", "BROWSER_USE_VERSION_CHECK"], "false")
os.environ |= {
    "BROWSER_USE_CONFIG_DIR": HOME.name,
    "XDG_CACHE_HOME": HOME.name,
    "SKIP_LLM_API_KEY_VERIFICATION": "true",
}
pytestmark = pytest.mark.filterwarnings("ignore")

PAGE = b"""<!doctype html><html lang=en><body style="font: 16px sans-serif">
<button id=events>Events</button> <button id=fees onclick="out.textContent = 'Could not load your fees.'">Fees</button>
<input id=title aria-label=Title> <input id=card aria-label=Card> <p id=out></p>
<div style="height: 600px"></div>
<button id=help>Help</button>
<button id=renew onclick="this.after(' Renewed for three weeks.')">Renew</button>"""


class Site(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE)


@pytest.fixture(scope="module")
def url():
    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


class ScriptedModel:
    """Each turn is a list of actions, whose `index` is an element's id. A function among them is called."""

    model = model_name = name = provider = "scripted"

    def __init__(self, turns):
        self.turns = [*turns, [{"done": {"text": "Done"}}]]
        self.prompts = []

    async def ainvoke(self, messages, output_format=None, **_):
        from browser_use.llm.views import ChatInvokeCompletion

        self.prompts.append("\n".join(message.text for message in messages if message.role != "system"))
        turn = self.turns.pop(0)
        actions = await turn() if callable(turn) else turn
        for params in (params for action in actions for params in action.values() if "index" in params):
            params["index"] = int(re.search(rf"\[(\d+)\]<\w+[^>]* id={params['index']}\b", self.prompts[-1])[1])
        answer = {"evaluation_previous_goal": "", "memory": "", "next_goal": "", "action": actions}
        return ChatInvokeCompletion(completion=output_format.model_validate(answer), usage=None)


def agent_with(model, program, **settings):
    from browser_use import Agent, Browser

    browser = Browser(
        executable_path=program,
        headless=True,
        chromium_sandbox=os.geteuid() != 0,
        enable_default_extensions=False,
        # Its blank tab shows a logo from its own site.
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
        viewport={"width": 800, "height": 500},
    )
    return Agent(task="Renew Moby Dick", llm=model, browser=browser, use_judge=False, step_timeout=600, **settings)


def click(element):
    return {"click": {"index": element}}


def test_each_verdict_is_in_the_next_prompt(project, program, url, capsys):
    secret = "4000-1234-5678"
    model = ScriptedModel(
        [
            [{"navigate": {"url": url}}],
            [click("events")],
            [{"input": {"index": "title", "text": "Emma"}}, click("fees")],
            [{"input": {"index": "card", "text": "<secret>card</secret>"}}],
            [click("help")],
            [click("renew")],
        ]
    )
    run = runpy.run_path(project / "examples/python/watch_browser_use.py")["run"]
    agent = agent_with(model, program, sensitive_data={"card": secret})
    asyncio.run(run(agent))

    outcomes = re.findall(r"^(success|no-op|page-error|wrong-target|timeout) ", capsys.readouterr().out, re.M)
    assert outcomes == ["success", "no-op", "success", "page-error", "success", "no-op", "success"]
    assert [prompt.count("VisCritic: ") for prompt in model.prompts] == [0, 1, 2, 4, 5, 6, 7]
    assert re.search(r'Clicked button "Events".*\nVisCritic: .*no-op', model.prompts[2])
    assert secret not in model.prompts[-1]
    assert agent.browser_session.browser_profile.highlight_elements


def test_a_critic_that_has_gone_does_not_break_the_agent(program, url):
    async def main():
        async def close_and_click():
            await critic.close()
            return [click("fees")]

        model = ScriptedModel([[{"navigate": {"url": url}}], close_and_click])
        agent = agent_with(model, program)
        async with AsyncCritic() as critic, watch_agent(agent, critic) as verdicts:
            assert (await agent.run()).is_done()
        return model.prompts[-1], verdicts

    prompt, verdicts = asyncio.run(main())
    assert len(verdicts) == 1
    assert re.search(r'Clicked button "Fees".*\nVisCritic: this action was not judged', prompt)
    assert "Could not load your fees." in prompt
