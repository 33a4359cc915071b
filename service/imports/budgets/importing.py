"""Loading a budget's file, all of it or nothing."""

from collections import defaultdict
from dataclasses import replace

from service.imports.budgets.options import BudgetReading
from service.imports.budgets.placing import Place, Placer
from service.imports.budgets.reading import Budget, read_budget
from service.imports.budgets.tables import BudgetTable
from service.imports.faults import rejected
from service.reports.finance.loading import NewComparative, load_together, refused_comparatives
from service.store.books import list_books
from service.store.database import Database
from service.store.properties import list_properties, read_property


def import_budget(database: Database, table: BudgetTable, reading: BudgetReading, by: str, *, dry_run: bool) -> Budget:
    """Nothing is written if any row is rejected."""
    with database.snapshot() as session:
        if reading.property:
            read_property(session, reading.property)
        casinos = list_properties(session)
        kept = {casino.id: {book.setup.currency for book in list_books(session, casino.id)} for casino in casinos}
    budget = read_budget(table, Placer.of(casinos, kept, reading, table))
    places: dict[str, list[Place]] = defaultdict(list)
    for place in budget.figures:
        places[place.property].append(place)
    asked = {property_id: [_asked(place, budget) for place in own] for property_id, own in places.items()}
    for property_id, rows in asked.items():
        for index, refusal in refused_comparatives(database, property_id, rows).items():
            lines = budget.lines[places[property_id][index]].values()
            budget.rejections += rejected([min(lines)], refusal.code, refusal.detail)
    if not budget.rejections and not dry_run:
        load_together(database, asked, by)
    return replace(budget, rejections=sorted(dict.fromkeys(budget.rejections), key=lambda each: each.line))


def _asked(place: Place, budget: Budget) -> NewComparative:
    figures = {key: place.currency.major(amount) for key, amount in budget.figures[place].items()}
    return NewComparative(basis=place.basis, month=place.month, currency=place.currency.code, figures=figures)
