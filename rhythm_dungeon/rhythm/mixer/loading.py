"""Decodes all that a mixer plays."""

from concurrent.futures import ThreadPoolExecutor

from rhythm_dungeon.errors import InputError
from rhythm_dungeon.rhythm.decoding import decode
from rhythm_dungeon.rhythm.layer_files import check_fit
from rhythm_dungeon.rhythm.mixer.loop import Loop
from rhythm_dungeon.rhythm.mixer.messages import Load
from rhythm_dungeon.rhythm.mixer.mixer import Mixer
from rhythm_dungeon.rhythm.mixer.music import Music
from rhythm_dungeon.rhythm.mixer.resampling import resample
from rhythm_dungeon.rhythm.progress import OnProgress

_SPARE_THREADS = 2


def load_mixer(load: Load, on_progress: OnProgress) -> tuple[Mixer, str | None]:
    """With what is wrong with the song's layer. Any other bad file is an InputError."""
    song, layer, layer_fault = load.song, None, None
    # The decoders let go of the GIL, so the other files add little to the wait for the song.
    with ThreadPoolExecutor(_SPARE_THREADS) as pool:
        layer_job = pool.submit(decode, song.layer) if song.layer else None
        sound_jobs = {name: pool.submit(decode, path) for name, path in load.sounds.items()}
        audio = decode(song.path, on_progress)
        sounds = {name: resample(job.result(), audio.rate) for name, job in sound_jobs.items()}
    if song.layer and layer_job:
        try:
            check_fit(song.layer, layer_job.result(), audio)
            layer = Loop(layer_job.result(), song.grid, song.gain)
        except InputError as error:
            layer_fault = error.problems[0]
    return Mixer(Music(Loop(audio, song.grid, song.gain), layer), sounds), layer_fault
