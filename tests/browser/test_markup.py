"""Text from outside stays text."""

from playwright.sync_api import expect

from support.images import encoded, png

PAYLOAD = '<img src=x onerror=alert(1)><script>alert(1)</script><i id="injected">'
FIELDS = [
    *("prompt", "title", "ask", "description", "notes", "label", "about", "source", "path"),
    *("image", "ref", "client", "session", "metadata", "context", "summary", "cell", "note"),
]


def marked(field):
    return f"{field}:{PAYLOAD}"


def test_markup_in_every_field_is_literal(open_wall, daemon, connect):
    description = (
        f"{marked('description')}\n\n<details open><summary>{marked('summary')}</summary></details>"
        f"\n\n| a |\n|---|\n| {marked('cell')} |\n\n```html\n{PAYLOAD}\n```"
    )
    item = {
        "id": PAYLOAD,
        "prompt": marked("prompt"),
        "title": marked("title"),
        "description": description,
        "notes": marked("notes"),
        "options": [{"label": marked("label"), "description": marked("about")}],
        "sources": [{"label": marked("source"), "path": marked("path")}],
        "images": [{"data": encoded(png()), "name": marked("image")}],
        "metadata": {"key": marked("metadata")},
    }
    connect(daemon, name=marked("client")).ask(
        items=[item, "Second?"],
        title=marked("ask"),
        description=marked("context"),
        projectRef=marked("ref"),
        sessionId=marked("session"),
    )
    wall = open_wall()
    injected = wall.page.locator("#injected, img[src='x'], body script")
    wall.card.get_by_text("Details").click()
    wall.note.fill(marked("note"))
    wall.press("Escape", "1", "r")
    expect(wall.dialog).to_be_visible()
    text = wall.page.locator("body").text_content()
    assert [field for field in FIELDS if f"{field}:<img src=x" not in text] == []
    expect(injected).to_have_count(0)

    wall.send()
    wall.shows("Second?")
    wall.press("Escape", "g", "a")
    expect(wall.outcome).to_contain_text(marked("note"))
    expect(injected).to_have_count(0)


def test_only_web_and_mail_links_are_links(wall, host):
    targets = ["javascript:alert(1)", "data:text/html,x", "file:///etc/hosts", "#invite=x", "/api"]
    links = " ".join(f"[go]({target})" for target in [*targets, "mailto:a@mail.example"])
    sources = [{"url": target} for target in targets]
    host.ask("Which?", description=f"{links} <details ontoggle=alert(1)>", sources=sources)
    expect(wall.card.get_by_role("link")).to_have_attribute("href", "mailto:a@mail.example")
    expect(wall.card).to_contain_text("<details ontoggle=alert(1)>")
