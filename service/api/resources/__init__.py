"""The API's resources, in the order that the docs list them."""

from service.api.resources import (
    batches,
    commission,
    entries,
    hands,
    health,
    keys,
    properties,
    reports,
    searches,
    shifts,
    shoes,
    tables,
)

RESOURCES = [
    module.routes
    for module in (
        properties,
        tables,
        keys,
        hands,
        shoes,
        commission,
        shifts,
        entries,
        batches,
        reports,
        searches,
        health,
    )
]
