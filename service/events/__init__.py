"""The feed of what happens on the floor, webhooks that send it, and alerts."""
