"""Finding and showing a value as Django does, by the shortest way for each kind of value."""

import re
from collections import defaultdict
from collections.abc import Callable
from html import escape
from inspect import signature
from typing import Any

from django.template.base import VariableDoesNotExist, render_value_in_context
from django.template.context import Context
from django.utils.safestring import SafeData, SafeString, mark_safe

Scope = dict[str, Any]


def absent() -> None:
    """Stands for a name that is not there. It is callable, so one test finds both odd cases."""


def silenced() -> None:
    """Stands for the rest of a path, after an error that asks to be passed over."""


# For each attribute, the dataclasses, structs and named tuples that always have it. Compiled code
# reads it straight from those, so an error in one's property is never silent.
HOLDERS: defaultdict[str, set[type]] = defaultdict(set)
_BY_NUMBER = (tuple.__getitem__, list.__getitem__, str.__getitem__)
_MARKUP = re.compile("[&<>\"']").search


def step(holder: Any, bit: str) -> Any:
    """One dot of a path. What it gives is still to be `settled`."""
    if callable(holder):
        holder = settled(holder)
    if holder is absent or holder is silenced:
        return holder
    try:
        return _inside(holder, bit)
    except Exception as error:
        return _silent(error)


def settled(found: Any, missing: object = absent) -> Any:
    if found is absent:
        return missing
    try:
        found = found if found is silenced else _called(found)
    except Exception as error:
        found = _silent(error)
    return "" if found is silenced and missing is not absent else found


def needed(found: Any, path: str) -> Any:
    """A filter's argument must be there."""
    if found is absent:
        raise VariableDoesNotExist("Failed lookup for %s", (path,))
    return "" if found is silenced else found


def _silent(error: Exception) -> Any:
    if getattr(error, "silent_variable_failure", False):
        return silenced
    raise error


def _inside(holder: Any, bit: str) -> Any:
    get_item = getattr(kind := type(holder), "__getitem__", None)
    if get_item is None or get_item in _BY_NUMBER:
        fields = getattr(kind, "__match_args__", None)
        if fields and not callable(holder) and (bit in fields or hasattr(kind, bit)):
            HOLDERS[bit].add(kind)
    else:
        try:
            return holder[bit]
        except (TypeError, AttributeError, KeyError, ValueError, IndexError):
            pass
    found = getattr(holder, bit, absent)
    return _not_found(holder, bit) if found is absent else found


def _not_found(holder: Any, bit: str) -> Any:
    if hasattr(holder.__class__, bit):
        # A property failed, and its error must not pass for a missing name.
        return getattr(holder, bit)
    if bit.isdecimal():
        try:
            return holder[int(bit)]
        except (IndexError, ValueError, KeyError, TypeError):
            pass
    return absent


def _called(found: Callable[[], Any]) -> Any:
    if getattr(found, "do_not_call_in_templates", False):
        return found
    if getattr(found, "alters_data", False):
        return ""
    try:
        return found()
    except TypeError:
        try:
            signature(found).bind()
        except (TypeError, ValueError):
            return ""
        raise


def safely(apply: Callable[..., Any], value: Any, *arguments: Any, **named: Any) -> Any:
    """For a filter that leaves safe text safe."""
    result = apply(value, *arguments, **named)
    return mark_safe(result) if isinstance(value, SafeData) else result


def shown(value: Any, context: Context) -> str:
    kind = type(value)
    if kind is str:
        return escape(value) if _MARKUP(value) and context.autoescape else value
    if kind is int or kind is SafeString:
        return str(value)
    return render_value_in_context(value, context)


def looped(values: Any) -> Any:
    if values is None:
        return ()
    return values if hasattr(values, "__len__") else list(values)


class Loop(dict[str, Any]):
    """A `forloop`. Most are never read, so only `counter0` is kept up to date."""

    def __missing__(self, name: str) -> int | bool:
        done, left = self["counter0"], self["size"] - self["counter0"]
        counts = {"counter": done + 1, "revcounter": left, "revcounter0": left - 1}
        found: int | bool = (counts | {"first": not done, "last": left == 1})[name]
        return found
