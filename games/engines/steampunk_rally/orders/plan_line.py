"""Read the line that takes a plan, and tell it from prose that mentions plans."""

import re

from games.engines.core.contract import Plan
from games.engines.core.errors import Unreadable
from games.engines.core.lines import is_one_typo_from, without_intent

_NUMBERS = {
    **{"safe": 1, "fast": 2, "build up": 3},
    **{"one": 1, "two": 2, "three": 3, "build": 3, "buildup": 3},
}
_WHICH = rf"(?:\d{{1,2}}|{'|'.join(_NUMBERS)})"
_TAKE = "(?:(?:take|use|choose|pick|play|do|go with) )?(?:the )?"
_PLAN = re.compile(
    rf"{_TAKE}(?:plan[:,]? ?(?:number )?({_WHICH})(?:[:,]? ({_WHICH}))?|({_WHICH}) plan)"
)
_HOW = "Write 'plan 1' (safe), 'plan 2' (fast) or 'plan 3' (build up)."


def read_plan(line: str) -> Plan | None:
    if found := _PLAN.fullmatch(line):
        numbers = {_NUMBERS.get(word) or int(word) for word in found.groups() if word}
        if len(numbers) > 1:
            raise Unreadable(f"That names two plans. {_HOW}")
        return Plan(numbers.pop())
    word, _, rest = line.partition(" ")
    if line == "plan" or re.match(r"plan (?:[abc]$|\d\b)", line):
        raise Unreadable(f"{_HOW} To change a plan, send its lines.")
    # "play 2" is an order of its own, and "Alan 2" is a name, not a typing slip.
    slipped = is_one_typo_from(word, "plan") and word.startswith("p") and word != "play"
    if (slipped and re.fullmatch(_WHICH, rest)) or _PLAN.fullmatch(without_intent(line)):
        raise Unreadable(f"If that is an order, write it alone. {_HOW}")
    return None
