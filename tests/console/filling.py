"""Filling in the back office's forms, and reading its figures."""

import re


def fill(form, **typed):
    """By label. A list takes the text of a choice, and a box True or False."""
    for label, value in typed.items():
        control = form.locator("label").filter(has=form.page.locator("span").get_by_text(label, exact=True)).first
        control = control.locator("input, select")
        if isinstance(value, bool):
            control.set_checked(value)
        elif control.evaluate("(control) => control.matches('select')"):
            control.select_option(label=value)
        else:
            control.fill(value)


def cells(within, column):
    """A grid's column, counted from 1."""
    return within.locator(f"td:nth-child({column})")


def tile(tab, title):
    return tab.locator(".tile").filter(has=tab.locator(".tile-title", has_text=re.compile(f"^{title}$")))
