"""Editing the queue by tapping. Ada sits first, then Bea, then Cy; Ada's 1a pays and 2a draws."""

from datetime import timedelta

import pytest
from django.utils import timezone
from lxml import html

from games.models import Channel
from games.play import orders
from games.play.messages import Message
from games.play.queue_edits import MOVED_ON, TURN_CAME
from games.queries.table import read_orders
from tests.support import positions
from tests.support.people import seat_up, sit


class Page:
    """A game's page as it was last drawn, whose forms can be sent."""

    def __init__(self, person, game, htmx=True):
        self.person, self.game, self.htmx = person, game, htmx
        self.tree = html.fromstring(person.browser.get(f"/g/{game.name}/?sheet=queue").text)

    def tap(self, *values):
        for value in values:
            [button, *_] = self.tree.xpath("//button[@value=$v][not(@disabled)]", v=value)
            [form] = self.tree.xpath("//form[@id=$v]", v=button.get("form", "")) or button.xpath(
                "ancestor::form"
            )
            self.send(form.action, **dict(form.form_values()) | {button.get("name"): value})
        return self

    def send(self, address, **fields):
        headers = {"HX-Request": "true"} if self.htmx else {}
        fields |= {"sheet": "queue"}
        answer = self.person.browser.post(address, fields, headers=headers, follow=True)
        assert answer.status_code == 200
        self.tree = html.fromstring(answer.text)
        return self

    def edit(self, edit=None, **fields):
        """What no button of this page would send."""
        shown = dict(self.tree.get_element_by_id("queue-edits").form_values())
        fields |= {"edit": edit} if edit else {}
        return self.send(f"/g/{self.game.name}/queue/", **shown | fields)

    def text(self, id):
        return " ".join(self.tree.get_element_by_id(id).text_content().split())

    @property
    def queue(self):
        turns = self.person.sees(self.game)["queue"]
        return [["; ".join(option["lines"]) for option in turn["options"]] for turn in turns]


@pytest.fixture
def works(ada, bea, person, worker, monkeypatch):
    run = worker.run
    monkeypatch.setattr(worker, "run", lambda but="": run(but="mailroom."))
    return sit(ada, bea, person("Cy"))


@pytest.mark.parametrize("htmx", [True, False])
def test_a_turn_and_its_fallback_are_planned_on_the_table(ada, bea, works, htmx):
    page = Page(bea, works, htmx).tap("plan 0 0", "use p2", "take steam")
    assert (page.queue, "Take 1 steam source." in page.text("plan")) == ([], True)
    page.tap("save", "plan 0 1", "use 1a", "save", "plan 1 0", "save")
    assert page.queue == [["use p2; take steam", "use 1a"], ["pass"]]
    ada.order(works, "pass")
    assert bea.sees(works)["queue_news"][0].endswith('"use p2; take steam" was played.')


def test_the_offer_outlasts_a_rivals_move_and_the_dock_counts_it(ada, bea, person):
    game = sit(ada, bea, cy := person("Cy"))
    page = Page(cy, game)
    ada.order(game, "pass")
    assert "1 turn queued" in page.tap("add").text("table")


def test_a_device_is_planned_on_the_bench_and_built_as_it_was_laid(ada, bea, works):
    def deal(state, content):
        me = state.works.players[1]
        me.tiles, me.sources["steam"] = ["condenser"], 1

    positions.rewrite(works, deal)
    page = Page(bea, works).tap("plan 0 0", "use p3")
    sketch = {"sketch": "_0__steam.0.0._condenser.0.-1."}
    bench = html.fromstring(bea.browser.get(f"/g/{works}/", sketch).text)
    page.edit(text=bench.get_element_by_id("bench-confirm").get("value")).tap("save")
    ada.order(works, "pass")
    built = bea.sees(works)["observation"]["works"]["devices"][-1]
    assert built == [1, [["steam", 0, 1, ""], ["condenser", 0, 0, ""]]]


def test_a_later_turn_is_planned_without_an_invented_draw_or_an_unfinished_turn(bea, works):
    before = Page(bea, works).tree.xpath("//*[@id='hand']//@href")
    bea.order(works, "queue use 2a; draw 1")
    assert Page(bea, works).tap("plan 1 0").tree.xpath("//*[@id='hand']//@href") == before
    bea.order(works, "queue use p2")
    assert "leaves out an earlier turn" in Page(bea, works).tap("plan 1 0").text("plan")


