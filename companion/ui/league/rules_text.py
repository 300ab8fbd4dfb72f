"""The rules sheet."""

from companion.ui.mode_screens import RulesSection

EIGHT_SEATS = "With eight seats, the last two put their sidekicks on the nearest free spaces of any lane."
_CARDS = "https://www.the-unmatched.club/c/villains/"

RULES = (
    RulesSection(
        "Setting up",
        (
            "Two teams, Blue and Red, sit alternately, and Blue begins. A round is one turn for every seat (ruling).",
            "Each team has a Nexus, and three towers in each of three lanes (ruling). Baron and one random dragon "
            "start in their lairs. Heroes start as in any game of Unmatched.",
            EIGHT_SEATS,
        ),
    ),
    RulesSection(
        "Winning",
        ("Bring the enemy Nexus to 0, or every enemy hero. Sidekicks do not keep a team in the game.",),
    ),
    RulesSection(
        "Fighters",
        (
            "Combat deals attack less defence, and healing stops at a fighter’s maximum (base).",
            "A hero at 0 has fallen, but stays: move it to its starting space, or the nearest free one. It never "
            "heals, and whatever would hurt it hurts the nearest living allied hero. It still takes turns, strikes "
            "and guards (ruling). Damage beyond what felled it is lost (ruling).",
            "For each card you must draw and cannot, each of your fighters on the board takes 2 (base).",
            "With an empty deck and your hero on your own Nexus, you may shuffle your discards into a new deck. In "
            "the extreme variant, the top ten leave the game first.",
            "An effect that places a fighter in any space cannot choose an enemy starting space or a standing enemy "
            "tower. Moving, and placing in a set space, work as usual.",
        ),
    ),
    RulesSection(
        "Towers and the Nexus",
        (
            "A tower has 2 health and 1 defence. A Nexus has 15 health and no defence (ruling).",
            "To strike one, your hero must be next to it with no enemy hero on it. Discard a card: it deals its BOOST, "
            "less the defence. Sidekicks neither strike nor guard.",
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
            "Attack one and it strikes back once, as your turn ends. A card effect alone does not provoke it (ruling).",
            "It strikes its attacker if in range, else the nearest fighter. If both teams are as near, it picks the "
            "team that attacked it last. Within a team, that team chooses.",
            "With nobody in range it heals fully, and its pile is discarded.",
            "The last damage wins its bonus for that team. Everyone shuffles their cards from the pile back into "
            "their deck (ruling); a setting lets only the winners.",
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
            "Infernal: your cards attack for 1 more. It adds nothing to a strike on a structure.",
            "Ocean: each healing effect heals 1 more.",
            "Cloud: your heroes maneuver 1 space further.",
            "Mountain: your cards defend for 1 more. With a tower’s bonus it is still +1 in all.",
            "Baron: your BOOST values are 1 higher, strikes too. A second adds nothing and takes no slot (ruling).",
            "A team keeps three at most. On gaining a fourth it discards any one at once.",
        ),
    ),
)
