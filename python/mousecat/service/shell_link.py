"""A Windows `.lnk` file whose paths hold environment variables. Names are those of MS-SHLLINK."""

import struct
from uuid import UUID

_HEADER = struct.Struct("<I16sI36xI12x")
_LINK_CLSID = UUID("00021401-0000-0000-c000-000000000046").bytes_le
_SW_SHOWNORMAL = 1

_HAS_ARGUMENTS = 0x20
_HAS_ICON_LOCATION = 0x40
_IS_UNICODE = 0x80
_FORCE_NO_LINK_INFO = 0x100
_HAS_EXP_STRING = 0x200
_HAS_EXP_ICON = 0x4000
_PREFER_ENVIRONMENT_PATH = 0x2000000

_PATH_BLOCK = struct.Struct("<II260s520s")
_ENVIRONMENT_VARIABLE_BLOCK = 0xA0000001
_ICON_ENVIRONMENT_BLOCK = 0xA0000007
_TERMINAL_BLOCK = bytes(4)


def shell_link(*, target: str, arguments: str, icon: str) -> bytes:
    """The paths must be ASCII."""
    strings = _HAS_ARGUMENTS | _HAS_ICON_LOCATION | _IS_UNICODE
    paths = _FORCE_NO_LINK_INFO | _HAS_EXP_STRING | _HAS_EXP_ICON | _PREFER_ENVIRONMENT_PATH
    return (
        _HEADER.pack(_HEADER.size, _LINK_CLSID, strings | paths, _SW_SHOWNORMAL)
        + _string_data(arguments)
        + _string_data(icon)
        + _path_block(_ENVIRONMENT_VARIABLE_BLOCK, target)
        + _path_block(_ICON_ENVIRONMENT_BLOCK, icon)
        + _TERMINAL_BLOCK
    )


def _string_data(text: str) -> bytes:
    encoded = text.encode("utf-16-le")
    return struct.pack("<H", len(encoded) // 2) + encoded


def _path_block(signature: int, path: str) -> bytes:
    ansi, wide = path.encode("ascii"), path.encode("utf-16-le")
    return _PATH_BLOCK.pack(_PATH_BLOCK.size, signature, ansi, wide)
