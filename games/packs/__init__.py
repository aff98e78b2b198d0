"""Card packs: a player's own cards, uploaded and downloaded as spreadsheets."""
