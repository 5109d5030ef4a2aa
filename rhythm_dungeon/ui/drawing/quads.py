"""Any number of pictures in one draw call.

A sprite list keeps its sprites between frames, and changing one costs ten times what it costs to
describe it afresh. Here nearly every picture moves in every frame.
"""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from struct import Struct
from weakref import finalize

from arcade import Texture, Window
from arcade.gl import BufferDescription, Program, Texture2D

from rhythm_dungeon.ui.drawing.palette import INK

Box = tuple[float, float, float, float]
"""Left, top, width and height, in window pixels from the top left."""

QUAD = Struct("11f")
"""A box, a slot, degrees clockwise, how far it is washed to white, and a colour to tint it."""

_SHADERS = Path(__file__).with_name("shaders")
_ATLAS_SIZE = (2048, 2048)
"""Enough for a floor, so that it need not grow in mid-play."""


@dataclass(frozen=True)
class LightMap:
    texture: Texture2D
    box: Box


def load_program(window: Window, vertex: str, fragment: str, **defines: int) -> Program:
    return window.ctx.program(
        vertex_shader=(_SHADERS / f"{vertex}.vert").read_text("utf-8"),
        fragment_shader=(_SHADERS / f"{fragment}.frag").read_text("utf-8"),
        defines={name: str(value) for name, value in defines.items()},
    )


class Printer:
    """Prints quads on a window."""

    def __init__(self, window: Window) -> None:
        self._window, self._context = window, window.ctx
        self._context.atlas_size = _ATLAS_SIZE
        self._atlas = self._context.default_atlas
        self._slots: dict[int, int] = {}
        self._newcomers: list[Texture] = []
        """Held until they are drawn, as the atlas forgets a texture that nobody holds."""
        self._buffer = self._context.buffer(reserve=QUAD.size, usage="stream")
        names = ["box", "slot_degrees_wash", "colour"]
        layout = BufferDescription(self._buffer, "4f 3f 4f", names, instanced=True)
        self._geometry = self._context.geometry([layout], mode=self._context.TRIANGLE_STRIP)
        self._programs: dict[bool, Program] = {}

    def slot(self, texture: Texture) -> int:
        try:
            return self._slots[id(texture)]
        except KeyError:
            self._newcomers.append(texture)
            finalize(texture, self._slots.pop, id(texture)).atexit = False
            return self._slots.setdefault(id(texture), self._atlas.add(texture)[0])

    def print(self, quads: list[bytes], light: LightMap | None = None) -> None:
        if not quads:
            return
        context, program = self._context, self._program(light is not None)
        self._buffer.orphan(len(quads) * QUAD.size)
        self._buffer.write(b"".join(quads))
        program["window_size"] = self._window.get_size()
        if light:
            program["light_box"] = light.box
            light.texture.use(2)
        if self._atlas.texture.filter[0] != context.NEAREST:
            self._atlas.texture.filter = (context.NEAREST, context.NEAREST)
        self._atlas.use_uv_texture(1)
        self._atlas.texture.use(0)
        context.enable(context.BLEND)
        context.blend_func = context.BLEND_DEFAULT
        self._geometry.render(program, vertices=4, instances=len(quads))
        self._newcomers.clear()

    def _program(self, lit: bool) -> Program:
        if lit not in self._programs:
            program = self._programs[lit] = load_program(self._window, "quad", "quad", LIT=int(lit))
            program["atlas"], program["slots"] = 0, 1
            if lit:
                program["light_map"], program["dark"] = 2, [part / 255 for part in INK[:3]]
        return self._programs[lit]


@lru_cache(maxsize=1)
def printer_of(window: Window) -> Printer:
    return Printer(window)
