"""Seeded, realistic play, for demos and benchmarks. It goes through the real write path."""
