"""The trial balance, the general ledger and cash reports."""
