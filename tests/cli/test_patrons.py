import json

from tests.casino import TIE, wager


def test_similar_ids_are_found_gathered_and_parted_again(pitbook, casino):
    casino.hand(TIE, wager("tie", 5, "W100"), wager("tie", 5, "w 100"), wager("tie", 5, "P1"))

    def similar():
        return [
            each["patron"] for each in json.loads(pitbook("patrons", "find", "--similar", "--json").stdout)["items"]
        ]

    assert similar() == ["W100", "w 100"]
    pitbook("patrons", "alias", "W100", "w 100", "--reason", "One card")
    assert similar() == []
    assert pitbook("patrons", "find", "w1", "--property=lv").stdout.count("w 100") == 2
    assert "itself an alias of 'W100'" in pitbook("patrons", "alias", "w 100", "P1", "--reason=No", status=2).stderr
    pitbook("patrons", "unalias", "W100", "w 100", "--reason", "Twins")
    assert similar() == ["W100", "w 100"]
    assert all(reason in pitbook("patrons", "aliases").stdout for reason in ("One card", "Twins"))
