import base64
import hashlib
import json

import pytest

from mousecat.core import limits
from support.hosts import HANDSHAKE, STATELESS
from support.images import encoded, png


def answer_with(daemon, id, content):
    image = daemon.attach(daemon.records(id, "items")[0]["id"], content)
    daemon.answer(id, images=[image])


def images_in(result):
    return [base64.b64decode(block.data) for block in result.content if block.type == "image"]


@pytest.mark.parametrize("wrap", ["{}", "data:image/png;base64,{}"])
def test_an_attached_image_reaches_the_operator(daemon, host, wrap):
    host.ask("?", images=[wrap.format(encoded(png()))])
    daemon.restart()
    served = daemon.http.get(f"/api/attachments/{hashlib.sha256(png()).hexdigest()}")
    assert (served.content, served.headers["content-type"]) == (png(), "image/png")


def test_only_a_named_host_may_attach_a_file_by_path(daemon, host, connect, tmp_path):
    (tmp_path / "shot.png").write_bytes(png(9, 2))
    ask = {"prompt": "?", "images": [str(tmp_path / "shot.png")]}
    assert host.call("mousecat_ask", **ask)["code"] == "invalid-image"

    named = connect(daemon, token=daemon.add_host("named"))
    (image,) = named.call("mousecat_ask", **ask)["interaction"]["items"][0]["images"]
    assert (image["name"], image["width"]) == ("shot.png", 9)
    for path in (str(tmp_path), "shot.png", str(tmp_path / "missing.png")):
        refusal = named.call("mousecat_ask", prompt="?", images=[{"path": path}])
        assert refusal["code"] == "invalid-image"


def test_the_operators_screenshot_is_an_mcp_image(daemon, host):
    id = host.ask("?")
    answer_with(daemon, id, png())
    result = host.raw("mousecat_widget", {"action": "await", "interactionId": id, "waitMs": 9})
    assert images_in(result) == [png()]
    assert result.structured_content is None


@pytest.mark.parametrize("mode", [STATELESS, HANDSHAKE])
def test_an_image_too_large_to_stream_comes_with_the_call_that_fetches_it(daemon, connect, mode):
    host = connect(daemon, mode=mode)
    large = png(700, 700)
    id = host.ask("?")
    waiting = host.start_waiting(id)
    daemon.until_waiting(1)
    answer_with(daemon, id, large)
    (more,) = waiting.result()["moreImages"]
    result = host.raw(more["tool"], more["arguments"])
    assert images_in(result) == [large]
    assert "moreImages" not in json.loads(result.content[0].text)


@pytest.mark.parametrize("wait_ms", [0, None, "0", ""])
def test_a_call_that_names_no_real_wait_gets_every_image(daemon, connect, wait_ms):
    host = connect(daemon, mode=HANDSHAKE)
    large = png(700, 700)
    id = host.ask("?", interactionId='"waitMs": 1')
    answer_with(daemon, id, large)
    arguments = {"action": "await", "interactionId": id, "waitMs": wait_ms}
    assert images_in(host.raw("mousecat_widget", arguments)) == [large]


def test_an_answer_holds_no_more_images_than_a_result_can(daemon, host, monkeypatch):
    id = host.ask("?")
    key = daemon.records(id, "items")[0]["id"]
    images = [daemon.attach(key, png(seed=seed)) for seed in (1, 2)]
    monkeypatch.setattr(limits, "IMAGE_BYTES_PER_CALL", images[0]["size"])
    refusal = daemon.command("respond", id, {"itemId": "item-1", "images": images})
    assert (refusal["code"], refusal["field"]) == ("limit-exceeded", "responses[0].images")
    daemon.answer(id, images=images[:1])
    result = host.raw("mousecat_widget", {"action": "await", "interactionId": id})
    assert images_in(result) == [png(seed=1)]


def test_bad_uploads_and_unknown_images_are_refused(daemon, host):
    id = host.ask("?")
    key = daemon.records(id, "items")[0]["id"]
    assert daemon.attach(key, b"<svg/>")["code"] == "invalid-image"
    assert daemon.attach(key, png() + bytes(limits.IMAGE_BYTES))["code"] == "limit-exceeded"
    assert daemon.attach("é" * 500, png())["code"] == "unknown-interaction-item"
    assert not list(daemon.home.attachments.iterdir())

    unknown = {"sha256": "0" * 64, "width": 1, "height": 1, "size": 1}
    refusal = daemon.command("respond", id, {"itemId": "item-1", "images": [unknown]})
    assert refusal["code"] == "unknown-attachment"
    assert daemon.http.get("/api/attachments/..%2Foperator.key").status_code == 404
