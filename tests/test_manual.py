from docs import generate


def test_the_table_of_boosts_limits_and_edges_matches_the_pack():
    assert generate.PAGE.read_text(encoding="utf-8") == generate.page()
