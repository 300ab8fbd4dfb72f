"""The rules sheet."""

from companion.ui.mode_screens import RulesSection

EIGHT_SEATS = "With eight seats, the last two put their sidekicks on the nearest free spaces of any lane."
_CARDS = "https://www.the-unmatched.club/c/villains/"

RULES = (
    RulesSection(
        "Setting up",
        (
            "Two teams, Blue and Red, sit alternately, and Blue begins. A round is one turn for every seat (ruling).",
            "There are 2, 4, 6 or 8 seats, and one person may hold several.",
            "Each team has a Nexus, and three towers in each of three lanes (ruling); a setting allows fewer lanes. "
            "Put a token on each tower’s space.",
            "Baron’s lair is on the top side of the river and the dragon’s on the bottom. Baron and one random dragon "
            "start there. Heroes and sidekicks start as in any game of Unmatched.",
            EIGHT_SEATS,
        ),
    ),
    RulesSection(
        "Winning",
        ("You win at once when the enemy Nexus is at 0, or every enemy hero is. Sidekicks do not count.",),
    ),
    RulesSection(
        "Fighters",
        (
            "Combat deals attack less defence, and healing stops at a fighter’s maximum (base).",
            "A sidekick at 0 leaves the board until a card brings it back.",
            "A hero at 0 has fallen, but stays: move it to its starting space, or the nearest free one. It never "
            "heals, and whatever would hurt it hurts the nearest living allied hero. It still takes turns, strikes "
            "and guards (ruling). Damage beyond what felled it is lost (ruling).",
            "For each card you must draw and cannot, each of your fighters on the board takes 2 (base). A fallen "
            "hero’s share goes to its ally.",
            "With an empty deck and your hero on your own Nexus, you may shuffle your discards into a new deck. In "
            "the extreme variant, the top ten leave the game first, every time.",
            "An effect that places a fighter in any space cannot choose an enemy starting space or a standing enemy "
            "tower. Moving, and placing in a set space, work as usual.",
        ),
    ),
    RulesSection(
        "Towers and the Nexus",
        (
            "A tower has 2 health and 1 defence. A Nexus has 15 health and no defence (ruling).",
            "To strike one, your hero must be next to it with no enemy hero on it. Discard a card: it deals its BOOST, "
            "less the defence, and any excess is lost. Sidekicks neither strike nor guard.",
            "A lane’s towers fall from the outermost in, and an inner one cannot be hurt early (ruling). Clear one "
            "whole lane to open the Nexus.",
            "An unhurt tower gives a friend on its space +1 defence, card or no card (ruling). Moving onto a standing "
            "enemy tower costs 1 health.",
        ),
    ),
    RulesSection(
        "Dragons and Baron",
        (
            "A dragon has 5 health and Baron 7. Nothing moves them. They reach 2 spaces whatever the zones, and card "
            "effects treat them as sidekicks. Cards played against one go on its pile.",
            "If one that you attacked still lives when your turn ends, it strikes back once, however often you "
            "attacked. A card effect alone does not provoke it (ruling).",
            "It strikes its attacker if in range, else the nearest fighter. If both teams are as near, it picks the "
            "team that attacked it last. Within a team, that team chooses.",
            "With nobody in range it does not strike. It heals fully, and its pile is discarded.",
            "At 0 it is slain, and the team that dealt the last damage gains its bonus. Everyone shuffles their cards "
            "from the pile back into their deck (ruling); with a setting only the winners do, and the others discard.",
            "The next dragon comes as the round after a kill starts: at random, never the same one twice, and four in "
            "all (ruling).",
            "A second Baron comes at the start of a round, once three dragons have appeared and the first Baron is "
            "slain (ruling). There is no third.",
        ),
        (
            ("Baron Nashor’s cards", f"{_CARDS}baron-nashor.153"),
            ("The Cloud dragon’s cards", f"{_CARDS}cloud-drake.166"),
            ("The Infernal dragon’s cards", f"{_CARDS}infernal-drake.167"),
            ("The Mountain dragon’s cards", f"{_CARDS}mountain-drake.168"),
            ("The Ocean dragon’s cards", f"{_CARDS}ocean-drake.169"),
        ),
    ),
    RulesSection(
        "Bonuses",
        (
            "A bonus is the whole team’s, and lasts until it is discarded.",
            "Infernal: your cards attack for 1 more. It adds nothing to a strike on a structure.",
            "Ocean: each healing effect heals 1 more in all, not 1 more for each point.",
            "Cloud: your heroes maneuver 1 space further.",
            "Mountain: your cards defend for 1 more, so it needs a card. With a tower’s bonus it is still +1 in all.",
            "Baron: your BOOST values are 1 higher, strikes too. A second adds nothing and takes no slot (ruling).",
            "A team keeps three at most, Baron’s included. On gaining a fourth it discards one at once, new or old.",
        ),
    ),
)
