"""How near the end of the age is, in a sentence or two."""

from games.engines.core.phrases import count
from games.engines.steam_works.content import descriptions
from games.engines.steam_works.content.box import AGES
from games.engines.steam_works.rules.state import Works
from games.presenters.steam_works.position import Position


def _clocks_left(works: Works) -> str:
    thing = "coin" if len(works.players) == 2 else "clock"
    return f"{count(works.clocks[works.age - 1], thing)} left"


def age_in_brief(works: Works) -> str:
    if works.clocks[works.age - 1]:
        return f"{_clocks_left(works)} in this age."
    if works.age == AGES[-1]:
        return "This is the last round."
    return f"{descriptions.age_name(works.age + 1)} begins next round."


def clocks_in_full(position: Position) -> str:
    works = position.seen.works
    left, two_players = works.clocks[works.age - 1], position.two_players
    last = works.age == AGES[-1]
    then = "the game ends" if last else f"{descriptions.age_name(works.age + 1)} begins"
    if not left:
        return f"{_clocks_left(works)}, so {then} after this round."
    goes = "each visit to a rival" + " and each round" * two_players
    stack = count(len(position.seen.stacks[works.age - 1]), "tile")
    return (
        f"{_clocks_left(works)}, and one goes with {goes}. At none, {then} after that round; "
        f"sooner if the {descriptions.age_name(works.age)} stack ({stack}) runs short."
    )
