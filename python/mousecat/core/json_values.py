"""Counting the values in JSON as it arrives, which tells what parsing it would cost."""


class ValueCounter:
    """It counts the commas and opening brackets that lie outside strings."""

    def __init__(self) -> None:
        self.values = 0
        self._is_in_string = False
        self._open_escape = b""

    def add(self, piece: bytes) -> None:
        unescaped = (self._open_escape + piece).replace(b"\\\\", b"").replace(b'\\"', b"")
        self._open_escape = b"\\" if unescaped.endswith(b"\\") else b""
        runs = unescaped.split(b'"')
        structure = b"".join(runs[self._is_in_string :: 2])
        self._is_in_string ^= len(runs) % 2 == 0
        self.values += sum(map(structure.count, (b",", b"[", b"{")))
