"""A phase's label and a player's final standing. Stored games need every kind here."""

SENTENCES = {
    "personas": "personas",
    "turn": "R{round} turn {turn}",
    "prestige": "{total} prestige: {tiles} in devices, {clocks:clock} and {chips:chip}",
    "prestige-without-clocks": "{total} prestige: {tiles} in devices and {chips:chip}",
    "tied": "{prestige}; {leftovers} left over",
}
