"""What a lock seals of finance's work. It takes in every month so far, so that one lock is enough to check a period."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Self

from service.books.format.documents import Document, from_document, to_document
from service.money import Amount, Currency
from service.reports.finance.settings import Setting, SettingPrint, print_of
from service.reports.revenue.figures import Earnings
from service.reports.revenue.months import Earned, MonthRevenue


@dataclass(frozen=True, slots=True)
class SealedMonth:
    """`taxes` are by id."""

    month: date
    currency: Currency
    earnings: Earnings
    taxes: dict[str, Amount]

    @classmethod
    def of(cls, month: MonthRevenue) -> Self:
        return cls(month.month, month.currency, month.earnings, {each.tax.id: each.amount for each in month.charges})

    @classmethod
    def read(cls, document: Document) -> Self:
        return from_document(document, cls, Currency(**document["currency"]))

    def document(self) -> Document:
        return to_document(self, self.currency)


@dataclass(frozen=True, slots=True)
class SealedFinance:
    settings: tuple[SettingPrint, ...] = ()
    months: tuple[SealedMonth, ...] = ()

    @classmethod
    def of(cls, settings: Iterable[Setting], months: Iterable[MonthRevenue]) -> Self:
        return cls(tuple(map(print_of, settings)), tuple(map(SealedMonth.of, months)))

    @classmethod
    def read(cls, document: Document) -> Self:
        prints = tuple(from_document(each, SettingPrint) for each in document["settings"])
        return cls(prints, tuple(map(SealedMonth.read, document["months"])))

    def document(self) -> Document:
        return {
            "settings": [to_document(each) for each in self.settings],
            "months": [each.document() for each in self.months],
        }


def earned_in(months: Iterable[SealedMonth]) -> Earned:
    return Earned({(each.month, each.currency): each.earnings for each in months})


def earned_documents(earned: Earned) -> list[Document]:
    """As sealed months without their taxes."""
    return [SealedMonth(month, currency, each, {}).document() for (month, currency), each in earned.items()]
