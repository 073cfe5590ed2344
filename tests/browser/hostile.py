"""Text that tries to become something else, and how to tell whether it has."""

from support.daemons import eventually

MARKUP = "<img src=x onerror=alert(1)><script>alert(1)</script>"
# An override that is left open, and so reverses whatever the page writes after it.
OVERRIDE = "\u202e"

_SHOWS_UNFOLDED = """(texts) => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  return texts.every((text) => document.body.textContent.includes(text));
}"""

_HARMS = """() => {
  const named = (element) => `${element.localName}.${element.classList[0] ?? ""}`;
  const all = (selector) => [...document.querySelectorAll(selector)];

  const injected = all("img[src=x], body script, [href^='javascript:' i], [src^='javascript:' i]");

  // Code and tables scroll in their own frames. An ellipsis, or text only to be spoken, is meant.
  const exempt = "pre, .table, .representation-table, input, select";
  const overflowing = all(`html, body *:not(${exempt})`)
    .filter((pane) => pane.scrollWidth > pane.clientWidth + 1)
    .filter((pane) => {
      const { overflowX, textOverflow, clipPath } = getComputedStyle(pane);
      const isCut = overflowX !== "visible" && textOverflow !== "ellipsis" && clipPath === "none";
      return isCut || pane.localName === "html";
    });

  const placeOf = (node, at) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const reversed = [];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode()); ) {
    const at = [...node.data.matchAll(/[a-z]{2}/gi)].at(-1)?.index;
    if (at === undefined) continue;
    const [first, second] = [placeOf(node, at), placeOf(node, at + 1)];
    const isOneLine = first.width > 0 && first.top === second.top;
    if (isOneLine && first.left > second.left) reversed.push(node);
  }

  return [
    ...injected.map((element) => `injected ${named(element)}`),
    ...overflowing.map((element) => `overflowing ${named(element)}`),
    ...reversed.map((node) => `reversed ${named(node.parentElement)}: ${node.data.slice(-30)}`),
  ];
}"""


def hostile(name):
    """It starts with the name of its field, and fits a label of 160 characters."""
    template_and_link = "{{7*7}}${7*7}[a](javascript:alert(1))"
    return f"{name[:18]}:{MARKUP}{template_and_link}{'W' * 48}{OVERRIDE}"


def filled(model, **given):
    """Hostile text for each free string of an input model. A field given as None is left out."""
    properties = model.model_json_schema(by_alias=True)["properties"]
    fields = {name: hostile(name) for name, schema in properties.items() if _is_free_text(schema)}
    return {name: value for name, value in (fields | given).items() if value is not None}


def _is_free_text(schema):
    return any(
        option.get("type") == "string" and not {"enum", "const", "pattern"} & option.keys()
        for option in schema.get("anyOf", [schema])
    )


def poisoned(sample, *, keep, name=""):
    """The sample with hostile text for each string, except under the keys in `keep`."""
    if name in keep:
        return sample
    if isinstance(sample, dict):
        return {key: poisoned(value, keep=keep, name=key) for key, value in sample.items()}
    if isinstance(sample, list):
        return [poisoned(each, keep=keep, name=name) for each in sample]
    return hostile(name) if isinstance(sample, str) else sample


class Inspection:
    """Gathers the harm on each screen, so that one run reports all of it."""

    def __init__(self, page):
        self.page, self.harms = page, []
        page.on("dialog", self._note_alert)

    def check(self, screen, *fields):
        """Waits until each of `fields` is on the page as text, with every fold open."""
        wanted = [f"{field[:18]}:{MARKUP}" for field in fields]
        eventually(lambda: self.page.evaluate(_SHOWS_UNFOLDED, wanted))
        for width in (390, 1280):
            self.page.set_viewport_size({"width": width, "height": 800})
            self.harms += [f"{screen}, {width}: {each}" for each in self.page.evaluate(_HARMS)]

    def expect_no_harm(self):
        assert not self.harms, "\n".join(self.harms)

    def _note_alert(self, dialog):
        self.harms.append("a script ran")
        dialog.dismiss()
