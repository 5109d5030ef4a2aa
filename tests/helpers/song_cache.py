"""Tests that import this fixture share one song cache, so each song is decoded only once."""

import pytest


@pytest.fixture(autouse=True)
def shared_song_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setattr("rhythm_dungeon.home.cache_folder", lambda: folder)
