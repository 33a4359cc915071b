"""Who may call each route. A new route gets a line here, or `test_every_route` fails.

Roles are initials: Terminal, Supervisor, Cage, Finance, aUditor, Admin, Display.
A route's `/file` twin shares its line.
"""

from enum import Enum, auto

from service.books.actors import Role

ROLES = dict(zip("TSCFUAD", Role, strict=True))


class Needs(Enum):
    NO_KEY = auto()
    NOTHING = auto()
    """It shows nothing of the books."""
    THE_BOOK = auto()
    """The table or the cage that it names."""
    A_BOOK_THERE = auto()
    """Any table or cage at the property that it names."""
    THE_PROPERTY = auto()
    """The whole of the property that it names, or of each in the group."""
    NO_LIMIT = auto()
    SIFTED = auto()
    """Anyone may ask, and finds only what is within their limits."""
    SIFTED_BY_PROPERTY = auto()
    """The same, but a limit to tables closes it."""


_LINES = {
    Needs.NO_KEY: {"TSCFUAD": "alive ready sign_in add_first_administrator"},
    Needs.NOTHING: {
        "TSCFUAD": "get_own_key sign_out change_own_password deal get_odds",
        "SFUA": "preview_table_rules",
        "CFU": "get_cage_movement_types",
    },
    Needs.THE_BOOK: {
        "TSCFUAD": "get_rules",
        "TSCFUA": "get_table",
        "TSFUD": "get_board get_roads",
        "TSFU": "get_tabs get_entries get_entry get_shoes get_shoe get_shifts get_shift",
        "TS": """record_events settle_tab record_movement open_shoe change_bank record_round record_hand
            record_misdeal""",
        "S": "open_shift close_shift reassign_wager",
        "SF": "void_entry",
        "SU": "get_shoe_odds",
        "SA": "change_rules",
        "SCFUA": "get_cage",
        "SCFU": "get_patron_accounts get_patron_account",
        "CFU": """get_cage_statement get_marker_aging get_trips get_trip get_cage_entries get_cage_entry
            get_patron_entries get_trip_entries get_marker_entries""",
        "CF": "record_cage_movement",
        "C": "start_trip settle_trip",
        "F": "count_box void_cage_entry set_credit_limit",
        "A": "add_table amend_table",
    },
    Needs.A_BOOK_THERE: {"TSCFUA": "get_property", "SFU": "get_dealers"},
    Needs.THE_PROPERTY: {
        "SCFUA": "get_cages",
        "SFUA": "get_alert_thresholds get_alert_threshold_versions",
        "SFU": "get_property_shifts",
        "SA": "amend_alert_thresholds",
        "FUA": "get_settings get_group",
        "FU": """get_comparatives get_evidence get_sample get_locks get_seals get_taxes get_other_revenue
            get_daily_report get_revisions get_monthly_report get_quarterly_report get_annual_report
            get_month_readiness get_quarter_readiness get_year_readiness
            get_trial_balance get_general_ledger get_cash_in get_report_entries get_ledger_entries get_cash_entries
            get_rates get_group_locks get_group_monthly_report get_group_quarterly_report get_group_annual_report
            get_group_month_readiness get_group_quarter_readiness get_group_year_readiness""",
        "F": """add_comparative add_tax add_other_revenue build_daily_report lock_month lock_quarter lock_year
            add_rate lock_group_month lock_group_quarter lock_group_year""",
        "UA": "get_person",
        "A": "amend_property add_cage add_group add_key add_person amend_person",
    },
    Needs.NO_LIMIT: {
        "SFU": "get_aliases",
        "SF": "add_alias undo_alias",
        "UA": "metrics get_webhooks get_webhook get_deliveries",
        "A": "add_property add_webhook remove_webhook rotate_webhook_secret resend_delivery",
    },
    Needs.SIFTED: {
        "TSCFUA": "get_properties get_tables",
        "TSCFU": "get_events",
        "TSFUD": "get_boards",
        "TSFU": "get_hands get_commission_ledger",
        "SFU": """get_pit get_alerts get_alert get_patrons get_rating get_statement get_exceptions
            get_exceptions_summary get_all_entries get_pit_theoretical_win""",
        "SU": "get_surveillance",
        "S": "acknowledge_alert",
    },
    Needs.SIFTED_BY_PROPERTY: {
        "FUA": "get_groups",
        "FU": "get_verification",
        "UA": "get_keys get_people get_key_log",
        "A": "revoke_key",
    },
}

ROUTES = {
    operation: ({ROLES[initial] for initial in initials}, needs)
    for needs, lines in _LINES.items()
    for initials, operations in lines.items()
    for operation in operations.split()
}
