from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict

from accounts import codes, names


class AddressField(forms.EmailField):
    default_error_messages = {
        "required": "Enter an email address.",
        "invalid": "Enter a whole email address, such as ada@example.org.",
    }

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=254, **kwargs)

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


class AddressForm(forms.Form):
    email = AddressField(
        label="Email address", widget=forms.EmailInput(attrs={"autocomplete": "email"})
    )

    def clean_email(self) -> str:
        email: str = self.cleaned_data["email"]
        if email.endswith(".invalid") and not settings.RALLY_LOCAL_MAILBOX:
            raise forms.ValidationError("No mail can reach that address. Enter a real one.")
        return email


class CodeForm(forms.Form):
    code = forms.CharField(
        error_messages={"required": "Enter the code from the mail."},
        widget=forms.TextInput(
            attrs={
                "autocomplete": "one-time-code",
                "autocapitalize": "characters",
                "autofocus": True,
                "spellcheck": "false",
                "class": "code",
            }
        ),
    )

    def __init__(self, data: QueryDict | None, *, expected: str) -> None:
        super().__init__(data)
        self._expected = expected

    def clean_code(self) -> str:
        typed: str = self.cleaned_data["code"]
        if not codes.matches(typed, self._expected):
            raise forms.ValidationError("That is not the code. Check it against the newest mail.")
        return typed


class NameForm(forms.Form):
    name = forms.CharField(
        help_text="Other players see this.",
        validators=[names.validate],
        error_messages={"required": "Enter a name."},
        widget=forms.TextInput(attrs={"autocomplete": "nickname", "maxlength": names.MAX_LENGTH}),
    )


class DeletionForm(forms.Form):
    _ADVICE = "Nothing was deleted. To go ahead, type the word delete."

    word = forms.RegexField(
        r"(?i)^delete\.?$",
        strip=True,
        label="Type “delete” to confirm",
        error_messages={"required": _ADVICE, "invalid": _ADVICE},
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "off"}),
    )
