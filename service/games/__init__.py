"""The games, as pure functions: cards, drawing rules, bets and exact odds."""
