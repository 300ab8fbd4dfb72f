"""The rules sheet."""

from companion.ui.mode_screens import RulesSection

RULES = (
    RulesSection(
        "The event",
        (
            "Each match is one game of two-player Blitz Highlander. Its rules are on the match’s own screen.",
            "You enter with one leader and legal starting upgrades, and keep them for the whole event.",
            "There are enough Swiss rounds to leave one unbeaten entrant: 3 for 5 to 8 entrants, 4 for 9 to 16. "
            "The organiser may change the number.",
        ),
    ),
    RulesSection(
        "Results",
        (
            "A win is 3 points, a draw 1 and a loss 0. A lone survivor wins; otherwise the most Glory does. "
            "A draw cannot be agreed.",
            "If both leaders fell, the higher Glory wins and equal Glory draws (ruling).",
            "When time is up, finish the round you are playing, then count who stands and the Glory.",
            "A bye scores 3 points and, unless the organiser set it otherwise, 3 Glory (ruling).",
            "A no-show loses with no Glory, and the opponent scores as for a bye (ruling).",
        ),
    ),
    RulesSection(
        "Carrying upgrades",
        (
            "If your leader survives, even in a lost match, you start the next with every upgrade then equipped, "
            "seized ones too, whatever they are worth. If it fell, you go back to your starting upgrades. "
            "Damage, tokens and Glory always reset.",
            "A seized card goes home with its owner, so play a stand-in for it (ruling).",
            "A bye or a forfeit leaves your upgrades as they were (ruling).",
        ),
    ),
    RulesSection(
        "Standings",
        (
            "Points come first, then all your Glory, from lost games too, then strength of schedule (SoS). "
            "Entrants level on all three share a rank. Tap anyone to see why they stand where they do.",
            "Strength of schedule is the average of your opponents’ points per round played. "
            "A bye or a forfeit gives you no opponent, but an opponent’s own bye counts in their average (ruling).",
            "Whoever drops keeps their row and results, but is not paired and cannot win or make the cut. "
            "The organiser can let them back in, and can take a late entry.",
            "A missed round scores nothing, and is not a round played.",
        ),
    ),
    RulesSection(
        "Pairing",
        (
            "Round 1 is random. After that the app weighs the whole field: no rematch, then no second bye, "
            "then the bye to the fewest points, then opponents as close in points as they can be.",
            "A rematch or a second bye comes only when no pairing avoids it. The organiser may also pair by hand.",
            "A result can be corrected until the cut or the finish. Rounds already paired stay as they are.",
        ),
    ),
    RulesSection(
        "Winning",
        (
            "Without a cut, the best entrant who has not dropped wins. "
            "On a tie the organiser names one, or they share it.",
            "With a cut, the top four play one standard four-player game with their carried upgrades. The last one "
            "standing wins, and whoever fell later places higher. The organiser settles a tie at the cut line.",
            "The Swiss table is frozen at the cut, and gives everyone else their place.",
        ),
    ),
)
