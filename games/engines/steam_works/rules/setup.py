"""Laying out the board, and dealing or drafting the personas."""

from games.engines.core import dice
from games.engines.core.errors import Ambiguous, Illegal
from games.engines.core.options import Options
from games.engines.core.phrases import listed
from games.engines.steam_works.content.box import AGES, POWERS
from games.engines.steam_works.content.reader import Content
from games.engines.steam_works.rules.actor import Actor, give
from games.engines.steam_works.rules.state import Player, State, Works
from games.engines.steam_works.rules.steps import ChoosePersona


def setup(content: Content, options: Options, seats: int, seed: str) -> State:
    board = content.board
    start = dice.shuffled(seed, "start tiles", list(board.start_tiles))
    belts = [
        [start.pop() if belt.age == 1 and start else "" for _ in range(belt.length)]
        for belt in board.belts
    ]
    stacks = [dice.shuffled(seed, f"age {age}", stack(content, age)) for age in AGES]
    players = [Player(dict.fromkeys(POWERS, 0), []) for _ in range(seats)]
    works = Works(players, belts, [], [], [seats * each for each in board.clocks_a_player], [], [])
    personas = dice.shuffled(seed, "personas", sorted(content.personas))
    if options["personas"] == "draft":
        works.offered, works.turn = sorted(personas[: seats + 1]), seats - 1
        return State(works, stacks)
    sides = "ab" if options["personas"] == "mixed" else "a"
    for seat, player in enumerate(players):
        side = sides[dice.draw(seed, seat, "side", 0, len(sides))]
        become(content, player, personas[seat], side)
    works.round = 1
    return State(works, stacks)


def stack(content: Content, age: int) -> list[str]:
    tiles = sorted(content.tiles.items())
    return [key for key, tile in tiles if tile.age == age for _ in range(tile.copies)]


def become(content: Content, player: Player, persona: str, letter: str) -> None:
    side = content.sides[persona, letter]
    player.persona, player.side, player.money = persona, letter, side.money
    player.automaton = "ready" if side.butler else ""
    for goods in side.goods:
        give(player, goods)


def choose(actor: Actor, step: ChoosePersona) -> None:
    offered, personas = actor.works.offered, actor.content.personas
    if step.persona not in offered:
        names = listed((personas[persona].name for persona in offered), "or")
        raise Illegal(f"{personas[step.persona].name} is not on offer. Choose {names}.")
    if not step.side:
        raise Ambiguous(
            f"Say which side: 'persona {step.persona} a' or 'persona {step.persona} b'."
        )
    offered.remove(step.persona)
    become(actor.content, actor.me, step.persona, step.side)
    actor.turn_state.stage, actor.turn_state.fired = "placed", True
    actor.note("persona", step.persona, step.side)
