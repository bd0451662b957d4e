// Tells the player if the browser is too old for the page.
