"""Turn the text of a reply into games, requests and order lines. Nothing here changes anything."""
