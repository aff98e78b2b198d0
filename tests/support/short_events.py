"""A tournament whose tables are given their results, so that no game has to be played."""

from tests.support.people import Person
from tests.support.tournaments import TournamentDriver
from tournaments.models import Table


def text_of(mail):
    return " ".join(mail.get_body("plain").get_content().split())


class ShortEvent(TournamentDriver):
    """Each of its `people` has a browser and a mailbox."""

    def __init__(self, organiser, entrants, **settings):
        super().__init__(organiser, entrants, **{"has_final": False, **settings})
        self.people = [Person(player.name, self.worker) for player in self.players]

    def seated(self, table):
        by_player = {one.player.pk: one for one in self.people}
        return [by_player[a.entrant.player_id] for a in table.assignments.all()]

    def finish(self, table, *places, scores=None):
        """`places` and `scores` are by seat."""
        for seat, place in enumerate(places):
            score = scores[seat] if scores else 0
            table.assignments.filter(seat=seat).update(place=place, score=score)
        Table.objects.filter(pk=table.pk).update(settled=True)
        self.sweep()

    def correct(self, table, *places):
        fields = {f"place-{seat}": place for seat, place in enumerate(places)}
        self.post(f"tables/{table.pk}/", action="correct", why="A slip", **fields)
