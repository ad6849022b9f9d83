"""The tasks of tasks.sh, from an MCP client. It asks on the terminal before it pays.

Start ``python examples/shop_server.py``, then run: ``python examples/agent/mcp_tasks.py [URL]``
"""

import asyncio
import datetime
import os
import re
import sys
from pathlib import Path

from mcp import Client, StdioServerParameters, types

POLICY = Path(__file__).with_name("policy.toml")


def server(*flags):
    """What an MCP client's configuration says."""
    arguments = ["-m", "egosnap_cli", "mcp", "--policy", str(POLICY), "--secret", "CARD", *flags]
    environment = {"CARD": "4242424242424242", **os.environ}
    return StdioServerParameters(command=sys.executable, args=arguments, env=environment)


async def call(client, tool, **arguments):
    result = await client.call_tool(tool, arguments)
    print(text := result.content[0].text)
    return text


async def act(client, action, target=None, **arguments):
    return await call(client, "act", action=action, target=target, **arguments)


def ref(page, name):
    return re.search(rf'(@\d+) \[\w+\] "{name}"', page)[1]


async def list_reviews(client, shop):
    page = await call(client, "open", url=shop)
    await act(client, "click", ref(page, "Inbox"))
    await act(client, "wait", text="review requested")
    return await call(client, "snapshot", search="review requested", urls=True)


async def download_yesterdays_orders(client, shop):
    await act(client, "goto", url=f"{shop}orders.html")
    page = await call(client, "snapshot")
    yesterday = datetime.date.today() - datetime.timedelta(days=1)
    await act(client, "fill", ref(page, "Date"), text=yesterday.isoformat())
    return await act(client, "click", ref(page, "Export CSV"))


async def check_out(client, shop):
    await act(client, "goto", url=f"{shop}checkout.html")
    await act(client, "wait", text="Card number")
    page = await call(client, "snapshot")
    await act(client, "fill", ref(page, "Card number"), env="CARD")
    await act(client, "fill", ref(page, "Expiry"), text="12/39")
    await act(client, "fill", ref(page, "Security code"), text="987")
    await act(client, "click", ref(page, "Continue"))
    await act(client, "wait", text="Confirm payment")
    return await act(client, "click", ref(await call(client, "snapshot"), "Pay now"))


async def ask_on_the_terminal(context, request):
    answer = await asyncio.to_thread(input, f"{request.message} [y/N] ")
    return types.ElicitResult(action="accept", content={"answer": answer == "y"})


async def main(shop="http://127.0.0.1:8000/"):
    async with Client(server(), elicitation_callback=ask_on_the_terminal) as client:
        for task in (list_reviews, download_yesterdays_orders, check_out):
            await task(client, shop)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
