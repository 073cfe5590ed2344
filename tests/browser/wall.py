"""The page as an operator meets it: by roles, names and keys."""

import base64

from playwright.sync_api import expect

from support.daemons import eventually

STORES = ["SQLite", "Postgres", "Flat files"]

PASTE_OR_DROP = """([kind, encoded, name, type]) => {
  const data = new DataTransfer();
  const bytes = Uint8Array.from(atob(encoded), (character) => character.charCodeAt(0));
  data.items.add(new File([bytes], name, { type }));
  const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
  const Event = kind === "paste" ? ClipboardEvent : DragEvent;
  document.activeElement.dispatchEvent(new Event(kind, init));
}"""


class Wall:
    def __init__(self, page):
        self.page = page
        self.card = page.get_by_role("article")
        self.prompt = self.card.get_by_role("heading", level=1)
        self.note = self.card.get_by_role("textbox", name="Note", exact=True)
        self.answer = self.card.get_by_role("textbox", name="Answer", exact=True)
        self.alert = self.card.get_by_role("alert")
        self.outcome = self.card.get_by_role("region", name="Outcome")
        self.unsent = self.card.get_by_role("region", name="Your unsent draft")
        self.atlas = page.get_by_role("navigation", name="Atlas")
        self.entries = self.atlas.get_by_role("link")
        self.dialog = page.get_by_role("dialog")
        self.notices = page.get_by_role("complementary", name="Notices")
        self.offline = page.get_by_text("Connection lost")

    def shows(self, prompt):
        expect(self.prompt).to_have_text(prompt)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, text):
        self.page.keyboard.type(text)

    def send(self):
        self.press("Control+Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def option(self, label):
        named = {"name": label, "exact": True}
        return self.card.get_by_role("radio", **named).or_(
            self.card.get_by_role("checkbox", **named)
        )

    def until_draft_saved(self):
        expect(self.card.get_by_text("Draft saved")).to_be_visible()

    def give_file(self, content, *, by="paste", name="image.png", mime="image/png"):
        self.page.evaluate(PASTE_OR_DROP, [by, base64.b64encode(content).decode(), name, mime])

    def browser_storage(self):
        return self.page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])")

    def hold_back(self, path):
        """Requests to `path` wait in the returned list until the test continues them."""
        held = []
        self.page.route(f"**{path}", lambda route: held.append(route))
        return held

    def until(self, condition):
        """As `eventually`, but lets Playwright deliver its events meanwhile."""
        return eventually(lambda: self.page.evaluate("true") and condition())

    def refuse(self, path, *, when=lambda body: True):
        """Answers requests to `path` as a daemon on a full disk does."""
        refusal = {"ok": False, "code": "write-failed", "message": "The disk is full."}

        def handle(route):
            if when(route.request.post_data):
                route.fulfill(status=507, json=refusal)
            else:
                route.continue_()

        self.page.route(f"**{path}", handle)


def response_to(host, interaction_id):
    """Waits for the one response to an interaction."""
    (response,) = host.collect(interaction_id, waitMs=10_000)["responses"]
    return response


def statuses(daemon, interaction_id):
    return [record["value"]["status"] for record in daemon.records(interaction_id, "items")]
