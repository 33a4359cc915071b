"""axe-core's check of a page as it stands."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

# Preloading copies the style sheets inline, which the console's content security policy refuses.
_VIOLATIONS = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\\n${node.failureSummary}`));
}"""


def expect_accessible(tab):
    """Every default rule: WCAG 2 A and AA, and best practice. An open dialog is checked in place of its page."""
    expect(tab.locator(".state.loading")).to_have_count(0)
    if not tab.evaluate("() => 'axe' in window"):
        tab.evaluate(AXE_SCRIPT)
    violations = tab.evaluate(_VIOLATIONS)
    assert not violations, "\n\n".join(violations)
