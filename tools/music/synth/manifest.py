"""Keeps the built files in step with their sources.

Vorbis files differ on every write, so a rebuild cannot be compared with the committed file.
The manifest records three hashes for each: of its sources, its content and its bytes.
"""

import json
from hashlib import sha256
from pathlib import Path

import numpy as np

from tools.music.synth.encoding import write_ogg
from tools.music.synth.outputs import Output
from tools.music.synth.samples import Samples


class Manifest:
    def __init__(self, root: Path, kind: str) -> None:
        self._root = root
        self._path = root / "tools" / "music" / "scores" / f"{kind}.manifest.json"
        self.entries: dict[str, dict[str, str]] = (
            json.loads(self._path.read_bytes()) if self._path.exists() else {}
        )

    def is_current(self, output: Output) -> bool:
        return self._is_intact(output, "sources", output.sources_hash)

    def update(self, output: Output) -> bool:
        """Renders the output, writes it unless it comes out as before, and says which it did."""
        content = output.render()
        content_hash = _content_hash(content, output.compression_level)
        path = self._root / output.path
        changed = not self._is_intact(output, "content", content_hash)
        if changed:
            path.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, str):
                path.write_bytes(content.encode())
            else:
                write_ogg(path, content, output.compression_level)
        self.entries[output.path] = {
            "sources": output.sources_hash,
            "content": content_hash,
            "file": _file_hash(path),
        }
        self._save()
        return changed

    def forget(self, path: str) -> None:
        del self.entries[path]
        self._save()

    def _is_intact(self, output: Output, key: str, expected_hash: str) -> bool:
        entry, path = self.entries.get(output.path, {}), self._root / output.path
        return (
            entry.get(key) == expected_hash and path.exists() and entry["file"] == _file_hash(path)
        )

    def _save(self) -> None:
        self._path.write_bytes(f"{json.dumps(self.entries, indent=2, sort_keys=True)}\n".encode())


def _file_hash(path: Path) -> str:
    return sha256(path.read_bytes()).hexdigest()


def _content_hash(content: Samples | str, compression_level: float) -> str:
    if isinstance(content, str):
        return sha256(content.encode()).hexdigest()
    # At 16 bits, rounding differences between machines seldom show.
    pcm = np.round(content * 32767).astype("<i2")
    return sha256(pcm.tobytes() + str(compression_level).encode()).hexdigest()
