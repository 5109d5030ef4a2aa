"""Bindings say which keys, or which buttons, work each control."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

from rhythm_dungeon.content.files import display_path
from rhythm_dungeon.engine.basics.registry import match
from rhythm_dungeon.errors import InputError, printable, suggestion
from rhythm_dungeon.storage.settings import PlayerSettings, settings_path
from rhythm_dungeon.ui.input.controls import (
    CONTROLLER,
    DIRECTIONS,
    ESSENTIAL_CONTROLS,
    KEYBOARD,
    TWO_HANDED_CONTROLS,
    Control,
    InputDevice,
)
from rhythm_dungeon.ui.input.item_choice import ItemChoice
from rhythm_dungeon.ui.input.key_layout import US_LAYOUT, KeyLayout

StoredBindings = Mapping[str, list[str]]
"""These are bindings as the settings file holds them, with any typos."""

DEVICES = (KEYBOARD, CONTROLLER)


@dataclass(frozen=True, eq=False)
class Bindings:
    """Bindings map each control to the names of one device's keys or buttons.

    No name works two controls. A change that cannot be made raises InputError.
    """

    device: InputDevice
    names: Mapping[Control, tuple[str, ...]]
    layout: KeyLayout = US_LAYOUT

    def label(self, name: str) -> str:
        """Returns what the player reads on the key or the button that has this name."""
        return self.layout.label(name) if self.device is KEYBOARD else name

    def labels(self, control: Control) -> list[str]:
        return [self.label(name) for name in self.names[control]]

    @cached_property
    def controls(self) -> Mapping[str, Control]:
        return {name: control for control, names in self.names.items() for name in names}

    def with_binding(self, control: Control, slot: int, name: str) -> "Bindings":
        """Returns a copy with `name` in a control's slot.

        Any control that had that name gets the replaced one in exchange.
        """
        mine, owner = self.names[control], self.controls.get(name)
        replaced = mine[slot : slot + 1]
        if owner is control and not replaced:
            return self
        self._refuse_pause_key(name, *replaced)
        names = dict(self.names)
        if owner is not None:
            place = names[owner].index(name)
            names[owner] = (*names[owner][:place], *replaced, *names[owner][place + 1 :])
            if not names[owner] and owner in ESSENTIAL_CONTROLS:
                raise InputError(
                    f'{self.label(name)} is the only {self.device.noun} for "{owner.label}". '
                    "Give that another first."
                )
        names[control] = (*names[control][:slot], name, *names[control][slot + 1 :])
        return replace(self, names=names)

    def without_binding(self, control: Control, slot: int) -> "Bindings":
        """Returns a copy with one slot emptied. An essential control keeps its last name."""
        mine = self.names[control]
        self._refuse_pause_key(*mine[slot : slot + 1])
        left = mine[:slot] + mine[slot + 1 :]
        if not left and control in ESSENTIAL_CONTROLS:
            raise InputError(f'"{control.label}" needs a {self.device.noun}.')
        return replace(self, names={**self.names, control: left})

    def to_stored(self, stored: StoredBindings) -> dict[str, list[str]]:
        """Returns these bindings for storing. Unchanged controls keep their entries as typed."""
        before = read_bindings(self.device, stored, lambda _: None).names
        changed = [control for control in Control if self.names[control] != before[control]]
        kept = {typed: names for typed, names in stored.items() if not match(typed, changed)}
        own = (each for each in changed if self.names[each] != self.device.defaults[each])
        result = kept | {control.value: list(self.names[control]) for control in own}
        # A default that a change has set free would otherwise come back to its control unasked.
        after = read_bindings(self.device, result, lambda _: None).names
        moved = (control for control in Control if self.names[control] != after[control])
        return result | {control.value: list(self.names[control]) for control in moved}

    def _refuse_pause_key(self, *names: str) -> None:
        if self.device.pause_name in names:
            raise InputError(f"{self.device.pause_name} always pauses, so that there is a way out.")


def read_bindings(
    device: InputDevice, stored: StoredBindings, report_error: Callable[[str], None]
) -> Bindings:
    """Reads the valid entries of `stored`, reports the rest, and fills the gaps with defaults."""
    owners = {device.pause_name: Control.PAUSE}
    chosen: set[Control] = set()
    for typed_control, typed_names in stored.items():
        place = f"{device.setting}.{typed_control}"
        if (known := match(typed_control, Control)) is None:
            report_error(f"{place} is no control; {suggestion(typed_control, Control)}")
            continue
        control = Control(known)
        if not typed_names and control not in ESSENTIAL_CONTROLS:
            chosen.add(control)
        for typed in typed_names:
            if (name := device.spelling(typed)) is None:
                words = (each.lower() for each in device.names if each[0].isalpha())
                nearest = suggestion(typed, words)
                report_error(f'{place}: the {device.noun} "{typed}" is unknown; {nearest}')
            elif owners.setdefault(name, control) is not control:
                report_error(f'{place}: "{typed}" is taken by {owners[name]}')
            else:
                chosen.add(control)
    for control in _add_defaults(device, owners, chosen):
        report_error(f"{device.setting}: no {device.noun} is left for {control}")
    names = {each: tuple(name for name in owners if owners[name] is each) for each in Control}
    return Bindings(device, names)


def _add_defaults(
    device: InputDevice, owners: dict[str, Control], chosen: set[Control]
) -> list[Control]:
    """Binds the controls that the player has not, and returns any essential one left unbound."""
    stated = set(owners)
    for control in (each for each in Control if each not in chosen):
        for name in device.defaults[control]:
            owners.setdefault(name, control)
    for control in ESSENTIAL_CONTROLS:
        if control not in owners.values() and (spare := _spare_name(device, owners, stated)):
            owners[spare] = control
    return [control for control in ESSENTIAL_CONTROLS if control not in owners.values()]


def _spare_name(device: InputDevice, owners: Mapping[str, Control], stated: set[str]) -> str | None:
    """Returns a free spare or, failing that, a default that its control can do without."""
    free = (name for name in device.spares if name not in owners)
    bound = list(owners.values())
    extra = (
        name
        for name in device.spares
        if name in owners
        and name not in stated
        and (owners[name] not in ESSENTIAL_CONTROLS or bound.count(owners[name]) > 1)
    )
    return next(chain(free, extra), None)


class InputState:
    """Holds the bindings in force, the device that the player used last, and the chosen item."""

    def __init__(self) -> None:
        self.device = KEYBOARD
        self.item_choice = ItemChoice()
        self.bindings = {device: Bindings(device, device.defaults) for device in DEVICES}
        self._settings = PlayerSettings()
        self._typos: list[str] = []
        self._layout = US_LAYOUT
        self._second_keys_first = _with_second_keys_first(self.bindings[KEYBOARD])
        self._prefers_second_keys = False

    @property
    def active(self) -> Bindings:
        """Prompts name the device that was used last and, for a player on WASD, the second keys."""
        if self.device is KEYBOARD and self._prefers_second_keys:
            return self._second_keys_first
        return self.bindings[self.device]

    def note_step(self, name: str | None) -> None:
        """Notes the key of a press in play, to learn which hand the player steps with."""
        keys = self.bindings[KEYBOARD]
        control = keys.controls.get(name or "")
        if self.device is KEYBOARD and control and control in DIRECTIONS:
            self._prefers_second_keys = keys.names[control][1:2] == (name,) and len(name or "") == 1

    def stored(self, settings: PlayerSettings, device: InputDevice) -> StoredBindings:
        """Returns the player's stored bindings for a device, with keys named by their place."""
        if device is KEYBOARD:
            return self._layout.stored_places(settings.keys, settings.keys_by_place)
        return settings.buttons

    def follow(
        self,
        settings: PlayerSettings,
        report_error: Callable[[str], None],
        layout: KeyLayout = US_LAYOUT,
    ) -> None:
        """Rereads the bindings when the settings or the layout change, and reports new typos."""
        if settings is self._settings and layout is self._layout:
            return
        typos: list[str] = []
        self._layout = layout
        for device in DEVICES:
            bindings = read_bindings(device, self.stored(settings, device), typos.append)
            self.bindings[device] = replace(bindings, layout=layout)
        self._second_keys_first = _with_second_keys_first(self.bindings[KEYBOARD])
        if new := [typo for typo in typos if typo not in self._typos]:
            report_error(printable(f"{display_path(settings_path())}: " + "\n".join(new)))
        self._settings, self._typos = settings, typos


def _with_second_keys_first(keys: Bindings) -> Bindings:
    swapped = {
        control: (*keys.names[control][1::-1], *keys.names[control][2:])
        for control in TWO_HANDED_CONTROLS
    }
    return replace(keys, names={**keys.names, **swapped})
