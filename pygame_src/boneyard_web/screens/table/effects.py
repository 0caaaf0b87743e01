"""The commands that change nothing but what is seen and heard."""

from boneyard_web.board.commands import steer
from boneyard_web.board.stage import Stage
from boneyard_web.games.commands import Focus, PlaySound
from boneyard_web.screens.context import Context
from boneyard_web.screens.table.commands import Reveal, ThrowFrom
from boneyard_web.ui.markup import Command


def carry_out(command: Command, context: Context, stage: Stage) -> None:
    host = context.host
    match command:
        case PlaySound(sound, delay):
            context.sound(sound, delay)
        case Focus(selector):
            host.focus(selector)
        case Reveal(selector):
            host.reveal(selector)
        case ThrowFrom(selector):
            stage.throw_from(host.locate("#carried") or host.locate(selector))
        case _:
            steer(stage, command)
