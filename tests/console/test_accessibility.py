import pytest

from tests.console.accessibility import expect_accessible


def test_the_check_of_accessibility_can_fail(device):
    tab = device.open("auditor")
    tab.get_by_role("button", name="Sign out").evaluate("(button) => button.replaceChildren()")
    with pytest.raises(AssertionError, match="button-name"):
        expect_accessible(tab)
