"""A change to a class is whole or not made, and a deleted name leaves the database's files."""

import sqlite3
from contextlib import closing, contextmanager, nullcontext

import pytest

from alea import protocol as p
from alea_server.errors import StoreError
from tests.server.harness import arrive, seat_together, server_hub
from tests.server.hub.test_classes import enrol, open_class, order
from tests.terminal import until


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr("alea_server.store.database.ERASE_AGAIN_SECONDS", 0.01)
    monkeypatch.setattr("alea_server.store.commits.PATIENCE_MS", 20)


@contextmanager
def holding(folder, statement):
    with closing(sqlite3.connect(folder / "server.db")) as other:
        other.executescript(statement)
        yield


@pytest.mark.parametrize("has_reader", [False, True])
@pytest.mark.parametrize("way", ["delete_account", "remove_pupil", "rename_pupil", "delete_class"])
async def test_a_deleted_name_leaves_the_files(tmp_path, way, has_reader):
    def is_in_files():
        files = (path.read_bytes().lower() for path in tmp_path.glob("server.db*"))
        return any(b"xanth" in content for content in files)

    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub)
        await enrol(hub, code, "Bob")
        if way == "delete_account":
            await seat_together(await arrive(hub, "Xanthe"), await arrive(hub, "ben"))
        else:
            await enrol(hub, code, "Xanthe", "key-1")
        pupil = (await order(teacher, p.Start)).pupils[-1].id
        assert is_in_files()
        with holding(tmp_path, "BEGIN; SELECT * FROM games") if has_reader else nullcontext():
            match way:
                case "delete_account":
                    await hub.delete_account(await hub.accounts.named("Xanthe"))
                case "remove_pupil":
                    await order(teacher, p.RemovePupil, pupil)
                case "rename_pupil":
                    await order(teacher, p.RenamePupil, pupil, "Cleo")
                case "delete_class":
                    await teacher.ask(p.DeleteClass(), p.LeftClass)
            await (await arrive(hub, "late")).catch_up()  # Nobody waits for the reader.
        await until(lambda: not is_in_files())


@pytest.mark.parametrize(
    "request_", [p.EndClass(), p.DeleteClass(), p.RemovePupil(1), p.Pause(True), "admin delete"]
)
async def test_what_the_store_refuses_leaves_the_class_playing(tmp_path, request_):
    async with server_hub(tmp_path) as hub:
        teacher, code = await open_class(hub, "centurion", {})
        pupils = [await enrol(hub, code, name) for name in ("Ann", "Bob")]
        await order(teacher, p.Start)
        with holding(tmp_path, "BEGIN IMMEDIATE"):
            if request_ == "admin delete":
                with pytest.raises(StoreError):
                    await hub.delete_account(await hub.accounts.named("magistra"))
            else:
                assert await teacher.refusal(request_) == "storage"
        for pupil in pupils:
            await pupil.ask(p.Hurry(request_id=5), p.Done)
            assert pupil.view and not pupil.heard(p.Left)
        await next(pupil for pupil in pupils if pupil.view.prompt).move("roll")
        assert len((await order(teacher, p.EndClass)).pupils) == 2
