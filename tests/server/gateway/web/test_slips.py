"""What a careless hand does: Back, Escape or a tap too many, and a line too long or lost."""

import pytest

from alea import protocol as p
from alea_tui.places.invitation import code_in
from tests.server.gateway.web.harness import DESKTOP, browser_tab, new_cookie, visit, web_serving
from tests.server.gateway.web.test_pages import against_ann, catch_up

pytestmark = pytest.mark.timeout(300)  # Chromium is slow on a loaded machine.

# Keeps what the page sends to itself, so that the page stays as it is.
HOLD_TAPS = """() => {
  window.taps = [];
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (data) {
    if (typeof data === "string") send.call(this, data);
    else taps.push(JSON.parse(new TextDecoder().decode(data)).control);
  };
}"""
TAKES_A_SECOND_TAP = """element => {
  document.documentElement.classList.add("ignores-taps");
  return getComputedStyle(element).pointerEvents !== "none";
}"""
ESCAPE_ONCE_CLOSED = """() => new MutationObserver(() => {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {key: "Escape", bubbles: true}))
}).observe(document.getElementById("dialog"), {attributeFilter: ["open"]})"""


async def in_anns_waiting_room(server, cookie):
    ann = await server.client("ann")
    await ann.ask(p.Open("centurion", seats=3), p.Seated)
    visitor = await visit(server, cookie, f"/join/{ann.code}")
    await visitor.tap("action:join")
    await visitor.is_offered("action:leave")
    return ann, visitor


async def test_back_with_a_dialog_open_closes_only_the_dialog():
    async with web_serving() as server:
        ann, visitor = await in_anns_waiting_room(server, await new_cookie(server))
        await ann.ask(p.Start(), p.Prompt)
        await visitor.tap("action:resign")
        await visitor.is_offered("no")
        visitor.address = "/"
        await visitor.send(address="/")
        await visitor.is_at(f"/join/{ann.code}")
        assert visitor.parts["dialog"] == ""


async def test_back_from_a_guests_code_leads_to_the_table_and_no_link_shows_the_code():
    async with web_serving() as server:
        ann, visitor = await in_anns_waiting_room(server, cookie="")
        await visitor.tap("action:code")
        await visitor.sees("Your private code")
        assert visitor.address == f"/join/{ann.code}/code"
        await visitor.send(address=f"/join/{ann.code}")
        await visitor.is_offered("action:leave")
        await visitor.send(address=f"/join/{ann.code}/code")
        await visitor.is_at(f"/join/{ann.code}")
        assert "Your private code" not in visitor.text


async def test_back_finds_the_place_below_as_it_was_left():
    async with web_serving() as server:
        visitor = await visit(server, await new_cookie(server), "/new")
        await visitor.tap("action:rules", fields={"game": "lotto"})
        await visitor.is_at("/rules/lotto")
        await visitor.send(address="/new")
        await visitor.is_offered("action:start")
        assert 'value="lotto" checked' in visitor.html


async def test_the_turn_passing_behind_a_dialog_does_not_drop_its_answer():
    async with web_serving() as server:
        ann, visitor = await against_ann(server, await new_cookie(server))
        await visitor.tap("move:roll")
        await visitor.tap("key:s")
        await ann.prompt()
        await visitor.sees("Waiting for ann")
        await visitor.tap("action:resign")
        await visitor.is_offered("no")
        seen = visitor.version
        while ann.view.state.turn == 0:
            await ann.move()
        await visitor.is_offered("move:roll")
        await visitor.send(control="no", version=seen)
        await catch_up(ann, visitor)
        await visitor.sees("done")
        assert not visitor.has("no")


async def test_an_invitation_that_has_lapsed_meanwhile_leads_to_the_lobby():
    async with web_serving() as server:
        ann = await server.client("ann")
        await ann.ask(p.Open("centurion"), p.Seated)
        visitor = await visit(server, await new_cookie(server), f"/join/{ann.code}")
        await visitor.sees("ann invites you")
        await ann.ask(p.Leave(), p.Left)
        await visitor.tap("action:join")
        await visitor.is_at("/")
        assert "No table has the code" in visitor.notes[-1]


