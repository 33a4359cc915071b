from tests.casino import BANKER_WINS, PLAYER_WINS, TIE, part, wager


def test_a_display_reads_the_limits_and_the_roads_and_no_patron_stake_or_win(casino):
    casino.add_table("BAC-2", min_bet="25", max_bet="9000", commission={"method": "tab"})
    assert part(casino.get("/v1/tables/BAC-2/board", "display")["scores"][0], "player", "banker", "tie") == (0, 0, 0)
    for cards in (BANKER_WINS, BANKER_WINS, TIE, PLAYER_WINS):
        last = casino.hand(cards, wager("banker", "7654", "Hidden"), table="BAC-2")
    casino.void(last)

    board = casino.get("/v1/tables/BAC-2/board", "display")
    (score,) = board["scores"]
    assert part(board["rules"], "min_bet", "max_bet") == ("25.00", "9000.00")
    assert part(score, "player", "banker", "tie") == (0, 2, 1)
    assert [part(ring, "outcome", "ties") for ring in score["roads"]["big_road"]] == [("banker", 0), ("banker", 1)]
    assert "Hidden" not in str(board)
    assert "7654" not in str(board)


def test_banque_has_a_score_for_each_tableau(casino):
    casino.add_table("BANQUE-1", "baccarat_banque")
    scores = casino.get("/v1/tables/BANQUE-1/board", "display")["scores"]
    assert [score["tableau"] for score in scores] == ["right", "left"]
