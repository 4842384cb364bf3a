"""The pages on made-up events, through the real web server."""

from contextlib import asynccontextmanager
from types import SimpleNamespace

from axe_playwright_python.async_playwright import Axe

from tests.alea_tui.places.scenes import AgreeableHub
from tests.server.gateway.web.harness import visit


def script_next_visit(server, *events):
    """Gives the next visitor these events in place of the hub's, and returns their link."""
    link = AgreeableHub(*events)
    link.excuse = lambda: None
    server.gateway.hub = SimpleNamespace(connect=lambda visitor: link)
    return link


@asynccontextmanager
async def staged_visitor(server, *events):
    """A bare client of the WebSocket. Its `link.orders` are the requests that it has caused."""
    link = script_next_visit(server, *events)
    visitor = await visit(server)
    visitor.link = link
    yield visitor
    await visitor.socket.close()


async def stage_in_tab(server, tab, *events):
    """Shows the events in a real browser, and returns the link, on which more can be `put`."""
    link = script_next_visit(server, *events)
    await tab.page.goto(server.url)
    await tab.page.locator("#notice").wait_for(state="hidden")
    return link


async def flaws_of(tab):
    """Lists what axe finds serious on the page, and any scrolling sideways."""
    found = (await Axe().run(tab.page)).response["violations"]
    flaws = [
        (flaw["id"], [node["html"] for node in flaw["nodes"]])
        for flaw in found
        if flaw["impact"] in ("serious", "critical")
    ]
    width = await tab.page.evaluate("document.documentElement.scrollWidth")
    if width > tab.page.viewport_size["width"]:
        flaws.append(("scrolls sideways", width))
    return flaws
