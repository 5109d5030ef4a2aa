"""Tests that import this fixture share one song cache, so each song is decoded only once."""

import pytest

from rhythm_dungeon.content.packs import BUILT_IN
from rhythm_dungeon.content.songs.loading import check_layer

_CHECKED = set()


def _check_built_in_layers_once(song):
    path = song.path.resolve()
    if path not in _CHECKED:
        check_layer(song)
        if path.is_relative_to(BUILT_IN):
            _CHECKED.add(path)


@pytest.fixture(autouse=True)
def shared_song_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.getbasetemp() / "cache"
    monkeypatch.setattr("rhythm_dungeon.home.cache_folder", lambda: folder)
    monkeypatch.setattr("rhythm_dungeon.editor.checker.check_layer", _check_built_in_layers_once)
