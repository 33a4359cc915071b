"""The workers' part in the feed, done here and now."""

from service.events.numbering import number_events


def number(casino):
    while number_events(casino.database):
        pass


def feed(casino, by="auditor", **query):
    number(casino)
    return casino.every("/v1/events", by, **query)
