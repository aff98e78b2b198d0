"""Find the forms in which Enter could do harm. It presses a form's first submit button."""

from collections import defaultdict

from lxml import html

_NOT_FIELDS = ("hidden", "submit", "image", "button", "reset")


def unsafe_forms(page):
    """What is wrong with each, for a page's text. `templates/enter.html` has the remedies."""
    if "<form" not in page:
        return
    tree, fields, buttons = html.fromstring(page), defaultdict(list), defaultdict(list)
    by_id = {form.get("id"): form for form in tree.iter("form")}
    for control in tree.iter("input", "button"):
        named = control.get("form")
        form = next(control.iterancestors("form"), None) if named is None else by_id.get(named)
        kind = control.get("type", "submit" if control.tag == "button" else "text")
        if kind in ("submit", "image"):
            buttons[form].append(control)
        elif kind not in _NOT_FIELDS and "disabled" not in control.attrib:
            fields[form].append(control)
    for form in fields.keys() & buttons.keys() - {None}:
        if fault := _fault(fields[form], buttons[form]):
            field, label = fields[form][0], " ".join(buttons[form][0].text_content().split())
            yield f"Enter in {field.get('name') or field.get('id')} presses “{label}”, {fault}"


def _fault(fields, buttons):
    first = buttons[0]
    if "disabled" in first.attrib:
        return None
    if "grave" in first.classes:
        return "which is destructive"
    if any("readonly" in field.attrib for field in fields):
        return "though a field there is only for copying"
    if len(buttons) > 1 and "data-enter" not in first.attrib:
        return "only because it comes first"
    return None
