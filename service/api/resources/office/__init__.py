"""What finance and auditors call."""
