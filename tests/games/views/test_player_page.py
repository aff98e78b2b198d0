from tests.support.rows import finished


def test_a_void_game_shows_no_place_and_is_not_taken_for_a_private_one(ada, bea, person):
    path = f"/players/{ada.player.pk}/"
    finished(ada.player, bea.player, void=True)
    page = bea.browser.get(path).text
    assert ("Void" in page, "medal first" in page, "not shown" in page) == (True, False, False)
    finished(ada.player, person("Cy").player, public=False)
    assert "One private game is not shown" in bea.browser.get(path).text


def test_a_players_page_is_reached_from_the_tables_menu_and_from_their_chat(ada, bea, game):
    def links(sheet):
        page = ada.browser.get(f"/g/{game}/?sheet={sheet}").text
        return page.count(f'href="/players/{bea.player.pk}/"')

    assert links("menu") >= 1
    before = links("chat")
    bea.order(game, "say Hello")
    assert links("chat") > before