@pytest.mark.parametrize(
    "pasted",
    ["Join me at https://alea.example/join/K7QM2X!", "Come and watch us: ssh -t host join K7QM2X"],
)
def test_the_words_around_a_pasted_invitation_are_not_its_code(pasted):
    assert code_in(pasted) == "K7QM2X"


async def test_slips_of_the_hand_at_a_table():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        page, chat = tab.page, tab.page.locator("#say-text")
        ann = await server.client("ann")
        await ann.ask(p.Open("centurion"), p.Seated)
        await page.goto(f"{server.url}/join/{ann.code}")
        await tab.tap("action:join")

        # A line of chat that is refused can be mended, and the refusal is announced.
        await chat.fill("a" * 600)
        await tab.press("Enter")
        await tab.sees("600 characters long")
        assert await chat.input_value() == "a" * 600
        assert "600 characters long" in await page.locator("#announcer").text_content()

        # A lost connection takes neither the text nor the focus.
        await chat.fill("half a wo")
        await page.evaluate("""() => {
          const send = WebSocket.prototype.send;
          WebSocket.prototype.send = function () { WebSocket.prototype.send = send; this.close() };
          dispatchEvent(new Event("online"));
        }""")
        await tab.is_back(1, "ann")
        await page.keyboard.type("rd\n")
        assert (await ann.expect(p.Said)).text == "half a word"

        # Copy works where a page has no clipboard of its own, as on plain http.
        await page.evaluate("delete Navigator.prototype.clipboard")
        await page.locator("[data-copy]").first.click()
        await tab.sees("Copied")
        await chat.press("Control+v")
        assert await chat.input_value() == f"{server.url}/join/{ann.code}"

        await ann.ask(p.Start(), p.Prompt)
        while ann.view.state.turn == 0:
            await ann.move()
        await page.locator("#roll:not([aria-disabled])").wait_for()

        # A second Escape, after the one that closes a dialog, does not lead to Leave.
        await tab.tap("action:resign")
        await page.locator("#dialog input:focus").wait_for()
        await page.evaluate(ESCAPE_ONCE_CLOSED)
        await tab.press("Escape")
        await page.locator("#dialog").wait_for(state="hidden")
        await chat.fill("still here")
        await page.keyboard.press("Enter")  # Chat need not wait.
        assert (await ann.expect(p.Said)).text == "still here"

        # Escape closes the menu, a held Enter rolls once, and a screen reader's click counts.
        await page.evaluate(HOLD_TAPS)
        await page.locator("#more summary").click()
        await tab.press("Escape")
        assert await page.locator("#more").get_attribute("open") is None
        await page.locator("#roll").focus()
        for _ in range(3):
            await page.keyboard.down("Enter")
        await page.keyboard.up("Enter")
        await tab.control("action:rules").dispatch_event("click", {"detail": 1})
        assert await page.evaluate("taps") == ["move:roll", "action:rules"]


async def test_a_second_tap_reaches_no_choice_or_link_of_the_next_page():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        for path, target in (("/new", "label span"), ("/", "a.button")):
            await tab.page.goto(server.url + path)
            element = tab.page.locator(f"main {target}").first
            assert not await element.evaluate(TAKES_A_SECOND_TAP)


async def test_on_a_slow_link_the_answer_to_one_choice_does_not_undo_the_next():
    async with web_serving() as server, browser_tab(DESKTOP) as tab:
        await tab.page.goto(f"{server.url}/new")
        other = tab.page.locator("[type=radio][name=for]:not([checked])")
        await other.wait_for()
        await other.evaluate(f"""other => {{
          document.querySelector("[value=lotto]").click();
          ({HOLD_TAPS})();
          other.click();
        }}""")
        await tab.page.locator("[value=lotto][checked]").wait_for()
        assert await other.is_checked()
