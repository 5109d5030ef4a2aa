"""Import this fixture where songs are checked by the way: each is then decoded once, for all."""

import pytest


@pytest.fixture(autouse=True)
def shared_song_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setattr("rhythm_dungeon.home.cache_folder", lambda: folder)
