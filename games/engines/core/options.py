"""The choices made when a game is set up, described once for forms, the API and the shell."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from games.engines.core.errors import OptionError
from games.engines.core.phrases import listed

Options = dict[str, str | list[str]]

SWITCH = {"off": "Off", "on": "On"}
_MOST_ITEMS = 100  # in a list that is given as text; the rest is then refused as one value
_SWITCH_WORDS = {
    **dict.fromkeys(("no", "false", "0", "none"), "off"),
    **dict.fromkeys(("yes", "true", "1"), "on"),
}


class Need(NamedTuple):
    """Another option must have one of these values."""

    option: str
    values: tuple[str, ...]


class Kind(NamedTuple):
    """One of the ways to play that an option chooses between."""

    name: str
    note: str  # under its name on a form
    sentence: str  # tells a newcomer what they are invited to


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    values: Mapping[str, str]  # value: how it is shown. The default is the first that fits.
    most: int | None = None  # set when several values, or none, may be chosen
    copies: Mapping[str, int] = field(default_factory=dict)  # by value, where there are several
    help: str = ""
    needs: Mapping[str, Need] = field(default_factory=dict)  # by value
    solo: bool = True  # False if a solo game must leave it at its default
    default_unsaid: bool = False  # a game's description leaves the default out, as for a switch
    beside_presets: bool = False  # no preset sets it, so forms ask for it whichever is chosen
    # By value, for the one option that changes how a game is played. Forms show these side by side.
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    among_people: str = ""  # the kind that forms preselect when two or more people play

    @property
    def default(self) -> str:
        return next(iter(self.values))

    @property
    def is_switch(self) -> bool:
        return self.values == SWITCH

    def most_of(self, value: str) -> int:
        """How many times the value may be chosen."""
        return min(self.copies.get(value, 1), self.most or 1)

    def in_words(self, chosen: str | list[str]) -> str:
        return ", ".join(self.values.get(value, value) for value in _as_list(chosen))


@dataclass(frozen=True)
class Preset:
    """Options that go well together."""

    id: str
    name: str
    note: str
    options: Mapping[str, object]


def with_preset(presets: Sequence[Preset], given: Mapping[str, object]) -> dict[str, object]:
    """`preset`, an id or a name, stands for its options. Those given beside it prevail."""
    given = {_slug(name): value for name, value in given.items()}
    if not (wanted := given.pop("preset", None)):
        return given
    for preset in presets:
        if _slug(wanted) in (preset.id, _slug(preset.name)):
            return {**preset.options, **given}
    known = ", ".join(preset.id for preset in presets)
    advice = f"Choose from: {known}." if known else "This title has none, so leave it out."
    raise OptionError(f"There is no preset '{wanted}'. {advice}")


def described(known: Sequence[Option], chosen: Options) -> list[tuple[str, str]]:
    """Each choice as a label and a value. A switch is its label alone, and nothing when off."""
    return [
        (option.label, "" if option.is_switch else option.in_words(value))
        for option in known
        if len(option.values) > 1 and (value := chosen.get(option.name))
        if not ((option.is_switch or option.default_unsaid) and value == option.default)
    ]


def check_options(known: Sequence[Option], given: Mapping[str, object]) -> Options:
    """An option that is left out takes its first value that suits the others."""
    given = {_slug(name): value for name, value in given.items()}
    names = [option.name for option in known]
    for name in given:
        if name not in names:
            raise OptionError(f"There is no option '{name}'. Choose from: {', '.join(names)}.")
    nearest: list[str] = []
    for values in product(*(_candidates(option, given.get(option.name)) for option in known)):
        options = dict(zip(names, values, strict=True))
        if not (clashes := list(_clashes(known, options))):
            return options
        nearest = min(nearest or clashes, clashes, key=len)
    raise OptionError(nearest[0])


def _candidates(option: Option, given: object) -> Sequence[str | list[str]]:
    if option.most is None:
        return list(option.values) if given is None else [_value(option, given)]
    if isinstance(given, list | tuple):
        items = list(given)
    else:
        items = re.split("[,;]", str(given or ""), maxsplit=_MOST_ITEMS)
    values = [_value(option, item) for item in items if _slug(item)]
    if len(values) > option.most:
        raise OptionError(f"Choose at most {option.most} {option.name}, not {len(values)}.")
    for value in values:
        if (wanted := values.count(value)) > (copies := option.most_of(value)):
            name = option.values[value]
            raise OptionError(f"The box has only {copies} of {name}, not {wanted}. Choose fewer.")
    return [values]


def _clashes(known: Sequence[Option], options: Options) -> Iterator[str]:
    for option in known:
        for value in _as_list(options[option.name]):
            if (need := option.needs.get(value)) and options[need.option] not in need.values:
                other = next(other for other in known if other.name == need.option)
                what = option.label if option.is_switch else option.values[value]
                fits = listed((other.values[fit] for fit in need.values), "or")
                yield (
                    f"{what} cannot go with {other.in_words(options[other.name])}. "
                    f"Choose {fits} as the {other.label.lower()}, or leave it out."
                )


def _as_list(chosen: str | list[str]) -> list[str]:
    return [chosen] if isinstance(chosen, str) else chosen


def _value(option: Option, given: object) -> str:
    value = _slug(given)
    value = _SWITCH_WORDS.get(value, value) if option.is_switch else value
    if value not in option.values:
        known = ", ".join(option.values)
        raise OptionError(f"'{given}' is not known for {option.name}. Choose from: {known}.")
    return value


def _slug(text: object) -> str:
    return re.sub(r"[\s_-]+", "-", str(text).strip().lower())
