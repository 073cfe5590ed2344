"""The one error that callers are meant to see."""


class Refusal(ValueError):  # noqa: N818 - a refusal is an outcome, not a fault
    """A request that changed nothing, with a stable `code` and a message naming the cause."""

    def __init__(self, code: str, message: str, *, http_status: int = 409, **details: object):
        super().__init__(message)
        self.code = code
        self.message = message
        self.http_status = http_status
        self.details = details

    def to_json(self, schema: str = "mousecat.error/1") -> dict[str, object]:
        return {
            "schema": schema,
            "ok": False,
            "code": self.code,
            "message": self.message,
            **self.details,
        }


def write_failed(cause: Exception) -> Refusal:
    message = f"Nothing was saved, because the write failed ({cause}). Is the disk full?"
    return Refusal("write-failed", message, http_status=507)


def innermost(error: BaseException) -> BaseException:
    """The first error inside the groups that nurseries wrap round it."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return error
