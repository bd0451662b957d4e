"""The way through the menu as a player takes it, by the buttons' words."""


def through_menu(player, *names):
    """By keyboard, which need not wait out the guard against double clicks."""
    player.page.locator(".tools [data-action=menu]").press("Enter")
    for name in names:
        player.dialog.get_by_role("button", name=name, exact=True).press("Enter")
    return player
