"""From win to net revenue and tax. Only `reading`, `setting` and `listing` touch the database."""
