import hashlib
import json
import subprocess
import sys

from click.testing import CliRunner

from mousecat.cli.media import media

from .footage import demuxed, movie


def verify(*arguments, stdin=None):
    return CliRunner().invoke(media, ["verify", *arguments], stdin, catch_exceptions=False)


def test_a_file_and_standard_input_give_the_same_report(tmp_path):
    path = tmp_path / "clip.mp4"
    path.write_bytes(movie())
    for result in verify(str(path), "--json"), verify("-", "--json", stdin=movie()):
        assert json.loads(result.stdout) == {
            "ok": True,
            "codec": f"avc1.{demuxed(movie())[0][1:4].hex()}",
            "width": 96,
            "height": 54,
            "samples": 20,
            "keyframes": 3,
            "fragments": 3,
            "sha256": hashlib.sha256(movie()).hexdigest(),
        }
    assert "Key frames: 3" in verify(str(path)).stdout


def test_a_fault_exits_1_with_the_cause():
    result = verify("-", "--json", stdin=movie()[:100])
    assert (result.exit_code, json.loads(result.stdout)["code"]) == (1, "invalid-media")
    assert "moov: size at byte" in result.stderr


def test_a_missing_file_exits_1(tmp_path):
    result = verify(str(tmp_path / "none.mp4"), "--json")
    assert (result.exit_code, json.loads(result.stdout)["ok"]) == (1, False)


def test_the_command_loads_neither_numpy_nor_av():
    check = "import sys, mousecat.cli.media; assert not {'numpy', 'av'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
