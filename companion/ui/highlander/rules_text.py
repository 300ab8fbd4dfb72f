"""The rules sheet."""

from companion.ui.mode_screens import RulesSection

RULES = (
    RulesSection(
        "What you need",
        (
            "Two to four players and the Embergard box. Each brings one warband’s leader, with its card and warscroll, "
            "and a Nemesis deck: 32 cards from two Rivals decks.",
            "A leader’s Bounty is the Glory that it is worth when slain.",
            "Every other leader is an enemy. A card or ability whose conditions cannot be met, such as one that needs "
            "a second friendly fighter, does nothing. All else is played as usual, warscroll abilities too.",
        ),
    ),
    RulesSection(
        "Setting up",
        (
            "Leaders start Inspired. If a warscroll says otherwise, tap Inspired.",
            "A leader with a Bounty under 3 may start with upgrades worth the difference, or less (ruling). None may "
            "be worth 0. They do not count toward the deck’s size.",
            "Roll off with four attack dice each: most criticals wins, then hammers, swords, flanked and surrounded. "
            "Only those tied for the lead roll again (ruling). The app’s die has two hammers and one of each other "
            "face (base).",
            "The winner picks the board and its facing, and puts the first treasure in neutral territory. Go on "
            "clockwise to five treasures. Two Aqua Ghyranis tokens may follow, one in each other territory.",
            "From the winner clockwise, put your leader in a starting hex, 3 or more hexes from the others if you "
            "can. That territory is friendly to you all game, and the opposite one is enemy. Players may share one "
            "(ruling).",
        ),
    ),
    RulesSection(
        "A round",
        (
            "Roll off afresh each round. The winner names any living player to go first. The others draw a Power card "
            "(base).",
            "Play goes clockwise, four turns each. A turn is one core ability (Move, Attack, Charge, Guard or Focus), "
            "then a Power step. Move, Charge and Guard place their token, and a Charge takes Guard off (base).",
            "End phase: score objectives, equip, discard, then draw to 3 objectives and 5 Power cards. Blitz’s last "
            "end phase has only the first two (base). Move, Charge, Guard and Stagger tokens then come off, and "
            "damage stays.",
            "The underdog is the living player with the least Glory when the roll-off opens, for that whole round. "
            "On a tie there is none (ruling).",
        ),
    ),
    RulesSection(
        "Glory, upgrades and health",
        (
            "Glory is never spent. Upgrades equipped from your hand may not total more than your Glory (base). "
            "Starting, seized and carried upgrades do not count (ruling).",
            "A leader is slain when damage reaches Health, so losing an upgrade that adds Health can slay.",
            "The slain cannot heal and take no turns, and their Glory is frozen. If you fall in your own turn, end it "
            "as usual.",
        ),
    ),
    RulesSection(
        "The Quickening",
        (
            "It begins the moment one leader slays another, before the Power step. A kill by a card counts, in any "
            "step (ruling). Take the fallen leader off the board. Play waits until the rest is done.",
            "The slayer scores the Bounty. Each of the fallen leader’s upgrades is then equipped for free, or "
            "destroyed to heal 1 and score its Glory. A name already held may be equipped again, with a warning "
            "(ruling).",
            "Starting and seized upgrades count too. Destroying one worth 0 still heals, and an unhurt slayer still "
            "scores.",
            "Push every other fighter up to two hexes away from the slayer, who may shout “I have the Power!” Both "
            "come once for each kill, even with no upgrades (ruling).",
            "The last kill gets its Quickening too (ruling). A leader slain by nobody gives none, and their upgrades "
            "are discarded (ruling). Conceding counts as that.",
        ),
    ),
    RulesSection(
        "Winning",
        (
            "The last leader standing wins, whatever the Glory. There is no limit on rounds.",
            "Blitz also ends after the third end phase: the survivor with the most Glory wins. The slain cannot win, "
            "and survivors level at the top draw (ruling).",
            "If time runs out, or the last two fall together, the host names the result from the menu. In a tournament "
            "the organiser enters it instead.",
        ),
    ),
)
