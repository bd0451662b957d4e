"""Ways about the page: through the menu as a player takes it, and straight to an address."""


def through_menu(player, *names):
    """By keyboard, which need not wait out the guard against double clicks."""
    player.page.locator(".tools [data-action=menu]").press("Enter")
    for name in names:
        player.dialog.get_by_role("button", name=name, exact=True).press("Enter")
    return player


def go_to(player, path):
    """With no page load, which needs the server and is most of a test's cost."""
    player.page.evaluate("path => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')) }", path)
    return player
