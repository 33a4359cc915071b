"""The feed, webhooks and alerts."""
