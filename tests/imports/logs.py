"""Small hand logs, and running the command on them."""

import json

from click.testing import CliRunner

from service.cli.main import main

HEADER = "at,shoe,number,dealer,player_cards,banker_cards,outcome,patron,seat,bet,amount"

# The house loses 1187.50 and wins 40 on hand 1, loses 8 x 25 on hand 2, and wins 300 on hand 3.
NIGHT = [
    "2026-07-14 21:03:10,1,1,D1,4H KS 2C,7D QC,banker,Zoë,1,banker,1250.00",
    "2026-07-14 21:03:10,1,1,D1,4H KS 2C,7D QC,banker,P2,2,player,40.00",
    "2026-07-14 21:04:20,1,2,D1,KH 7S,QD 7C,tie,Zoë,1,tie,25.00",
    "2026-07-14 21:04:20,1,2,D1,KH 7S,QD 7C,tie,P2,2,banker,17.50",
    "2026-07-14 22:30:30,2,1,D1,9H KS,3D 4C,player,P2,2,banker,300.00",
]
NIGHT_TOTALS = {"hands": 3, "wagers": 5, "handle": "1632.50", "win": "-1047.50", "rejected": []}


def text_of(rows, header=HEADER):
    return "\n".join([header, *rows]) + "\n"


def edited(rows, old, new):
    assert any(old in row for row in rows)
    return [row.replace(old, new) for row in rows]


def totals(result):
    return {name: result[name] for name in NIGHT_TOTALS}


def faults(result):
    return [(rejection["line"], rejection["code"]) for rejection in result["rejected"]]


class Importer:
    """A log is a list of rows under the usual header, or a whole file's text or bytes."""

    def __init__(self, folder, environment=None, options=()):
        self.path = folder / "hands.csv"
        self._environment = environment or {"PITBOOK_DATABASE_URL": "no database is needed"}
        self._options = options

    def run(self, log, *options):
        log = text_of(log) if isinstance(log, list) else log
        self.path.write_bytes(log.encode() if isinstance(log, str) else log)
        arguments = ["import", str(self.path), *self._options, *options]
        return CliRunner().invoke(main, arguments, env=self._environment, catch_exceptions=False)

    def __call__(self, log, *options, status=0):
        result = self.run(log, "--json", *options)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout)

    def refusal(self, log, *options, status=2):
        result = self.run(log, *options)
        assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (status, "", 1), result.output
        return result.stderr
