"""A clean log saved again in the ways that people and their programs save it."""

import csv
import io
import json
from datetime import datetime

import xlsxwriter

SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))
SUITS = dict(zip("SHDC", ("Spades", "Hearts", "Diamonds", "Clubs"), strict=True))
RANKS = "A23456789TJQK"


def separated(rows, separator=",", end="\n", **dialect):
    file = io.StringIO()
    writer = csv.DictWriter(file, list(rows[0]), delimiter=separator, lineterminator=end, **dialect)
    writer.writeheader()
    writer.writerows(rows)
    return file.getvalue()


def changed(rows, change, *fields):
    return [row | {field: change(row[field]) for field in fields} for row in rows]


def amounts(rows, thousands, mark, frame="{}"):
    marks = str.maketrans({",": thousands, ".": mark})
    return separated(changed(rows, lambda text: frame.format(f"{float(text):,.2f}".translate(marks)), "amount"), ";")


def times(rows, style):
    return separated(changed(rows, lambda text: datetime.fromisoformat(text).strftime(style), "at"))


def cards(rows, spell, gap=" "):
    def respell(text):
        return gap.join(spell(*card) for card in text.split())

    return separated(changed(rows, respell, "player_cards", "banker_cards"))


def words(rows, banker, player, tie):
    return separated(changed(rows, {"banker": banker, "player": player, "tie": tie}.get, "outcome", "bet"))


def recut(rows, old, new):
    return separated([{field: row[field] for field in row if field not in old} | new(row) for row in rows])


def slots(row):
    """The six slots in dealing order."""
    player, banker = ([*row[side].split(), ""][:3] for side in ("player_cards", "banker_cards"))
    return {
        f"{side}_{place + 1}": hand[place]
        for place in range(3)
        for side, hand in (("player", player), ("banker", banker))
    }


def workbook(rows, sheets=("Hands",)):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"default_date_format": "m/d/yy h:mm", "strings_to_numbers": True}) as book:
        book.add_worksheet("About").write(0, 0, "Exported from the pit")
        for sheet in map(book.add_worksheet, sheets):
            sheet.write_row(2, 1, list(rows[0]))
            for index, row in enumerate(changed(rows, datetime.fromisoformat, "at")):
                sheet.write_row(3 + index, 1, list(row.values()))
    return file.getvalue()


def json_lines(rows):
    typed = changed(changed(rows, str.split, "player_cards", "banker_cards"), float, "amount", "number")
    return "".join(json.dumps(row) + "\n" for row in typed)


def furnished(rows):
    header, *lines = separated(rows).splitlines()
    total = "Total" + "," * header.count(",") + "9999.00"
    return "\n".join(['Hand log,"July, 2026"', "Table:,BAC-1", "", header, *lines[:3], ",,", header, *lines[3:], total])


def joined(rows):
    return separated(rows[:3]) + "\ufeff" + separated([dict(reversed(row.items())) for row in rows[3:]])


SIDES = ("player_cards", "banker_cards")

SAME_HANDS = {
    "byte-order mark": lambda rows: separated(rows).encode("utf-8-sig"),
    "utf-16": lambda rows: separated(rows, "\t", "\r\n").encode("utf-16"),
    "utf-16 unmarked": lambda rows: separated(rows).encode("utf-16-be"),
    "old mac": lambda rows: separated(rows, end="\r"),
    "all quoted": lambda rows: separated(rows, ";", quoting=csv.QUOTE_ALL),
    "sep line": lambda rows: "sep=|\n" + separated(rows, "|"),
    "titles and totals": furnished,
    "two files joined": joined,
    "headers as words": lambda rows: separated([{f" {k.replace('_', ' ').upper()}": r[k] for k in r} for r in rows]),
    "sorted by patron": lambda rows: separated(sorted(rows, key=lambda row: row["patron"])),
    "newest first": lambda rows: separated(rows[::-1]),
    "1,250.00": lambda rows: amounts(rows, ",", "."),
    "1.250,00": lambda rows: amounts(rows, ".", ","),
    "1 250,00": lambda rows: amounts(rows, "\u202f", ","),
    "$1,250": lambda rows: amounts(rows, ",", ".", "${}").replace(".00", ""),
    "us dates": lambda rows: times(rows, "%m/%d/%Y %I:%M:%S %p"),
    "european dates": lambda rows: times(rows, "%d.%m.%Y %H:%M:%S"),
    "seconds dropped": lambda rows: times(rows, "%m/%d/%y %H:%M"),
    "offsets": lambda rows: times(rows, "%Y-%m-%dT%H:%M:%S-07:00"),
    "date and time": lambda rows: recut(rows, ["at"], lambda row: {"Date": row["at"][:10], "Time": row["at"][11:]}),
    "10h": lambda rows: cards(rows, lambda rank, suit: rank.replace("T", "10") + suit.lower(), ","),
    "T♦": lambda rows: cards(rows, lambda rank, suit: rank + SYMBOLS[suit], "|"),
    "♠A": lambda rows: cards(rows, lambda rank, suit: SYMBOLS[suit] + rank),
    "H.13": lambda rows: cards(rows, lambda rank, suit: f"{suit}.{RANKS.index(rank) + 1}", ","),
    "3 Diamonds": lambda rows: cards(rows, lambda rank, suit: f"{rank} {SUITS[suit]}", ", "),
    "a column a card": lambda rows: recut(rows, SIDES, slots),
    "six slots": lambda rows: recut(rows, SIDES, lambda row: {"cards": ",".join(slots(row).values())}),
    "dealing order": lambda rows: recut(rows, SIDES, lambda row: {"cards": " ".join(slots(row).values())}),
    "letters": lambda rows: words(rows, "B", "P", "T"),
    "phrases": lambda rows: words(rows, "banco", "PLAYER WIN", "Tie"),
    "chinese": lambda rows: words(rows, "庄", "闲", "和"),
    "xlsx": workbook,
    "json lines": json_lines,
}

# These lose something of the cards or the names, so only their totals are the same.
SAME_TOTALS = SAME_HANDS | {
    "windows-1252": lambda rows: separated(rows).encode("cp1252", errors="replace"),
    "ranks": lambda rows: cards(rows, lambda rank, _: rank),
    "points": lambda rows: cards(rows, lambda rank, _: str(RANKS.index(rank) + 1) if rank in RANKS[:9] else "0"),
}


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))
