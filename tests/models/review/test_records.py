from models.review.records import Finished, Played, head_to_head, player_records, role_records, without_copies


def game(day, *seats):
    return Finished("league", f"2026-01-0{day}", f"2026-01-0{day}", [Played(*seat) for seat in seats])


GAMES = [
    game(1, ("ann  lee", "Medusa", None, "win"), ("Bo", "Alice", None, "loss"), ("Cy", "Sinbad", None, "loss")),
    game(2, ("ANNLEE", "Alice", None, "draw"), ("bo", "Medusa", None, "draw")),
    game(3, ("Ann Lee", "Medusa", "Blue", "loss"), ("Cy", "Alice", "Blue", "loss"), ("Bo", "Sinbad", "Red", "win")),
]


def table(records):
    return {record.name: dict(record.outcomes) for record in records}


def test_names_that_differ_in_case_or_spacing_are_one_player_by_the_latest_spelling():
    assert table(player_records(GAMES)) == {
        "Ann Lee": {"win": 1, "draw": 1, "loss": 1},
        "Bo": {"win": 1, "draw": 1, "loss": 1},
        "Cy": {"loss": 2},
    }


def test_a_role_has_a_record_in_anyones_hands_and_in_one_players():
    assert table(role_records(GAMES))["Medusa"] == {"win": 1, "draw": 1, "loss": 1}
    assert table(role_records(GAMES, "annlee")) == {"Medusa": {"win": 1, "loss": 1}, "Alice": {"draw": 1}}


def test_head_to_head_leaves_out_team_mates_and_games_that_both_lost():
    assert table(head_to_head(GAMES, "CY")) == {"ann  lee": {"loss": 1}, "Bo": {"neither": 1, "loss": 1}}


def test_an_imported_copy_counts_once():
    assert without_copies([*GAMES, GAMES[0]]) == GAMES
