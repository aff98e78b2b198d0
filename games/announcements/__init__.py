"""What the site says in a game's chat or mails as a notice. It is stored as a kind, and worded
when shown.

People are stored by id, so a new name or a deleted account needs no stored text changed.
"""

from games.announcements.kinds import HOW_TO_ANSWER, HOW_TO_JOIN, TOURNAMENT_SENTENCES, Kind
from games.announcements.wording import Announcement, title_with_options

__all__ = [
    "HOW_TO_ANSWER",
    "HOW_TO_JOIN",
    "TOURNAMENT_SENTENCES",
    "Announcement",
    "Kind",
    "title_with_options",
]
