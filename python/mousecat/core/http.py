"""What the browser's routes share."""

from pydantic_core import from_json, to_json
from quart import Response, request

from mousecat.core.errors import Refusal
from mousecat.core.inputs import InputT, parse

ERROR_SCHEMA = "mousecat.operator-error/1"


def json_response(data: object, status: int = 200) -> Response:
    return Response(to_json(data), status, content_type="application/json")


async def read_body(content_type: str) -> bytes:
    if request.mimetype != content_type:
        message = f"Content-Type: must be {content_type}."
        raise Refusal("unsupported-media-type", message, http_status=415)
    body: bytes = await request.body
    return body


async def read_input(model: type[InputT]) -> InputT:
    body = await read_body("application/json")
    try:
        sent = from_json(body)
    except ValueError as error:
        raise Refusal("invalid-json", f"The body is not JSON: {error}.", http_status=400) from None
    return parse(model, sent)


def bearer_token(authorization: str | None) -> str | None:
    """None when there is no header. Another scheme gives a token that matches nothing."""
    if authorization is None:
        return None
    scheme, _, token = authorization.partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""
