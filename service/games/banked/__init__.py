"""Chemin de fer and baccarat banque, where a patron banks and the house takes only a cagnotte.

`table` has the transitions. What cannot be settled is refused; what only breaks a house rule is flagged.
"""
