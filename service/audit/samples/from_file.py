"""Drawing a sample from an evidence file, with no database."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from service.audit.evidence.lines import LINE_START, FileHeading, Journal
from service.audit.evidence.reading import BadFile, index, line_at, lines
from service.audit.samples.method import Candidate, Draw, EntryHeading, Population, Sample
from service.refusals import Invalid, NotFound
from service.seals.signing import Keyring

_ENTRY = msgspec.json.Decoder(EntryHeading)


class SignedFile:
    """Only a file that is as it was signed is opened, since one that lacks entries would give another sample."""

    def __init__(self, path: Path, keys: Keyring) -> None:
        self._path, self._index = path, index(path, keys)
        if self._index.edited:
            raise BadFile("it has been edited since it was exported and signed")
        self.heading: FileHeading = self._index.heading

    def sample(self, population: Population, seed: str, size: int) -> Sample:
        self._require_within(population)
        draw = Draw(seed, size, self._candidates(population))
        texts = [winner.place.decode() for winner in draw.winners]
        return draw.sample(texts, population.recorded_to or draw.latest or self.heading.exported_at)

    def _require_within(self, population: Population) -> None:
        heading = self.heading
        if (
            population.property != heading.property
            or population.first < heading.first
            or population.last > heading.last
        ):
            has = f"{heading.property} from {heading.first} to {heading.last}"
            raise Invalid("outside_the_file", f"The file has only {has}. Draw within that, or export another.")
        if population.recorded_to is not None and population.recorded_to > heading.exported_at:
            when = heading.exported_at.isoformat()
            raise Invalid("outside_the_file", f"The file lacks what was recorded after {when}. Export it again.")
        with self._path.open("rb") as file:
            found = (line_at(file, place) for place in self._index.places)
            tables = (line.table for line in found if isinstance(line, Journal))
            if population.table is not None and population.table not in tables:
                raise NotFound("unknown_table", f"The file has no journal of {population.table!r}.")

    def _candidates(self, population: Population) -> Iterator[Candidate[bytes]]:
        with self._path.open("rb") as file:
            file.readline()  # The heading, which may follow a byte-order mark.
            for line in lines(file):
                if line and not line.startswith(LINE_START) and _belongs(entry := _ENTRY.decode(line), population):
                    yield Candidate(entry.table, entry.seq, entry.recorded_at, line)


def _belongs(entry: EntryHeading, population: Population) -> bool:
    return (
        population.first <= entry.booked_day <= population.last
        and population.table in (None, entry.table)
        and population.kind in (None, entry.kind)
        and (population.recorded_to is None or entry.recorded_at <= population.recorded_to)
    )
