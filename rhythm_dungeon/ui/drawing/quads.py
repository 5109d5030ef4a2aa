"""The quad renderer draws any number of pictures in one draw call.

It is used instead of arcade's sprite lists because nearly every picture moves in every frame, and
changing a kept sprite costs ten times as much as describing it afresh.
"""

import gc
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from struct import Struct
from weakref import finalize

from arcade import Texture, Window
from arcade.gl import BufferDescription, Texture2D

from rhythm_dungeon.ui.drawing.palette import INK

_SHADER_FOLDER = Path(__file__).with_name("shaders")

Box = tuple[float, float, float, float]
"""A box is a left, a top, a width and a height, in window pixels from the top left."""

QUAD = Struct("11f")
"""A quad packs a box, an atlas slot, degrees clockwise, its wash towards white, and a tint."""

_DARK = [part / 255 for part in INK[:3]]
_FIRST_ATLAS_SIZE, _FLOORS_ATLAS_SIZE = (1024, 512), (2048, 2048)


class Shader:
    """A shader is the program that is compiled from `shaders/NAME.vert` and `NAME.frag`."""

    def __init__(self, window: Window, name: str, **defines: int) -> None:
        self.program = window.ctx.program(
            vertex_shader=(_SHADER_FOLDER / f"{name}.vert").read_text("utf-8"),
            fragment_shader=(_SHADER_FOLDER / f"{name}.frag").read_text("utf-8"),
            defines={word: str(value) for word, value in defines.items()},
        )
        self._values: dict[str, object] = {}

    def set(self, **uniforms: object) -> None:
        """Sets the uniforms that have changed.

        Few do, and setting costs far more than comparing.
        """
        for name, value in uniforms.items():
            if self._values.get(name) != value:
                self.program[name] = self._values[name] = value


load_shader = cache(Shader)
"""This returns a shader, which is compiled only once for each window."""


@dataclass(frozen=True)
class LightMap:
    """A light map is a texture that lights whatever is drawn within its box."""

    texture: Texture2D
    box: Box


class QuadRenderer:
    """Draws packed quads on a window, and keeps their textures in its atlas."""

    def __init__(self, window: Window) -> None:
        self._window, self._context = window, window.ctx
        self._context.atlas_size = _FIRST_ATLAS_SIZE
        self._atlas = self._context.default_atlas
        self.slots: dict[int, int] = {}
        """This maps the `id` of each texture in the atlas to its slot."""
        self._new_textures: list[Texture] = []
        """New textures are held until drawn, as the atlas forgets a texture that nobody holds."""
        self._buffer = self._context.buffer(reserve=QUAD.size, usage="stream")
        names = ["box", "slot_degrees_wash", "colour"]
        layout = BufferDescription(self._buffer, "4f 3f 4f", names, instanced=True)
        self._geometry = self._context.geometry([layout], mode=self._context.TRIANGLE_STRIP)

    def make_room(self) -> None:
        """Grows the atlas to hold a whole floor, so that it need not grow during play."""
        if self._atlas.height < _FLOORS_ATLAS_SIZE[1]:
            self._atlas.resize(_FLOORS_ATLAS_SIZE)

    def free_unused_textures(self) -> None:
        """Frees the space of textures that nobody holds, or the atlas would grow instead."""
        gc.collect()
        self._atlas.rebuild()

    def slot(self, texture: Texture) -> int:
        """Returns a texture's slot in the atlas, adding the texture if it is new."""
        try:
            return self.slots[id(texture)]
        except KeyError:
            self._new_textures.append(texture)
            finalize(texture, self.slots.pop, id(texture)).atexit = False
            return self.slots.setdefault(id(texture), self._atlas.add(texture)[0])

    def draw_quads(self, quads: list[bytes], light: LightMap | None = None) -> None:
        if not quads:
            return
        context, shader = self._context, load_shader(self._window, "quad", LIT=int(bool(light)))
        self._buffer.orphan(len(quads) * QUAD.size)
        self._buffer.write(b"".join(quads))
        shader.set(atlas=0, slots=1, window_size=self._window.get_size())
        if light:
            shader.set(light_map=2, light_box=light.box, dark=_DARK)
            light.texture.use(2)
        if self._atlas.texture.filter[0] != context.NEAREST:  # It is new when the atlas grows.
            self._atlas.texture.filter = (context.NEAREST, context.NEAREST)
        self._atlas.use_uv_texture(1)
        self._atlas.texture.use(0)
        context.enable(context.BLEND)
        context.blend_func = context.BLEND_DEFAULT
        self._geometry.render(shader.program, vertices=4, instances=len(quads))
        self._new_textures.clear()


@lru_cache(maxsize=1)
def renderer_for(window: Window) -> QuadRenderer:
    return QuadRenderer(window)
