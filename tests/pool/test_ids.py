from pool.ids import entry_id, fact_id, unused_id


def test_a_fact_id_follows_from_its_entry_and_words():
    assert fact_id("inn", "Ran the  cafe\u0301") == fact_id("inn", "Ran the café")
    assert fact_id("inn", "Ran the café") != fact_id("mill", "Ran the café")


def test_entry_ids_are_readable_and_never_empty():
    assert entry_id("Émile & Søn, Ltd.") == "emile-s-n-ltd"
    assert entry_id("青山") != entry_id("白川")


def test_a_taken_id_is_numbered():
    assert unused_id("inn", {"inn", "inn-2"}) == "inn-3"