def test_the_offer_goes_after_what_is_queued(bea, works):
    bea.order(works, "queue pass")
    page = Page(bea, works).tap("add")
    assert (len(page.queue), page.queue[0]) == (2, ["pass"])


@pytest.mark.parametrize(
    ("taps", "left"),
    [
        (["remove 0"], [["use 2a"]]),
        (["remove 0 0"], [["pass"], ["use 2a"]]),
        (["remove 0 1"], [["use 1a"], ["use 2a"]]),
        (["remove 1"], [["use 1a", "pass"]]),
        (["raise 1"], [["use 2a"], ["use 1a", "pass"]]),
        (["raise 0 1"], [["pass", "use 1a"], ["use 2a"]]),
        (["plan 0 1", "auto", "save"], [["use 1a", "auto"], ["use 2a"]]),
        (["plan 0 0", "use p2", "undo", "save"], [["pass", "pass"], ["use 2a"]]),
        (["plan 0 0", "use p2", "cancel"], [["use 1a", "pass"], ["use 2a"]]),
    ],
)
def test_an_edit_changes_one_part(bea, works, taps, left):
    bea.order(works, "queue use 1a else pass\nqueue use 2a")
    assert Page(bea, works).tap(*taps).queue == left


def test_a_turn_that_moves_up_takes_the_earlier_round(bea, works):
    bea.order(works, "queue pass\nqueue pass\nqueue use 1a")
    assert [turn["round"] for turn in bea.sees(works)["queue"]] == [1, 1, 2]
    Page(bea, works).tap("remove 0")
    assert [turn["round"] for turn in bea.sees(works)["queue"]] == [1, 1]


@pytest.mark.parametrize("edit", ["add", "remove 0", "raise 1", "plan 0 0"])
def test_a_page_from_before_a_turn_was_played_changes_nothing(ada, bea, works, edit):
    bea.order(works, "queue use 1a\nqueue pass")
    page = Page(bea, works)
    ada.order(works, "pass")
    assert page.tap(edit).queue == [["pass"]]
    assert page.text("feedback") == MOVED_ON
    assert "Monetiser" not in page.text("queue")


def test_an_offer_that_is_tapped_twice_is_queued_once_even_after_it_is_played(ada, bea, works):
    first, second, third = (Page(bea, works) for _ in range(3))
    first.tap("add")
    assert len(second.tap("add").queue) == 1
    ada.order(works, "pass")
    assert (third.tap("add").queue, third.text("feedback")) == ([], MOVED_ON)


def test_an_offer_is_not_queued_once_the_turn_that_it_was_for_has_come(ada, bea, works):
    page = Page(bea, works)
    ada.order(works, "pass")
    assert (page.tap("add").queue, page.text("feedback")) == ([], TURN_CAME)
    assert bea.sees(works)["waiting_on_me"]


def test_a_plan_outlasts_a_refusal_and_stays_with_its_turn(ada, bea, works):
    bea.order(works, "queue use 1a\nqueue pass")
    page = Page(bea, works).tap("plan 1 1", "use p2", "take steam")
    ada.order(works, "pass")
    assert page.tap("save").text("feedback") == MOVED_ON
    assert page.tap("save").queue == [["pass", "use p2; take steam"]]


def test_a_plan_is_cut_short_when_a_rival_takes_its_space(ada, bea, person):
    game = sit(ada, person("Cy"), bea)
    page = Page(bea, game).tap("plan 0 0", "use 1a")
    ada.order(game, "use 1a")
    assert "can no longer be played" in page.tap("save").text("feedback")
    assert "Your plan was cut short" in page.text("plan")
    assert page.tap("use p2", "take steam", "save").queue == [["use p2; take steam"]]


def test_a_plan_gives_way_to_the_players_own_move(ada, bea, works):
    Page(bea, works).tap("plan 0 0", "use p2")
    ada.order(works, "pass")
    assert Page(bea, works).tree.get_element_by_id("orders").action.endswith("/orders/")
    bea.order(works, "pass")
    assert not Page(bea, works).tree.xpath("//*[@id='plan']")


def test_a_plan_ends_at_a_draw_and_shows_no_tile(bea, works):
    page = Page(bea, works).tap("plan 0 0", "use 2a")
    held = page.text("hand"), page.tree.xpath("//*[@id='hand']//@href")
    page.tap("draw 1 with turbine")
    assert "Nobody knows what you will draw" in page.text("plan")
    assert (page.text("hand"), page.tree.xpath("//*[@id='hand']//@href")) == held
    assert page.tap("save").queue == [["use 2a; draw 1"]]


