"""The player's settings are stored, and survive a damaged or newer file."""

import json

import pytest

from rhythm_dungeon.storage.settings import Latency, PlayerSettings, stored_settings


@pytest.fixture
def path(home):
    return home / "settings.json"


def test_settings_come_back_and_nothing_is_written_until_one_changes(path):
    stored = stored_settings(pytest.fail)
    assert not path.exists()
    stored.change(lambda settings: settings.with_latency("耳机", Latency(audio_ms=650)))
    stored.change(lambda settings: settings.changed(song_folder="/caf\udce9"))
    assert stored_settings(pytest.fail).value == stored.value
    assert json.loads(path.read_text())["format"] == 1


def test_two_windows_and_unknown_keys_lose_nothing(path):
    path.write_text('{"format": 1, "later": [1]}', encoding="utf-16")
    one, other = stored_settings(pytest.fail), stored_settings(pytest.fail)
    one.change(lambda settings: settings.changed(device="HDMI"))
    other.change(lambda settings: settings.changed(song_folder="songs"))
    fields = json.loads(path.read_text())
    assert (fields["device"], fields["song_folder"], fields["later"]) == ("HDMI", "songs", [1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "line 1 is not JSON"),
        ("[" * 100_000, "recursion"),
        ("[]", 'no "format"'),
        ('{"format": 1, "latencies": {"a": {"audio_ms": 9000}}}', "latencies.a.audio_ms"),
    ],
    ids=["empty", "deep", "a list", "out of range"],
)
def test_a_damaged_file_is_set_aside_with_a_message(path, text, cause):
    said = []
    for _ in range(2):
        path.write_text(text)
        assert stored_settings(said.append).value == PlayerSettings()
    assert [file.read_text() for file in path.parent.glob("*.damaged-*")] == [text, text]
    assert cause in said[1]
    assert "set aside as settings.json.damaged-2" in said[1]


def test_a_newer_file_is_left_untouched_and_changes_last_for_the_run(path):
    said, text = [], '{"format": 2, "device": {"new": "shape"}}'
    path.write_text(text)
    stored = stored_settings(said.append)
    stored.change(lambda settings: settings.changed(device="HDMI"))
    assert (stored.value.device, path.read_text(), len(said)) == ("HDMI", text, 1)
    assert "newer version" in said[0]


def test_a_file_that_cannot_be_written_is_mentioned_once(path):
    path.mkdir()
    said = []
    stored = stored_settings(said.append)
    for device in ("a", "b"):
        stored.change(lambda settings, device=device: settings.changed(device=device))
    assert (stored.value.device, len(said)) == ("b", 1)
    assert "cannot be written" in said[0]


def test_a_wrong_value_costs_only_itself(home):
    typed = json.dumps({"format": 1, "master_percent": 700, "tempo_percent": 0, "flashing": False})
    (home / "settings.json").write_text(typed)
    told = []
    for _ in range(2):
        settings = stored_settings(told.append).value
        assert (settings.master_percent, settings.flashing) == (100, False)
    (message,) = told
    assert message.endswith("All but master_percent, tempo_percent is kept")
    assert (home / "settings.json.damaged-1").read_text() == typed
