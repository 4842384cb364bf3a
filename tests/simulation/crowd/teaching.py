"""Teachers upload and correct packs and hold classes, and pupils answer."""

from msgspec.structs import replace

from alea import protocol as p
from alea.errors import AleaError
from alea.quiz import Item, Pack
from tests.simulation.crowd.actions import action, anybody, has_key, is_free
from tests.simulation.model.classes import check_mark

CHOICES = ("aqua", "ignis", "terra")
QUESTIONS = 3  # in a pack
GAMES = (("dado-romano", {"rounds": 5, "minutes": 0}), ("tributum", {"turns": 3}))


def is_teaching(client):
    return client.teaching


def choose_answer(world, question):
    return world.rng.choice(question.choices or CHOICES)


def _key_of(world, pack):
    return {text: right for text, right in world.model.key.items() if text.startswith(f"{pack}:")}


async def _upload(world, client, name, class_code=""):
    """Sends a pack, whose questions follow from its name and whose key is new."""
    key = {f"{name}: which is {n}?": world.rng.choice(CHOICES) for n in range(QUESTIONS)}
    items = tuple(
        Item("question", text, (right,), tuple(other for other in CHOICES if other != right))
        for text, right in key.items()
    )
    model, account = world.model, world.model.accounts[client.account]
    is_new = name not in account.packs
    world.note(client, "uploads", key, "for", class_code or "no class")
    if is_new:
        account.packs.append(name)
    try:
        await world.server.hub.keep_pack(client.visitor, Pack(name, items), class_code)
    except AleaError as error:
        world.note(client, "is refused:", error)
        if is_new:
            account.packs.remove(name)
        return
    world.counts["upload" if is_new else "correction of a pack"] += 1
    model.key.update(key)
    if class_code:
        assert class_code in model.classes_of(world.account_of(client)), "It is another's class."
        model.classes[class_code].pack = name
    for each in model.classes.values():
        if each.pack == name:
            each.key.update(key)


@action(2, by=has_key)
async def upload_a_pack(world, client):
    """Now and then it is for a class, which may be somebody else's."""
    rng, classes = world.rng, list(world.model.classes)
    name = rng.choice([*client.welcome.packs[:3], f"pack{next(world.numbers)}"])
    await _upload(
        world, client, name, rng.choice(classes) if classes and rng.random() < 0.3 else ""
    )


@action(8, by=is_teaching)
async def correct_the_pack_of_a_class(world, teacher):
    code = teacher.teaching.code
    if name := world.model.classes[code].pack:
        await _upload(world, teacher, name, world.rng.choice((code, "")))


@action(0.5, by=lambda client: has_key(client) and client.welcome.packs)
async def remove_a_pack(world, client):
    name = world.rng.choice(client.welcome.packs)
    world.note(client, "removes", name)
    try:
        await world.server.hub.remove_pack(client.visitor, name)
    except AleaError as error:
        world.note(client, "is refused:", error)
        return
    assert all(each.pack != name for each in world.model.classes.values()), "A class had the pack."
    world.model.accounts[client.account].packs.remove(name)
    world.counts["removal of a pack"] += 1


@action(0.5, by=is_free)
async def ask_for_anothers_pack(world, client):
    accounts = world.model.accounts
    others = (each for each in accounts.all.values() if each is not accounts[client.account])
    if packs := [name for other in others for name in other.packs]:
        request = p.Open("dado-romano", quiz=world.rng.choice(packs))
        assert await world.ask(client, request) is None, f"{client} is given another's pack."


@action(2, by=lambda client: has_key(client) and is_free(client))
async def hold_a_class(world, teacher):
    """The teacher goes back to a class or opens one, and calls some pupils in."""
    rng, answer = world.rng, await world.ask(teacher, p.AskClasses())
    if answer and answer.classes and rng.random() < 0.7:
        await world.ask(teacher, p.Join(rng.choice(answer.classes).code))
    else:
        await _open_class(world, teacher)
    if teacher.teaching:
        free = list(filter(is_free, world.clients))
        for pupil in rng.sample(free, min(len(free), 3)):
            await _enrol(world, pupil, teacher.teaching.code)
        await world.ask(teacher, p.Start())


async def _open_class(world, teacher):
    rng = world.rng
    if not teacher.welcome.packs:
        await _upload(world, teacher, f"pack{next(world.numbers)}")
    pack = rng.choice(world.model.accounts[teacher.account].packs or [""])
    request = p.OpenClass(*rng.choice(GAMES), rng.choice((2, 4)), pack, rng.random() < 0.8)
    clocks = {"minutes": rng.choice((0, 2)), "gentle_seconds": rng.choice((0, 10, 45))}
    if await world.ask(teacher, replace(request, **clocks)):
        opened = world.model.classes[teacher.teaching.code]
        opened.pack, opened.key = pack, _key_of(world, pack)


@action(0.5, by=is_free)
async def come_late_to_a_class(world, client):
    if codes := list(world.model.classes):
        await _enrol(world, client, world.rng.choice(codes))


async def _enrol(world, client, code):
    if await world.ask(client, p.Join(code)):
        world.model.classes[code].lease.use()
        if client.attending and not client.attending.name:
            await world.ask(client, p.Enrol(f"Pupil {next(world.numbers)}"))


@action(200, by=lambda client: client.attending and client.attending.question)
async def answer_the_rounds_question(world, pupil):
    place, question = pupil.attending, pupil.attending.question
    given, room = choose_answer(world, question), world.model.classes[place.code]
    if marked := await world.ask(pupil, p.AnswerRound(question.round, given)):
        room.answers[place.name, question.text, given] += 1
        is_known = check_mark(room.key, question.text, given, marked)
        assert is_known or not room.pack, f"The class is asked {question.text!r}, from no pack."
        world.counts["mark in a class"] += 1


@action(10, by=is_teaching)
async def direct_a_class(world, teacher):
    orders = (p.Start(), p.Pause(True), p.Pause(False), p.Pause(False), p.LastRound(), p.EndClass())
    await world.ask(
        teacher, world.rng.choice((*orders, p.LeaveClass(), p.AskClasses(), p.Admit(True)))
    )


@action(2, by=lambda client: client.teaching and client.teaching.pupils)
async def play_for_a_pupil(world, teacher):
    await world.ask(teacher, p.PlayFor(world.rng.choice(teacher.teaching.pupils).id))


@action(2, by=lambda client: client.teaching and client.teaching.pupils)
async def remove_a_pupil(world, teacher):
    room, pupil = teacher.teaching.code, world.rng.choice(teacher.teaching.pupils)
    account = world.model.classes[room].pupils.pop(pupil.name, None)
    if await world.ask(teacher, p.RemovePupil(pupil.id)):
        world.model.classes[room].remove_pupil(pupil.name)
    elif account:
        world.model.classes[room].pupils[pupil.name] = account


@action(1.5, by=lambda client: client.is_in_class)
async def delete_a_class(world, client):
    room = world.model.classes[(client.teaching or client.attending).code]
    room.is_deleted = bool(client.teaching)
    await world.ask(client, p.DeleteClass())
    room.is_deleted = False


@action(2, by=anybody)
async def ask_for_a_report(world, client):
    """Those who teach no class ask for somebody else's."""
    if codes := world.model.classes_of(world.account_of(client)) or list(world.model.classes):
        await world.ask(client, p.AskReport(world.rng.choice(codes)))


action(10, by=is_teaching)(ask_for_a_report)


@action(10, by=lambda client: client.attending and client.attending.status != "playing")
async def go_home(world, pupil):
    await world.drop(pupil)
