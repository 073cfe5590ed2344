"""Reading any video that FFmpeg opens, once or round and round."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile

import av

from mousecat import _media
from mousecat.core.errors import Refusal
from mousecat.sdk.converting import Piece, Repacker, Transcoder, shown_size
from mousecat.sdk.timeline import Timeline

STANDARD_INPUT = "-"

_CREDENTIALS = re.compile(r"(?<=://)[^/]*@")
_USUAL_RATE = 25
_PACKETS_TO_A_PICTURE = 1_000
# By default FFmpeg studies a live source for five seconds, all of which becomes delay.
_PROBING = {"analyzeduration": "500000"}


class Recording:
    def __init__(self, source: str) -> None:
        self._source = source
        self._name = "Standard input" if source == STANDARD_INPUT else _CREDENTIALS.sub("", source)
        first = self._open()
        self._timeline = Timeline(1 / float(self._stream.guessed_rate or _USUAL_RATE))
        self._repacker = Repacker.if_playable(self._stream, first, self._timeline)
        self._transcoder = Transcoder(self._timeline)
        self.width, self.height = shown_size(self._stream, first)

    @property
    def is_transcoded(self) -> bool:
        return self._repacker is None

    def close(self) -> None:
        self._container.close()

    def pieces(self, *, loop: bool) -> Iterator[Piece]:
        while True:
            try:
                for packet in self._packets:
                    yield from self._converted(packet)
            except av.FFmpegError as error:
                raise self._unplayable(error.strerror) from None
            if not loop:
                return
            self.close()
            self._open()
            self._timeline.rewind()

    def _converted(self, packet: "av.Packet[av.VideoStream]") -> Iterator[Piece]:
        if self._repacker:
            try:
                # An empty packet marks the end, and only a decoder needs that.
                yield from [self._repacker.convert(packet)] if packet.size else []
            except _media.MediaError:
                self._repacker = None
        if self._repacker is None:
            yield from self._transcoder.convert(packet)

    def _open(self) -> av.VideoFrame:
        """Returns the first picture, since only that tells its format and rotation for sure."""
        location = "pipe:0" if self._source == STANDARD_INPUT else self._source
        try:
            self._container = av.open(location, "r", options=_PROBING, metadata_errors="replace")
            stream = self._container.streams.best("video")
            if not isinstance(stream, av.VideoStream):
                raise self._unplayable("it has no video")
            self._stream = stream
            return self._peek()
        except av.FFmpegError as error:
            raise self._unplayable(error.strerror) from None

    def _peek(self) -> av.VideoFrame:
        packets = self._container.demux(self._stream)
        read = []
        for packet in dropwhile(lambda packet: not packet.is_keyframe, packets):
            read.append(packet)
            with suppress(av.InvalidDataError):
                for frame in packet.decode():
                    self._stream.codec_context.flush_buffers()
                    self._packets = chain(read, packets)
                    return frame
            if len(read) > _PACKETS_TO_A_PICTURE:
                break
        raise self._unplayable("it has no frame that can be shown")

    def _unplayable(self, cause: str | None) -> Refusal:
        return Refusal("source-unplayable", f"{self._name} cannot be played: {cause}.")
