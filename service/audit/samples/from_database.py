"""Drawing a sample from the database."""

from service.audit.database.stored_table import texts_of
from service.audit.database.verification import tables_in_scope
from service.audit.samples.method import Candidate, Draw, Population, Sample
from service.refusals import Invalid
from service.store.books import lock_book
from service.store.database import Database


def sample_database(database: Database, population: Population, seed: str, size: int) -> Sample:
    with database.session() as session:
        books = list(tables_in_scope(session, population.property, population.table)[population.property])
        now = session.now()
        if (moment := population.recorded_to or now) > now:
            detail = "That moment lies in the future, so entries could still join the population. Leave it out."
            raise Invalid("recorded_to_ahead", detail, "/recorded_to")
        # A write that is under way already has its time. Waiting for it leaves none that could join later.
        for book in books:
            lock_book(session, book)
    with database.snapshot() as session:
        within = {"first": population.first, "last": population.last, "kind": population.kind, "moment": moment}
        rows = session.stream("population", tables=books, **within)
        draw = Draw(seed, size, (Candidate(row.table_id, row.seq, row.recorded_at, None) for row in rows))
        texts = [text for winner in draw.winners for text in texts_of(session, winner.table, {winner.seq})]
    return draw.sample(texts, population.recorded_to or draw.latest or now)
