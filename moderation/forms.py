from typing import Any

from django import forms

from accounts import names

LONGEST_REASON = 500


class ReasonField(forms.CharField):
    default_error_messages = {
        "required": "Nothing was done. Give a reason, for the player and the log.",
        "max_length": "Shorten this to %(limit_value)d characters or fewer.",
    }

    def __init__(self, **kwargs: Any) -> None:
        widget = forms.Textarea(attrs={"rows": 3})
        super().__init__(max_length=LONGEST_REASON, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ReportForm(forms.Form):
    why = ReasonField(label="What is wrong? (optional)", required=False)


class ReasonForm(forms.Form):
    why = ReasonField(
        label="Reason", help_text="It is logged, and shown to whoever is told. Name no reporter."
    )


class OptionalReasonForm(forms.Form):
    why = ReasonField(label="Reason (optional)", required=False)


class RenameForm(ReasonForm):
    field_order = ["name"]

    name = forms.CharField(
        label="New name",
        validators=[names.validate],
        error_messages={"required": "Enter a name."},
        widget=forms.TextInput(attrs={"autocomplete": "off", "maxlength": names.MAX_LENGTH}),
    )


class EraseWordsForm(ReasonForm):
    field_order = ["name", "address", "about", "messages"]

    name = forms.BooleanField(label="Its name and web address", required=False)
    address = forms.BooleanField(
        label="Only its web address",
        help_text="It spells the name that the event began with. Old links will stop working.",
        required=False,
    )
    about = forms.BooleanField(label="Its description", required=False)
    messages = forms.BooleanField(label="Organisers' announcements and reasons", required=False)

    def clean(self) -> None:
        if not any(self.cleaned_data.get(part) for part in self.field_order):
            raise forms.ValidationError("Nothing was done. Tick what to erase.")


class BarForm(ReasonForm):
    field_order = ["hide_chat", "erase_messages", "take_down_events"]

    hide_chat = forms.BooleanField(label="Hide all their chat", required=False, initial=True)
    erase_messages = forms.BooleanField(
        label="Erase what they wrote to entrants",
        help_text="Their announcements and reasons, in every event. This cannot be undone.",
        required=False,
        initial=True,
    )
    take_down_events = forms.BooleanField(
        label="Take down the events that they alone organise", required=False, initial=True
    )
