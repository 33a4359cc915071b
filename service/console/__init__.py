"""The web console: static pages that call /v1, with no build step."""
