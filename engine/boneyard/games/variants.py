"""Every game, by the permanent names that records and saves hold."""

from boneyard.core.notation import excerpt
from boneyard.core.refusals import SetupError
from boneyard.core.rules import AnyRules, either
from boneyard.games.chain import variants as chain
from boneyard.games.triangles import variants as triangles

VARIANTS: tuple[AnyRules, ...] = (*chain.VARIANTS, *triangles.VARIANTS)


def find_rules(game: str, name: str = "classic") -> AnyRules:
    named = {rules.name: rules for rules in VARIANTS if rules.game == game}
    if not named:
        games = either(dict.fromkeys(rules.game for rules in VARIANTS))
        raise SetupError(f"there is no game {excerpt(str(game))}: choose {games}")
    if str(name) not in named:
        raise SetupError(f"{game} has no rules {excerpt(str(name))}: choose {either(named)}")
    return named[name]
