"""Runs a table with no event loop: the store is a list, and time passes when a test says so."""

from copy import deepcopy
from itertools import count
from math import inf
from random import Random

import pytest

from alea import protocol as p
from alea.client.table_view import TableView
from alea.quiz import builtin_pack
from alea_ai.bots import make_bot
from alea_server.config import LOCAL, Limits, Policy
from alea_server.errors import RefusalError
from alea_server.table.effects import AskBot, FetchQuestions, Save, Tell, WakeAt
from alea_server.table.machine import Table
from alea_server.table.member import Account, Member
from alea_server.table.opening import new_table

_ids = count(1)


class Player(Member):
    """Keeps all that it is told, and follows it as a screen would."""

    def __init__(self, name, account=None, *, guest=False, bot=False):
        super().__init__(account or Account(next(_ids), name, guest, {}, frozenset()), bot, pace=0)
        self.events, self.view = [], None

    def hear(self, event):
        self.events.append(event)
        if isinstance(event, p.Seated):
            self.view = TableView(event)
        else:
            self.view.follow(event)

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def last(self, kind):
        return self.heard(kind)[-1]

    @property
    def notices(self):
        return [notice.text for notice in self.heard(p.Notice)]


class Rig:
    def __init__(self, saved, policy, pack=None):
        self.policy, self.pack = policy, pack or builtin_pack()
        self.saved, self.moves, self.seen, self.failure = saved, [], [], ""
        self.now, self.alarm = 1000, inf
        self.restart()

    def restart(self):
        """Forgets all that was not saved."""
        self.table = Table(deepcopy(self.saved), self.moves, self.policy)

    def run(self, step, *args):
        self._perform(step(self.table, self.now, *args))
        self.wait(0)

    def wait(self, seconds):
        until = self.now + seconds
        while self.alarm <= until:
            self.now, self.alarm = max(self.now, self.alarm), inf
            self._perform(self.table.wake(self.now))
        self.now = until

    def _perform(self, effects):
        table = self.table
        for effect in effects:
            match effect:
                case FetchQuestions(learner):
                    seen = [item for who, item in self.seen if who == learner]
                    effects += table.put_question(self.now, self.pack, seen, "")
                case Save(saved, first, moves, seen):
                    if not self.failure:
                        self.saved, self.moves[first:] = deepcopy(saved), moves
                        self.seen += seen
                    effects += table.show(self.now, self.failure)
                case Tell(member, events):
                    for event in events:
                        member.hear(event)
                case AskBot(spec, _, prompt, state, seed):
                    move = make_bot(spec, table.game, Random(seed)).choose(state)
                    effects += table.hear_bot(self.now, prompt.id, move)
                case WakeAt(time):
                    self.alarm = time

    def send(self, player, request):
        self.run(Table.handle, player, request)

    def refusal(self, player, request):
        with pytest.raises(RefusalError) as refused:
            self.send(player, request)
        return refused.value.code

    def move(self, player, move=None, answer=""):
        """Makes a move, by default the last legal one, and gives the moves that came with it."""
        prompt, before = player.view.prompt, len(player.heard(p.Moved))
        self.send(player, p.Act(prompt.id, move or prompt.legal[-1], answer))
        return player.heard(p.Moved)[before].moves

    def play(self, player, *moves):
        for move in moves:
            self.move(player, move)


def seat_together(host, *others, policy=None, pack=None, game="centurion", start=True, **terms):
    policy = policy or Policy()
    terms = {"seats": max(2, 1 + len(others)), "bots": ("random",)} | terms
    rig = Rig(new_table(p.Open(game, **terms), host, policy), policy, pack)
    for player in (host, *others):
        rig.run(Table.sit, player)
    if start:
        rig.send(host, p.Start())
    return rig


def alone(game="centurion", **terms):
    """A table at a local hub, and the person at its keyboard."""
    me = Player("Red")
    return seat_together(me, policy=LOCAL, game=game, **terms), me


def server(**limits):
    return Policy(Limits(**limits))
