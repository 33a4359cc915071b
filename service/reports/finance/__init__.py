"""Finance's dated settings, such as taxes and budgets, and how a lock seals them."""
