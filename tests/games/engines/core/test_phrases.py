from games.engines.core.phrases import count, in_words, listed, ordinal, phrase


def test_ordinals_past_the_teens():
    numbers = (1, 2, 3, 4, 11, 12, 13, 21, 22, 103, 111)
    assert " ".join(map(ordinal, numbers)) == "1st 2nd 3rd 4th 11th 12th 13th 21st 22nd 103rd 111th"


def test_counts_and_lists():
    assert (count(1, "cog"), count(0, "cog"), count(2, "die", "dice")) == (
        "1 cog",
        "0 cogs",
        "2 dice",
    )
    assert (listed(""), listed("a"), listed("abc", "or")) == ("", "a", "a, b or c")


def test_a_phrase_is_worded_with_its_counts_lists_and_inner_phrases():
    sentences = {"took": "{who} took {things}.", "cogs": "{number:cog}"}
    things = [phrase("cogs", number=1), phrase("cogs", number=2), "a {part}"]
    took = phrase("took", who="Ada", things=things)
    assert in_words(sentences, took) == "Ada took 1 cog, 2 cogs and a {part}."
    assert in_words(sentences, "Worded {already}.") == "Worded {already}."
