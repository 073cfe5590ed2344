from contextlib import closing

import pytest

from mousecat.core.database import Database
from mousecat.core.models import Model
from mousecat.core.records import Collection, Record


class Note(Model):
    text: str


NOTES = Collection("notes", Note)


def write(text, after):
    return NOTES.put("a", Note(text=text), Record("notes", "a", after, 0, Note(text="")))


@pytest.fixture
def database(tmp_path):
    with closing(Database(tmp_path / "store")) as database:
        yield database


def test_one_group_can_write_several_revisions_of_a_record(database):
    (changes,) = database.commit([[write("one", 0), write("two", 1)]])
    database.refresh(changes[-1].sequence)
    assert database.earlier("notes", "a", 1).body == b'{"text":"one"}'
    assert database.head("notes", "a") == (2, 2, b'{"text":"two"}')


def test_a_group_that_skips_a_revision_is_stale(database):
    assert database.commit([[write("one", 0), write("three", 2)]]) == [None]
