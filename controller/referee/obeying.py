"""What each command does. One that makes no sense in this phase changes nothing."""

from dataclasses import replace

from controller.referee import commands
from controller.referee.arranging import Arrangement
from controller.referee.commands import Command
from controller.referee.offers import offer_marks
from controller.referee.phases import IN_A_GAME, Event, Phase
from controller.referee.placing import Turn
from controller.referee.proceedings import Proceedings
from controller.referee.view import Sound
from controller.rules import Game, Side


def obey(on: Proceedings, command: Command) -> None:
    table, game = on.table, on.table.game
    match command:
        case commands.Press(side):
            ordering = on.orders_with_buttons(side)
            if answer := on.panels[side].press(command, table, on.now, ordering=ordering):
                obey(on, answer)
        case commands.Ok(side, held):
            _ok(on, side, held)
        case commands.Configure(setup):
            on.table = replace(table, setup=setup)
        case commands.Start(setup):
            on.start(setup or table.setup)
        case commands.Rematch():
            on.rematch()
        case commands.Load(loaded, computer):
            on.table = replace(table, setup=replace(table.setup, computer=computer))
            on.load(loaded)
        case commands.Abandon() if game:
            on.change(table.having(None), Event.ABANDON)
        case commands.Undo() if game and (game.moves or game.resigned):
            on.change(table.undone(), Event.SET_UP)
            on.sound(Sound.UNDONE)
        case commands.MarkBroken(holes) if not on.put_away:
            on.table = table.marking(holes)
        case commands.ClearBroken(holes):
            on.table = table.clearing(holes)
        case commands.Knock(side, ticket):
            on.panels[side].knock(ticket, on.now)
        case commands.StartLesson():
            on.lesson_wanted = True
        case _ if game and on.phase in IN_A_GAME:
            _in_a_game(on, game, command)


def _in_a_game(on: Proceedings, game: Game, command: Command) -> None:
    table = on.table
    match command:
        case commands.Pause() | commands.Resume():
            on.table = replace(table, paused=isinstance(command, commands.Pause))
        case commands.Resign(side):
            on.change(table.having(game.resign(side)), Event.RESIGN)
            on.sound(Sound.WON)
        case commands.Recheck():
            on.change(replace(table, arranged=False), Event.SET_UP)
        case commands.Order(side, tiles):
            if side in game.awaited_orders and sorted(tiles) == sorted(game.hand(side)):
                on.order(game.order(side, tiles), side)
        case commands.TakeOffer(None, marks):
            on.table, on.hands_off = table.marking(marks, len(game.moves)), True
        case _ if on.turn and on.phase is Phase.PLACING:
            _in_a_turn(on, game, on.turn, command)


def _in_a_turn(on: Proceedings, game: Game, turn: Turn, command: Command) -> None:
    match command:
        case commands.TakeOffer(placement, marks) if placement:
            on.play(placement, marks)
            on.hands_off = True
        case commands.ComputerPlays(placement) if turn.by_computer and placement in game.placements:
            on.play(placement)
        case commands.AskHint(side) if side is turn.placer and on.equipment.hints:
            turn.hint_wanted = not turn.hint and not turn.by_computer
        case commands.ShowHint(placement) if turn.hint_wanted and placement in game.placements:
            turn.hint, turn.hint_wanted = placement, False
        case commands.Undo() if turn.ruling.verdict:
            # With no move to take back, this is still the way to mark several stuck switches.
            obey(on, commands.Recheck())


def _ok(on: Proceedings, side: Side, held: bool) -> None:
    if on.phase is Phase.READY or (held and on.put_away):
        on.start(on.table.setup)
    elif on.phase is Phase.OVER and held:
        on.rematch()
    elif on.phase is Phase.PAUSED:
        obey(on, commands.Resume())
    elif on.phase is Phase.ARRANGING and on.arrangement:
        _ok_in_arranging(on, on.arrangement, side)
    elif on.phase is Phase.PLACING and on.turn and not on.turn.by_computer:
        if side is on.turn.placer and (placement := on.turn.playable):
            on.play(placement)
            on.hands_off = True
        elif offer := on.turn.offer(side):
            on.offer(side, offer)
        else:
            on.turn.guide_otherwise()


def _ok_in_arranging(on: Proceedings, arrangement: Arrangement, side: Side) -> None:
    if on.end_arranging() or on.swept_clean:
        return
    wanted = arrangement.wanted
    offer = offer_marks(on.sight.extra(wanted) | on.sight.missing(wanted))
    on.offer(side, offer)
    if not offer:
        # Too much is wrong to mark it, yet the step on show may be impossible: a stuck switch
        # passes for a strip that never moves.
        arrangement.guide_otherwise(on.sight)
