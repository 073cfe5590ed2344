"""The buffer under any mix of frames, budgets and looks."""

from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from mousecat.feeds.buffer import FrameBuffer
from mousecat.feeds.frames import Frame

STREAM = SimpleNamespace(first_number=1, feed_id="sim", nonce="0")
STEPS = st.lists(
    st.tuples(st.booleans(), st.integers(1, 3000), st.floats(0, 20), st.booleans()), max_size=80
)


def frame_of(number, key, size, due, timestamp_us=None):
    timestamp_us = number if timestamp_us is None else timestamp_us
    return Frame(number, STREAM, bytes(size), key, timestamp_us, due, timestamp_us, None, b"", "")


@given(STEPS, st.integers(5_000, 60_000))
def test_it_stays_in_budget_and_every_frame_in_it_can_be_decoded(steps, budget):
    buffer, now, number = FrameBuffer(), 0, 0
    buffer.limit_to(budget)
    for number, (key, size, seconds, is_looked_at) in enumerate(steps, 1):
        now += seconds
        frame = frame_of(number, key, size, now)
        if not buffer.has_room_for(frame):
            frame = frame_of(number, True, size, now)
        buffer.add(frame)
        if is_looked_at:
            buffer.keep(frame)

    held = [frame for each in range(1, number + 1) if (frame := buffer.recall(each))]
    assert sum(frame.weight for frame in held) == buffer.weight <= budget
    assert not steps or buffer.last.number == number
    for frame in held:
        run = buffer.run_to(frame)
        assert run[0].key
        assert [each.number for each in run] == list(range(run[0].number, frame.number + 1))


def test_stepping_follows_display_order():
    buffer = FrameBuffer()
    for number, shown in enumerate([0, 3, 1, 2, 6, 4, 5], 1):
        buffer.add(frame_of(number, shown in (0, 6), 1, 0, shown))
    walked = [buffer.newest()]
    for _ in range(7):
        walked.append(buffer.beside(walked[-1], -1))
    assert [frame.timestamp_us for frame in walked] == [6, 5, 4, 3, 2, 1, 0, 0]
    assert [buffer.captured_by(at).timestamp_us for at in range(7)] == list(range(7))
