"""What a producer declares about itself: its name, cameras, commands and controls."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, JsonValue, model_validator

from mousecat.core import limits
from mousecat.core.errors import Refusal
from mousecat.core.inputs import Input, list_of, number_in

FeedId = Annotated[str, Field(pattern=r"^[A-Za-z0-9][A-Za-z0-9._-]{0,79}$")]
Name = Annotated[str, Field(pattern=r"^[^\x00-\x1f\x7f]{1,64}$")]
Caption = Annotated[str, Field(max_length=160)]
Sentence = Annotated[str, Field(max_length=512)]
Arguments = dict[str, JsonValue]

# The command under which a sequence of held controls is sent.
INPUT = "input"
# The camera of a feed that names none.
WHOLE_PICTURE = "main"

_PYTHON_TYPES = {"number": (int, float), "integer": (int,), "string": (str,), "boolean": (bool,)}


class Camera(Input):
    """A rectangle of the composite picture, in pixels from its top left."""

    id: Name
    label: Caption | None = None
    left: int = Field(ge=0)
    top: int = Field(ge=0)
    width: int = Field(gt=0)
    height: int = Field(gt=0)

    @classmethod
    def whole(cls, width: int, height: int) -> Self:
        return cls(id=WHOLE_PICTURE, left=0, top=0, width=width, height=height)

    @property
    def rectangle(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.width, self.height


class CommandParameter(Input):
    type: Literal["number", "integer", "string", "boolean"] = "number"
    min: int | float | None = None
    max: int | float | None = None
    choices: Annotated[list[int | float | Caption], list_of(64)] | None = None

    def fault_in(self, value: JsonValue) -> str | None:
        if type(value) not in _PYTHON_TYPES[self.type]:
            return f"must be of type {self.type}"
        if self.choices is not None and value not in self.choices:
            return f"must be one of {', '.join(map(str, self.choices))}"
        if isinstance(value, int | float):
            if self.min is not None and value < self.min:
                return f"must be at least {self.min}"
            if self.max is not None and value > self.max:
                return f"must be at most {self.max}"
        return None


_PAN_STEP = {"type": "number", "min": -8, "max": 8}
# The page has controls for these, so a bare name stands for the whole declaration.
_STANDARD_COMMANDS: dict[str, dict[str, Any]] = {
    "speed": {"parameters": {"value": {"choices": [1, 2, 3]}}},
    "pan": {
        "description": "Move the camera right and down, in steps of 1/32 of its picture's width.",
        "parameters": {"dx": _PAN_STEP, "dy": _PAN_STEP},
        "perCamera": True,
    },
    "zoom": {
        "description": "One step out (1) or in (-1).",
        "parameters": {"value": {"type": "integer", "choices": [1, -1]}},
        "perCamera": True,
    },
    "auto": {"description": "Hand the camera back to the producer.", "perCamera": True},
}


class DeclaredCommand(Input):
    name: Name
    label: Caption | None = None
    description: Sentence | None = None
    parameters: dict[Name, CommandParameter] = Field({}, max_length=16)
    per_camera: bool = False

    @classmethod
    def as_fields(cls, sent: Any) -> Any:
        return {"name": sent, **_STANDARD_COMMANDS.get(sent, {})} if isinstance(sent, str) else sent

    def checked(self, arguments: Mapping[str, JsonValue]) -> Arguments:
        """Every parameter is required, and nothing else reaches the producer."""
        checked: Arguments = {}
        for name, parameter in self.parameters.items():
            value = _as_declared(arguments.get(name), parameter)
            if fault := ("is required" if value is None else parameter.fault_in(value)):
                raise _invalid_argument(name, fault)
            checked[name] = value
        for name in arguments.keys() - checked.keys():
            raise _invalid_argument(name, f"is not a parameter of {self.name}")
        return checked


def _as_declared(value: JsonValue, parameter: CommandParameter) -> JsonValue:
    """Models send numbers as text, and some languages write every number with a point."""
    if parameter.type in ("number", "integer") and isinstance(value, str):
        number = number_in(value)
        return value if number is None else number
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _invalid_argument(name: str, fault: str) -> Refusal:
    return Refusal("invalid-input", f"arguments.{name[:64]}: {fault}.", http_status=400)


def _check_distinct(names: Iterable[str]) -> None:
    seen: set[str] = set()
    for name in names:
        if name in seen:
            raise ValueError(f"{name!r} is declared twice")
        seen.add(name)


def _distinct_cameras(cameras: list[Camera]) -> list[Camera]:
    _check_distinct(camera.id for camera in cameras)
    return cameras


class CameraList(Input):
    cameras: Annotated[
        list[Camera], list_of(limits.CAMERAS_PER_FEED), AfterValidator(_distinct_cameras)
    ] = []


class Hello(Input):
    """A producer's first message. It keeps its `sessionId` when it reconnects."""

    feed_id: FeedId
    session_id: Name
    label: Caption | None = None
    project_ref: Caption | None = None
    commands: Annotated[list[DeclaredCommand], list_of(limits.COMMANDS_PER_FEED)] = []
    controls: Annotated[list[Name], list_of(limits.COMMANDS_PER_FEED)] = []

    @model_validator(mode="after")
    def _check_command_names(self) -> Self:
        names = [command.name for command in self.commands]
        if INPUT in names:
            raise ValueError(f"{INPUT!r} is not free as a command's name; declare controls")
        _check_distinct(names)
        return self


def check_cameras_fit(cameras: Iterable[Camera], width: int, height: int) -> None:
    for camera in cameras:
        if camera.left + camera.width > width or camera.top + camera.height > height:
            message = f"cameras: {camera.id!r} reaches outside the picture of {width}x{height}."
            raise Refusal("invalid-camera", message)
