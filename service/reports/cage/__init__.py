"""What a cage reports: its accounts, patrons, statements, trips and the age of its markers."""
