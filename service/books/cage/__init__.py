"""A cage: the book of patrons' front money, credit and trips."""
