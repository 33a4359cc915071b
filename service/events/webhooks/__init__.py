"""Sending the feed to other systems, as the Standard Webhooks specification says."""
