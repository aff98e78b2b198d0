"""The answer to a message of orders, the same for the page, a receipt and the API."""

from enum import StrEnum

import msgspec

from games.engines.core.phrases import count


class Verdict(StrEnum):
    """What became of a message. `EXPLANATIONS` says what each of the others means."""

    READ = "read"  # its lines were followed, as far as they were legal
    EMPTY = "empty"
    UNREADABLE = "unreadable"
    LATE = "late"
    STALE = "stale"
    REPEAT = "repeat"
    OLDER = "older"
    NOT_DUE = "not-due"
    KEY_REUSED = "key-reused"
    UNSEEN = "unseen"
    SEALED = "sealed"
    AWAY = "away"
    RESIGNED = "resigned"
    CALLED_OFF = "called-off"


EXPLANATIONS = {
    Verdict.EMPTY: "No order was found, so nothing changed. Write one order a line, or 'help'.",
    Verdict.UNREADABLE: "A line could not be read, so nothing was applied. Mend it and send again.",
    Verdict.LATE: "Not saved: that turn was already over.",
    Verdict.STALE: "Not saved: your turn has changed since you saw it. This is how it stands now.",
    Verdict.REPEAT: "You have sent these orders before, and they counted once.",
    Verdict.OLDER: "Not saved: you wrote this before your latest orders, and those stand.",
    Verdict.NOT_DUE: "Not saved: this game is not waiting for orders from you.",
    Verdict.KEY_REUSED: "That Idempotency-Key came with other orders. Use a new key for these.",
    Verdict.UNSEEN: "Not saved: the mail you answered did not show this turn. Answer this one.",
    Verdict.SEALED: "Not saved: it is too near your deadline to take the turn back, so it stands.",
    Verdict.AWAY: "Not saved: a bot is playing your seat. Take it back first ('back', by mail).",
    Verdict.RESIGNED: "Not saved: you have resigned from this game.",
    Verdict.CALLED_OFF: "Not saved: this game was called off.",
}


class AppliedLine(msgspec.Struct, frozen=True):
    line: str
    told: list[str]  # sentences on what it did
    replaced: str = ""  # the earlier line whose place it took


class ReadAs(msgspec.Struct, frozen=True):
    written: str
    orders: str


class Refused(msgspec.Struct, frozen=True):
    line: str
    reason: str  # "unreadable", "illegal" or "ambiguous"
    message: str
    suggestions: list[str] = []

    @property
    def heading(self) -> str:
        return "Could not read" if self.reason == "unreadable" else "Refused"


class Proposal(msgspec.Struct, frozen=True):
    """A request that was guessed from prose. It is carried out only if the player sends it."""

    line: str
    effect: str


class QueueChange(msgspec.Struct, frozen=True):
    turns: int
    replaced: int  # turns that were queued before, and are not now
    after_this: bool = False  # the turn now awaited is still the player's to play
    warned: bool = False  # a queued line could not be played as things stood

    @property
    def text(self) -> str:
        if not self.turns:
            return "Your queue is cleared." if self.replaced else "You had nothing queued."
        earlier = ", in place of what you had queued" if self.replaced else ""
        later = " That is for later: this turn is still yours to play." if self.after_this else ""
        return f"You queued {count(self.turns, 'turn')}{earlier}.{later}"


class Outcome(msgspec.Struct):
    """Stored in the outbox, sessions and deliveries, so its fields cannot be renamed."""

    verdict: Verdict = Verdict.READ
    applied: list[AppliedLine] = []
    refused: list[Refused] = []
    skipped: list[str] = []
    tried: list[AppliedLine] = []
    notes: list[str] = []
    submitted: bool = False
    closed: bool = False  # it was the last order that the phase waited for
    phase: int = 0
    revision: int = 0
    wants_status: bool = False
    wants_help: bool = False
    hint: int = 0  # the id of the hint that it asked for, unless that was refused
    by_stand_in: bool = False  # the deadline passed, and the steady bot made these steps
    resigning: bool = False  # the player has asked to, and must confirm it
    calling_off: bool = False  # the same, for the host's `call off`
    request: str = ""  # the id of a request for agreement that its notes quote
    queue: QueueChange | None = None
    chat_wait: int = 0  # seconds until its player may chat again, if a line was over the limit
    shown: list[int] = []  # the seats whose machine or devices were asked for
    offered: list[str] = []  # guesses at the whole reply, a line each, for the player to pick from
    without: str = ""  # the reply without the line that was not understood
    read_as: list[ReadAs] = []
    to_say: str = ""  # words of the reply that could be posted as chat
    to_queue: str = ""  # orders that came out of turn, as the line that would queue them
    proposals: list[Proposal] = []
    new_game: bool = False  # the reply made this game, or joined it as a rematch

    def propose(self, proposals: list[Proposal]) -> None:
        """A word or a number accepts one, unless it could also answer a question about the turn."""
        self.proposals = proposals
        about_turn = self.applied or self.refused or self.tried or self.wants_status or self.hint
        if proposals and not (about_turn or self.queue):
            self.offered = [proposal.line for proposal in proposals]

    @property
    def only_proposes(self) -> bool:
        return bool(self.offered) and self.offered == [each.line for each in self.proposals]

    @property
    def explanation(self) -> str:
        if self.verdict in (Verdict.UNREADABLE, Verdict.EMPTY) and self.offered:
            return "Nothing was applied yet."
        return EXPLANATIONS.get(self.verdict, "")

    @property
    def question(self) -> str:
        if len(self.offered) > 1:
            return "Which did you mean? Reply with its number."
        return 'Did you mean this? Reply "yes".'

    @property
    def clean(self) -> bool:
        return self.verdict is Verdict.READ and not self.refused

    @property
    def is_routine(self) -> bool:
        """A clean, complete turn, whose receipt a player may turn off."""
        more = self.notes or self.tried or self.wants_status or self.wants_help or self.hint
        warned = self.queue and self.queue.warned
        surprise = self.shown or self.read_as or self.proposals or warned
        return self.clean and self.submitted and bool(self.applied) and not (more or surprise)


class Report(msgspec.Struct):
    """The answer to a mail as a whole."""

    outcomes: dict[str, Outcome] = {}  # by the game's name
    notes: list[str] = []
    offered: list[str] = []  # lines that named no game, written out for each game
    wants_games: bool = False
    wants_help: bool = False
    proposals: list[Proposal] = []

    @property
    def short_answers(self) -> list[str]:
        """The lines that a word or a number can pick. Proposals, only if nothing else is asked."""
        if self.offered or self.outcomes or self.wants_games:
            return self.offered
        return [proposal.line for proposal in self.proposals]
