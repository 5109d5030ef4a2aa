"""What pip cannot install: how to tell that each part is there, and which packages hold it.

The apt names are ones that releases of Debian and Ubuntu share. Libraries that were renamed or
dropped (libasound2t64, libgl1-mesa-glx) are left for apt to choose as dependencies.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bootstrap import probes
from bootstrap.interpreter import RUNNING

_LINUX = ("linux",)
_UNIX = ("linux", "darwin")
_EVERYWHERE = ("linux", "darwin", "win32")


@dataclass(frozen=True)
class Part:
    name: str
    is_present: Callable[[], bool]
    packages: dict[str, str]
    """By installer, with spaces between them."""
    platforms: tuple[str, ...] = _LINUX


VENV = Part(
    "Python's venv and ensurepip modules",
    lambda: probes.has_modules("venv", "ensurepip"),
    {"apt": f"python{RUNNING}-venv"},
    _EVERYWHERE,
)

FOR_THE_WINDOW = (
    Part(
        "OpenGL",
        lambda: probes.has_libraries("libGL.so.1"),
        {
            "apt": "libgl1 libglx-mesa0 libgl1-mesa-dri",
            "dnf": "mesa-libGL mesa-dri-drivers",
            "pacman": "libglvnd mesa",
        },
    ),
    Part(
        "the X11 libraries",
        lambda: probes.has_libraries("libX11.so.6", "libXext.so.6", "libXrender.so.1"),
        {
            "apt": "libx11-6 libxext6 libxrender1",
            "dnf": "libX11 libXext libXrender",
            "pacman": "libx11 libxext libxrender",
        },
    ),
    Part(
        "the font libraries",
        lambda: probes.has_libraries("libfontconfig.so.1", "libfreetype.so.6"),
        {
            "apt": "libfontconfig1 libfreetype6",
            "dnf": "fontconfig freetype",
            "pacman": "fontconfig freetype2",
        },
    ),
)

FOR_PYAUDIO = (
    Part(
        "a C compiler",
        probes.has_compiler,
        {"apt": "gcc libc6-dev", "dnf": "gcc", "pacman": "gcc", "xcode-select": "--install"},
        _UNIX,
    ),
    Part(
        "Python's headers",
        probes.has_python_headers,
        {"apt": f"python{RUNNING}-dev", "dnf": f"python{RUNNING}-devel"},
    ),
    Part(
        "the PortAudio headers",
        lambda: probes.has_header("portaudio.h"),
        {
            "apt": "portaudio19-dev",
            "dnf": "portaudio-devel",
            "pacman": "portaudio",
            "brew": "portaudio",
        },
        _UNIX,
    ),
)

FOR_THE_TESTS = (
    Part(
        "EGL",
        lambda: probes.has_libraries("libEGL.so.1"),
        {"apt": "libegl1 libegl-mesa0", "dnf": "mesa-libEGL", "pacman": "libglvnd"},
    ),
    Part(
        "Xvfb",
        lambda: probes.has_programs("Xvfb"),
        {"apt": "xvfb", "dnf": "xorg-x11-server-Xvfb", "pacman": "xorg-server-xvfb"},
    ),
    Part(
        "xdotool",
        lambda: probes.has_programs("xdotool"),
        {"apt": "xdotool", "dnf": "xdotool", "pacman": "xdotool"},
    ),
    Part(
        "PulseAudio",
        lambda: probes.has_programs("pulseaudio", "parec"),
        {
            "apt": "pulseaudio pulseaudio-utils",
            "dnf": "pulseaudio pulseaudio-utils",
            "pacman": "pulseaudio libpulse",
        },
    ),
    Part(
        "ALSA's PulseAudio plugin",
        lambda: probes.has_libraries("alsa-lib/libasound_module_pcm_pulse.so"),
        {"apt": "libasound2-plugins", "dnf": "alsa-plugins-pulseaudio", "pacman": "alsa-plugins"},
    ),
    Part(
        "Tiled",
        lambda: probes.has_programs("tiled"),
        {
            "apt": "tiled",
            "dnf": "tiled",
            "pacman": "tiled",
            "brew": "tiled",
            "winget": "Tiled.Tiled",
        },
        _EVERYWHERE,
    ),
    Part(
        "git",
        lambda: probes.has_programs("git"),
        {"apt": "git", "dnf": "git", "pacman": "git", "brew": "git", "winget": "Git.Git"},
        _EVERYWHERE,
    ),
)
