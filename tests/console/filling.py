"""Filling in the back office's forms, and reading its figures."""

import re

from playwright.sync_api import expect

from tests.console.device import dialog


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


def save(tab, action, **typed):
    """Fills in the open dialog, and presses its button."""
    fill(dialog(tab), **typed)
    dialog(tab).get_by_role("button", name=action, exact=True).click()


def turn_to(tab, view, among="View"):
    tab.get_by_role("navigation", name=among, exact=True).get_by_role("link", name=view, exact=True).click()


def expect_shares(tab, total, *shares):
    """Of the entries behind a figure, whose dialog is then closed."""
    expect(dialog(tab)).to_contain_text(f"These entries add up to {total}")
    expect(dialog(tab).locator("td.numeric")).to_have_text(shares)
    tab.keyboard.press("Escape")
