"""Bots' turns. A bot thinks outside the game's lock, then submits like anyone else."""

from django.utils import timezone

from games import bot_levels, enqueue, stored
from games.engines.core.lines import Line, Reading
from games.engines.core.turn import parse_stored
from games.models import Channel, Game, Hand, Phase
from games.play import orders
from games.play.chance import trial_rng
from games.play.messages import Message
from games.queries.outcome import Outcome


def take_quick_turns(game_id: int) -> None:
    """Bots that search take longer, so their turns are left to `thinking`."""
    game = Game.objects.get(pk=game_id)
    if game.phase_number and not game.fault and (phase := stored.current_phase(game)).bots_due:
        due = [hand for hand in stored.hands(phase) if hand.awaited and hand.seat.bot]
        quick = [hand for hand in due if hand.seat.bot in bot_levels.QUICK]
        if quick != due:
            enqueue.thinker()
        for hand in quick:
            take_turn(game, phase, hand)


def take_turn(game: Game, phase: Phase, hand: Hand) -> None:
    if hand.awaited and hand.seat.bot:
        channel = Channel.COVER if hand.seat.covered_until else Channel.BOT
        submit_turn(hand, plan_turn(game, phase, hand, hand.seat.bot, channel))


def plan_turn(game: Game, phase: Phase, hand: Hand, bot: str, channel: Channel) -> Message:
    """The rest of the turn as a message, which is refused if the order changes meanwhile."""
    turn, revision = stored.turn(game, stored.state(game, phase), hand), stored.revision(hand)
    made = turn.play_out(turn.title.bot(bot), trial_rng(game, hand.seat, revision))
    # A roll depends only on the seed and the steps before it, so `submit` will roll the same.
    lines = [Line(step.line, parse_stored(turn.engine, step.line)) for step in made]
    return Message(
        reading=Reading(lines, transcript=[line.text for line in lines]),
        channel=channel,
        phase=phase.number,
        revision=revision,
        arrived_at=timezone.now(),
    )


def submit_turn(hand: Hand, message: Message) -> Outcome:
    outcome = orders.submit(hand.seat, message, message.arrived_at)
    if outcome.refused:
        raise RuntimeError(f"A bot's own step was refused: {outcome.refused[0]}")
    return outcome
