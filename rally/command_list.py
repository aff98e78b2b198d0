"""What `rally help` prints: the site's own commands, without the many that Django brings."""

from textwrap import fill

from django.core.management import get_commands, load_command_class

_OUR_APPS = ("operations", "games", "tournaments")


def commands() -> str:
    lines = ["Usage: rally COMMAND", ""]
    for name, app in sorted(get_commands().items()):
        if app in _OUR_APPS:
            words = load_command_class(app, name).help
            lines.append(
                fill(words, 80, initial_indent=f"  {name:<17}", subsequent_indent=" " * 19)
            )
    more = "`rally help COMMAND` gives its options. `rally help --commands` lists Django's too."
    return "\n".join([*lines, "", more])
