"""Every game, by the permanent names that records and saves hold."""

from boneyard.chain import variants as chain
from boneyard.errors import SetupError
from boneyard.notation import excerpt
from boneyard.rules import AnyRules, either
from boneyard.triangles import variants as triangles

VARIANTS: tuple[AnyRules, ...] = (*chain.VARIANTS, *triangles.VARIANTS)


def find_rules(game: str, name: str = "classic") -> AnyRules:
    named = {rules.name: rules for rules in VARIANTS if rules.game == game}
    if not named:
        games = either(dict.fromkeys(rules.game for rules in VARIANTS))
        raise SetupError(f"there is no game {excerpt(str(game))}: choose {games}")
    if str(name) not in named:
        raise SetupError(f"{game} has no rules {excerpt(str(name))}: choose {either(named)}")
    return named[name]
