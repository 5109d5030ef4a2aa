from functools import cache
from pathlib import Path

from arcade import Window

_SOURCES = Path(__file__).with_name("shaders")


class Shader:
    """`shaders/NAME.vert` and `NAME.frag`."""

    def __init__(self, window: Window, name: str, **defines: int) -> None:
        self.program = window.ctx.program(
            vertex_shader=(_SOURCES / f"{name}.vert").read_text("utf-8"),
            fragment_shader=(_SOURCES / f"{name}.frag").read_text("utf-8"),
            defines={word: str(value) for word, value in defines.items()},
        )
        self._values: dict[str, object] = {}

    def set(self, **uniforms: object) -> None:
        """Most stay the same from frame to frame, and to set one costs far more than to look."""
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self.program[name] = self._values[name] = value


shader_of = cache(Shader)
"""Each is compiled once for a window."""