def test_a_turn_may_leave_the_rest_to_be_asked_or_decline_it(bea, works):
    page = Page(bea, works).tap("plan 0 0", "use p2", "save")
    assert "You would be asked for the rest" in page.text("queue")
    page.tap("plan 0 1", "use p2", "done", "save")
    assert "would gain you nothing" in page.text("feedback")
    assert page.tap("undo", "undo", "use 2a", "done", "save").queue == [["use p2", "use 2a; done"]]


def test_the_list_is_in_words_even_for_a_choice_that_cannot_be_played(bea, works):
    choices = "use p2; take steam else use p1; take chrome else use 2a; draw 1 else use p4; done"
    bea.order(works, f"queue {choices}")
    shown = Page(bea, works).text("queue")
    for words in (
        "Take 1 steam source.",
        "then take the Chrome",
        "There is no Chrome",
        "draw a tile",
    ):
        assert words in shown
    assert not any(order in shown for order in ("use p", "use 2a", "take chrome", "done"))


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        ("remove 1", ""),
        ("remove 0 4", ""),
        ("raise 9", ""),
        ("plan 2 0", ""),
        ("plan 0 4", ""),
        ("plan 1 1", ""),
        ("add", "pass"),
        ("add", "queue pass\nqueue pass"),
        ("add", "unqueue"),
        ("save", ""),
        (None, "pass"),
    ],
)
def test_an_edit_that_no_button_sends_is_refused(bea, works, edit, text):
    bea.order(works, "queue use 1a else use 2a else use p2 else pass")
    page = Page(bea, works)
    before = page.queue
    assert page.edit(edit, text=text).tree.xpath("//*[@id='feedback']/*[@role='alert']")
    assert page.queue == before


@pytest.mark.parametrize("text", ["use 9a", "hint", "say hello", "unqueue", "pass; pass", "us 1a"])
def test_only_a_legal_step_joins_a_plan(bea, works, text):
    page = Page(bea, works).tap("plan 0 0").edit(text=text)
    assert page.text("feedback")
    assert page.tree.xpath("//button[@value='undo']/@disabled")


def test_a_full_queue_takes_no_more(bea, works):
    bea.order(works, "queue pass\n" * 5)
    page = Page(bea, works)
    assert not page.tree.xpath("//button[@value='add' or @value='plan 5 0']")
    assert "holds up to 5 turns" in page.edit("add", text="queue pass").text("feedback")
    assert "holds up to 5 turns" in page.edit("plan 5 0").text("feedback")


def test_an_order_out_of_turn_is_added_to_the_queue_in_one_tap(bea, works):
    bea.order(works, "queue pass")
    page = Page(bea, works)
    page.send(f"/g/{works.name}/orders/", typed="use 1a", phase=1, revision=0)
    [form] = page.tree.xpath("//form[@id='queue-it']")
    assert page.send(form.action, edit="add", **dict(form.form_values())).queue == [
        ["pass"],
        ["use 1a"],
    ]


def test_a_mail_that_arrived_before_an_edit_does_not_replace_it(bea, works):
    held = Message(
        reading=read_orders(works, "queue use 1a"),
        channel=Channel.MAIL,
        phase=1,
        arrived_at=timezone.now() - timedelta(minutes=1),
    )
    page = Page(bea, works).tap("plan 0 0", "save")
    orders.submit(works.seats.get(player=bea.player), held, timezone.now())
    assert page.queue == [["pass"]]


def test_the_race_has_no_queue_to_edit(ada, bea):
    game, form = seat_up(ada, bea), {"edit": "plan 0 0", "version": 0, "phase": 1}
    assert "has no queued turns" in ada.browser.post(f"/g/{game}/queue/", form, follow=True).text


def test_a_turn_with_one_choice_has_one_set_of_tools(bea, works):
    bea.order(works, "queue use 1a else pass\nqueue pass")
    turns = Page(bea, works).tree.xpath("//*[@id='queue']/li")
    assert [len(turn.xpath(".//summary")) for turn in turns] == [3, 1]


def test_a_useless_space_can_be_planned_only_as_a_block(bea, works):
    def leave_nothing_to_use(state, content):
        state.works.players[1].tiles = []
        for stack in state.stacks:
            stack.clear()

    positions.rewrite(works, leave_nothing_to_use)
    page = Page(bea, works).tap("plan 0 0")
    assert "give you nothing" in page.text("space-p3")
    assert not page.tree.xpath("//*[@id='space-p3']//button[@form='orders']")
    assert page.tap("use 2a; done", "save").queue == [["use 2a; done"]]
