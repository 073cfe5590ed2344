"""The editors, on files laid out in every way."""

import copy
import json
import re
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mousecat.setup.documents import DocumentError
from mousecat.setup.json_editing import JsonDocument
from mousecat.setup.json_syntax import Dialect
from mousecat.setup.toml_editing import TomlDocument

LENIENT = Dialect(comments=True, trailing_commas=True)
KEYS = ("servers", "mousecat")
ENTRY = {"command": 'C:\\é "x"', "args": ["mcp"], "headers": {"A b": "c"}}

texts = st.text('a/*",:{}[]\\ \né', max_size=5)
values = st.recursive(
    st.booleans() | st.integers() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)
gaps = st.sampled_from(["", " ", "\n", "\n\t", "\r\n  ", ' /* NOTE "], */', " // NOTE },\n  "])


@st.composite
def laid_out(draw, value):
    """With any gap between tokens, and perhaps a trailing comma."""
    if isinstance(value, dict):
        brackets = "{}"
        parts = [f"{json.dumps(key)}:{draw(laid_out(each))}" for key, each in value.items()]
    elif isinstance(value, list):
        brackets, parts = "[]", [draw(laid_out(each)) for each in value]
    else:
        return json.dumps(value)
    inside = ",".join(draw(gaps) + part + draw(gaps) for part in parts)
    comma = "," if parts and draw(st.booleans()) else ""
    return brackets[0] + inside + comma + draw(gaps) + brackets[1]


def containers_in(value, keys=()):
    if isinstance(value, dict | list):
        yield keys, value
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from containers_in(each, (*keys, key))


def is_subsequence(short, long):
    remaining = iter(long)
    return all(character in remaining for character in short)


@given(st.data(), st.dictionaries(texts, values, max_size=4), values)
def test_adding_to_json_keeps_every_other_character(data, original, added):
    text = data.draw(laid_out(original))
    expected = copy.deepcopy(original)
    keys, container = data.draw(st.sampled_from(list(containers_in(expected))))
    key = "new" if isinstance(container, dict) else len(container)
    container.append(added) if isinstance(container, list) else container.update(new=added)

    document = JsonDocument(text, LENIENT)
    assert document.data == original
    document.set((*keys, key), added)
    assert json.dumps(document.data) == json.dumps(expected)
    assert is_subsequence("".join(text.split()), document.text)

    document.delete((*keys, key))
    assert document.data == original
    assert document.text.count("NOTE") == text.count("NOTE")


@given(st.data(), st.dictionaries(texts, values, min_size=1, max_size=4), st.booleans())
def test_deleting_from_json_leaves_the_rest(data, original, is_strict):
    text = json.dumps(original, indent=1) if is_strict else data.draw(laid_out(original))
    filled = [(keys, each) for keys, each in containers_in(original) if each]
    keys, container = data.draw(st.sampled_from(filled))
    key = data.draw(st.sampled_from(list(container) if isinstance(container, dict) else [0, -1]))
    key = len(container) - 1 if key == -1 else key
    is_leaf = not isinstance(container.pop(key), dict | list)

    document = JsonDocument(text, Dialect() if is_strict else LENIENT)
    document.delete((*keys, key))
    assert document.data == original
    assert not is_leaf or document.text.count("NOTE") == text.count("NOTE")


@given(st.dictionaries(texts, values, min_size=1, max_size=3), st.sampled_from([2, 4, "\t"]))
def test_json_looks_as_if_its_own_formatter_had_written_it(servers, indent):
    def formatted(servers):
        return json.dumps({"servers": servers, "z": 1}, indent=indent, ensure_ascii=False)

    document = JsonDocument(formatted(servers), Dialect())
    document.set(KEYS, ENTRY)
    assert document.text == formatted({**servers, "mousecat": ENTRY})
    document.delete(KEYS)
    assert document.text == formatted(servers)


@given(st.text('{}[],:"/*\\\n 1a', max_size=12))
def test_strict_json_is_what_the_standard_parser_accepts(inside):
    text = f'{{"a": {inside}}}'
    try:
        expected = json.loads(text)
    except ValueError:
        with pytest.raises(DocumentError):
            JsonDocument(text, Dialect())
    else:
        assert JsonDocument(text, Dialect()).data == expected


def test_a_comment_stays_on_the_line_that_it_describes():
    text = '{\n  "a": 1 // why\n}\n'
    document = JsonDocument(text, LENIENT)
    document.set(("b",), 2)
    assert document.text == '{\n  "a": 1, // why\n  "b": 2\n}\n'
    document.delete(("b",))
    assert document.text == text


def test_of_two_equal_keys_the_last_is_edited_and_both_are_deleted():
    document = JsonDocument('{"a": 1, "b": 0, "a": 2}', Dialect())
    document.set(("a",), 3)
    assert document.text == '{"a": 1, "b": 0, "a": 3}'
    document.delete(("a",))
    assert document.text == '{"b": 0}'


@pytest.mark.parametrize("text", ["{,}", '{"a": [,]}', '{"a": 1,,}', "{} /* open", '{"a": NaN}'])
def test_leniency_has_its_limits(text):
    with pytest.raises(DocumentError):
        JsonDocument(text, LENIENT)


SERVER_STYLES = [
    "",
    '[servers.other] # NOTE\ncommand = "x"\n',
    'servers.other.command = "x" # NOTE\n',
    'servers = { other = { command = "x" } } # NOTE\n',
    'servers = { other = 1, mousecat = { url = "u" } }\n',
    'servers = { mousecat.url = "u", other = 1 }\n',
    "servers = {}\n",
    '[servers]\nmousecat = { url = "u" }\n# NOTE\nother = { command = "x" }\n',
    '[servers]\nmousecat.url = "u"\nother.command = "x"\n',
    '[ servers . "mousecat" ]\n# NOTE\nurl = "u"\nargs = [\n  "old",\n]\n',
    '[servers.mousecat]\ncommand = "u"\n[servers.x]\n[servers.mousecat.headers]\nB = "1"\n',
    '[servers.mousecat.env]\nB = "1"\n',
]
OTHER_TABLES = [
    '\n# NOTE above a table\n[tui]\n"a=b" = 1\n',
    '[notes]\ntext = """\n[servers.mousecat]\nurl = "]"\n"""\n',
    "[[runs]]\nlist = [ # NOTE\n  [1],\n]\n[[runs]]\n",
    "[projects.'C:\\code']\ntrust = 'yes'\n",
]


@pytest.mark.parametrize("style", SERVER_STYLES)
@pytest.mark.parametrize("ending", ["", *OTHER_TABLES, "[last]\nunended = 1"])
def test_toml_in_any_style_gains_and_loses_only_our_entry(style, ending):
    text = f'# NOTE\nmodel = "o"\n{style}{ending}'
    original = tomllib.loads(text)
    others = {key: each for key, each in original.pop("servers", {}).items() if key != "mousecat"}

    document = TomlDocument(text)
    document.update(KEYS, ENTRY)
    assert tomllib.loads(document.text) == {**original, "servers": {**others, "mousecat": ENTRY}}
    assert ending in document.text

    document.delete(KEYS)
    assert {"servers": {}} | tomllib.loads(document.text) == {**original, "servers": others}
    assert re.findall("# NOTE.*", document.text) == re.findall("# NOTE.*", text)
    assert ending in document.text
