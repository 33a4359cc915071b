import pytest

from tests.books.cage_ledger import CageLedger
from tests.books.table_ledger import TableLedger


@pytest.fixture
def verified():
    """Pass a ledger through this, and its journal is decided again when the test ends."""
    ledgers = []

    def keep(ledger):
        ledgers.append(ledger)
        return ledger

    yield keep
    for ledger in ledgers:
        ledger.verify()


@pytest.fixture
def new_table(verified):
    """Opens a table with a game, a currency and rules of the test's choosing."""
    return lambda *game, **rules: verified(TableLedger(*game, **rules))


@pytest.fixture
def table(new_table):
    """Punto banco in dollars, with commission on tabs."""
    return new_table(commission={"method": "tab"})


@pytest.fixture
def cage(verified):
    return verified(CageLedger())
