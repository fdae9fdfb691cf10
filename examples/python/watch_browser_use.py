"""A browser-use agent that is told what came of each action.

OPENAI_API_KEY=... python examples/python/watch_browser_use.py MODEL 'Renew Moby Dick at https://library.example'
"""

import asyncio
import sys
from typing import Any

from browser_use import Agent, ChatOpenAI
from viscritic.browser_use import watch_agent


async def run(agent: "Agent[Any, Any]") -> None:
    async with watch_agent(agent) as verdicts:
        await agent.run()
    for verdict in verdicts:
        print(verdict.outcome, verdict.reason)


if __name__ == "__main__":
    asyncio.run(run(Agent(task=sys.argv[2], llm=ChatOpenAI(model=sys.argv[1]))))
