"""A title's presets and options as form fields.

`games/options.html` lays out the presets and the mix, and `games/kinds.html` the rest.
"""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Option, Options, Preset
from games.engines.core.phrases import ordinal

OWN_MIX = "own"


class _Switch(forms.CheckboxInput):
    """A tick box whose values are an option's."""

    def __init__(self) -> None:
        super().__init__(check_test=lambda value: value == "on")

    def format_value(self, value: object) -> str:
        return "on"

    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> Any:
        return "on" if data.get(name) == "on" else "off"


class _TickBoxes(forms.CheckboxSelectMultiple):
    """A value may have several boxes, of which as many are ticked as it was chosen."""

    def optgroups(self, name: str, value: list[str], attrs: Any = None) -> list[Any]:
        groups, left = super().optgroups(name, value, attrs), Counter(value)
        for _, [box], _ in groups:
            box["selected"] = box["attrs"]["checked"] = left[box["value"]] > 0
            left[box["value"]] -= 1
        return groups


class OptionsForm(forms.Form):
    """A chosen preset stands for the fields of the player's own mix, which are then ignored."""

    _kind_suggested = False

    def offer_options(self, title: Title, *, solo: bool = False) -> None:
        self.title, self._seats = title, 1 if solo else title.seats[0]
        offered = [o for o in title.options if len(o.values) > 1 and (o.solo or not solo)]
        self._mix = [option for option in offered if not option.beside_presets]
        self._beside = [option for option in offered if option.beside_presets]
        self.kind_option = title.kind_option if title.kind_option in offered else None
        self._presets = [(p, mix) for p in title.presets if (mix := self._whole_mix(p.options))]
        self.fields["preset"] = forms.ChoiceField(
            choices=[*((p.id, p.name) for p, _ in self._presets), (OWN_MIX, "Your own mix")],
            required=False,
        )
        self.fields |= {option.name: _field(option) for option in offered}
        self.start_options_from({option.name: option.default for option in self._beside})

    def suggest_kind(self) -> None:
        """Preselect the kind of game that suits several people, until one is chosen."""
        if self.kind_option and self.kind_option.among_people:
            self.initial = {**self.initial, self.kind_option.name: self.kind_option.among_people}
            self._kind_suggested = True

    def kind_is_suggested(self) -> bool:
        """If so, the page's JavaScript may change it as the players change."""
        return "kind_suggested" in self.data if self.is_bound else self._kind_suggested

    def options_in(self, link: QueryDict) -> dict[str, object]:
        names = ["preset", *(option.name for option in self.title.options)]
        return {name: link[name] for name in names if name in link}

    def start_options_from(self, options: Mapping[str, object]) -> None:
        mix = self._whole_mix(options)
        same = (preset.id for preset, its in self._presets if its == mix)
        self.initial = {**self.initial, **mix, "preset": next(same, OWN_MIX)}
        for option in self._beside:
            given = options.get(option.name)
            if given and (checked := self._checked({option.name: given})):
                self.initial[option.name] = checked[option.name]
                self._kind_suggested &= option is not self.kind_option

    def presets(self) -> list[tuple[Preset, str]]:
        """Each with all of its options, for the page's JavaScript."""
        return [(preset, json.dumps(mix)) for preset, mix in self._presets]

    def needs(self) -> str:
        return json.dumps({option.name: option.needs for option in self._mix})

    def mix_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self._mix]

    def fields_beside_kind(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self._beside if option is not self.kind_option]

    def options(self, data: Mapping[str, Any] | None = None) -> dict[str, object]:
        data = self.cleaned_data if data is None else data
        has_preset = data.get("preset") and data["preset"] != OWN_MIX
        names = ["preset"] if has_preset else [option.name for option in self._mix]
        names += [option.name for option in self._beside]
        return {name: data[name] for name in names if data.get(name)}

    def each_kind(self, options: Options) -> dict[str, Options]:
        """These options, as they would be in each kind of game."""
        option = self.kind_option
        return {value: options | {option.name: value} for value in option.kinds} if option else {}

    def _whole_mix(self, options: Mapping[str, object]) -> Options:
        """Empty if the options do not fit together."""
        beside = {option.name for option in self.title.options if option.beside_presets}
        checked = self._checked({name: options[name] for name in options.keys() - beside})
        return {name: value for name, value in checked.items() if name not in beside}

    def _checked(self, options: Mapping[str, object]) -> Options:
        try:
            return self.title.check(options, self._seats)
        except OptionError:
            return {}


def _field(option: Option) -> forms.Field:
    several = option.most is not None
    widget: forms.Widget = _TickBoxes() if several else forms.RadioSelect()
    return (forms.MultipleChoiceField if several else forms.ChoiceField)(
        label="Kind of game" if option.kinds else option.label,
        choices=[
            (value, f"{ordinal(number)} {label}" if number > 1 else label)
            for value, label in option.values.items()
            for number in range(1, option.most_of(value) + 1)
        ],
        required=False,
        help_text=option.help,
        widget=_Switch() if option.is_switch and not option.kinds else widget,
    )
