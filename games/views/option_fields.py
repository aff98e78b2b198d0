"""A title's presets and options as form fields. `games/options.html` lays them out."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms

from games.engines.core.contract import Title
from games.engines.core.errors import OptionError
from games.engines.core.options import Option, Options, Preset

OWN_MIX = "own"


class _Switch(forms.CheckboxInput):
    """A tick box whose values are an option's."""

    def __init__(self) -> None:
        super().__init__(check_test=lambda value: value == "on")

    def format_value(self, value: object) -> str:
        return "on"

    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> Any:
        return "on" if data.get(name) == "on" else "off"


class OptionsForm(forms.Form):
    """If a preset is chosen, the other fields are ignored. They are for the player's own mix."""

    def offer_options(self, title: Title, *, solo: bool = False) -> None:
        self.title, self._seats = title, 1 if solo else title.seats[0]
        self._offered = [o for o in title.options if len(o.values) > 1 and (o.solo or not solo)]
        self._presets = [
            (p, completed) for p in title.presets if (completed := self._completed(p.options))
        ]
        self.fields["preset"] = forms.ChoiceField(
            choices=[*((p.id, p.name) for p, _ in self._presets), (OWN_MIX, "Your own mix")],
            required=False,
        )
        self.fields |= {option.name: _field(option) for option in self._offered}
        self.start_options_from({})

    def start_options_from(self, options: Mapping[str, object]) -> None:
        completed = self._completed(options) or {}
        same = (preset.id for preset, its in self._presets if its == completed)
        self.initial = {**self.initial, **completed, "preset": next(same, OWN_MIX)}

    def presets(self) -> list[tuple[Preset, str]]:
        """Each with all of its options, for the page's JavaScript."""
        return [(preset, json.dumps(completed)) for preset, completed in self._presets]

    def needs(self) -> str:
        return json.dumps({option.name: option.needs for option in self._offered})

    def option_fields(self) -> list[forms.BoundField]:
        return [self[option.name] for option in self._offered]

    def options(self) -> dict[str, object]:
        data = self.cleaned_data
        if (preset := data.get("preset")) and preset != OWN_MIX:
            return {"preset": preset}
        return {option.name: data[option.name] for option in self._offered if data.get(option.name)}

    def _completed(self, options: Mapping[str, object]) -> Options | None:
        try:
            return self.title.check(options, self._seats)
        except OptionError:
            return None


def _field(option: Option) -> forms.Field:
    several = option.most is not None
    widget: forms.Widget = forms.CheckboxSelectMultiple() if several else forms.RadioSelect()
    return (forms.MultipleChoiceField if several else forms.ChoiceField)(
        label=option.label,
        choices=list(option.values.items()),
        required=False,
        help_text=option.help,
        widget=_Switch() if option.is_switch else widget,
    )
