"""Finding and showing a value as Django does, by the shortest way for each kind of value."""

from collections.abc import Callable, Sequence
from html import escape
from inspect import signature
from typing import Any

from django.template.base import VariableDoesNotExist, render_value_in_context
from django.template.context import Context
from django.utils.safestring import SafeData, SafeString, mark_safe

Scope = dict[str, Any]

MISSING = object()
_NO_ITEMS: set[type] = set()
_BY_NUMBER = (tuple.__getitem__, list.__getitem__, str.__getitem__)


def find(scope: Scope, name: str, path: Sequence[str], missing: object) -> Any:
    found = scope.get(name, MISSING)
    try:
        if callable(found):
            found = _called(found)
        for bit in path:
            if type(found) in _NO_ITEMS:
                holder, found = found, getattr(found, bit, MISSING)
                if found is MISSING:
                    found = _absent(holder, bit)
            else:
                found = _inside(found, bit)
            if callable(found):
                found = _called(found)
    except Exception as error:
        if getattr(error, "silent_variable_failure", False):
            return ""
        raise
    return missing if found is MISSING else found


def _inside(holder: Any, bit: str) -> Any:
    if (get_item := getattr(type(holder), "__getitem__", None)) is None:
        _NO_ITEMS.add(type(holder))
    elif get_item not in _BY_NUMBER:
        try:
            return holder[bit]
        except (TypeError, AttributeError, KeyError, ValueError, IndexError):
            pass
    found = getattr(holder, bit, MISSING)
    return _absent(holder, bit) if found is MISSING else found


def _absent(holder: Any, bit: str) -> Any:
    if hasattr(holder.__class__, bit):
        # A property failed, and its error must not pass for a missing name.
        return getattr(holder, bit)
    if bit.isdecimal():
        try:
            return holder[int(bit)]
        except (IndexError, ValueError, KeyError, TypeError):
            pass
    return MISSING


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


def argument(scope: Scope, name: str, path: Sequence[str]) -> Any:
    """A filter's argument must be there."""
    if (found := find(scope, name, path, MISSING)) is MISSING:
        raise VariableDoesNotExist("Failed lookup for %s", (".".join([name, *path]),))
    return found


def safely(apply: Callable[..., Any], value: Any, *arguments: Any, **named: Any) -> Any:
    """For a filter that leaves safe text safe."""
    result = apply(value, *arguments, **named)
    return mark_safe(result) if isinstance(value, SafeData) else result


def shown(value: Any, context: Context) -> str:
    kind = type(value)
    if kind is str:
        return escape(value) if context.autoescape else value
    if kind is int or kind is SafeString:
        return str(value)
    return render_value_in_context(value, context)


def looped(values: Any) -> Any:
    if values is None:
        return ()
    return values if hasattr(values, "__len__") else list(values)
