"""The words that hand logs use, from `vocabulary.toml`."""

import tomllib
from importlib.resources import files

_SECTIONS = tomllib.loads(files(__package__).joinpath("vocabulary.toml").read_text(encoding="utf-8"))


def words(section: str) -> dict[str, list[str]]:
    """Each meaning of a section, with the words for it."""
    return {meaning: listed.split() for meaning, listed in _SECTIONS[section].items()}


def meanings(section: str) -> dict[str, str]:
    """Each word of a section, with its meaning."""
    return {word: meaning for meaning, listed in words(section).items() for word in listed}
