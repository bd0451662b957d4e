"""`pasyans shortcut`: an icon on the desktop and in the applications menu."""
