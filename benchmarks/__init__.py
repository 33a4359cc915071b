"""Benchmarks against `pitbook up` as shipped. `make bench` runs them."""
