"""`serve`, and the commands that act on a running parlour."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from jantaku.cli.common import DEFAULT_DATA, FAILED, Data, Json, complain, emit
from jantaku.language import InputError, Text

if TYPE_CHECKING:
    from jantaku.parlour.parlour import Parlour


def serve(
    data: Data = DEFAULT_DATA,
    sim: Annotated[int, typer.Option(min=0, max=64, help="Add this many simulated tables, with players.")] = 0,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The console's port.")] = 8400,
    host: Annotated[
        str, typer.Option(help="The address to listen on. 0.0.0.0 lets tablets and phones in, with HTTPS for staff.")
    ] = "127.0.0.1",
    tls_cert: Annotated[
        Path | None, typer.Option(exists=True, dir_okay=False, help="Use this PEM certificate, and not the host's own.")
    ] = None,
    tls_key: Annotated[Path | None, typer.Option(exists=True, dir_okay=False, help="Its private key.")] = None,
    pace: Annotated[float, typer.Option(min=1, max=20, help="How many times slower the simulated players move.")] = 1.5,
    samples: Annotated[
        bool, typer.Option("--samples", help="Fill an empty parlour with a sample shop and its last two months.")
    ] = False,
) -> None:
    """Run the parlour's tables and the staff console."""
    with _running(data, sim, pace, samples) as parlour:
        from jantaku.console.server import run_console  # The tables play on while the web libraries load.

        run_console(parlour, host, port, tls_cert, tls_key)


def start(
    data: Data = DEFAULT_DATA, port: Annotated[int, typer.Option(min=0, max=65535, help="The console's port.")] = 8400
) -> None:
    """Run the parlour for this computer and staff's phones, and open the browser. The first time, it sets up."""
    with _running(data) as parlour:
        from jantaku.console.server import run_console

        run_console(parlour, "0.0.0.0", port, None, None, partial(_open_browser, parlour))


@contextmanager
def _running(data: Path, sim: int = 0, pace: float = 1, samples: bool = False) -> Iterator["Parlour"]:
    import gc
    import logging
    import signal
    import sys
    from contextlib import ExitStack, closing

    from jantaku.files import sole_use
    from jantaku.housekeeping import Housekeeping
    from jantaku.journal.database import migrate_as_owner
    from jantaku.parlour.parlour import Parlour
    from jantaku.parlour.settings import SETTINGS_FILE, changing_settings

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    sys.setswitchinterval(0.001)  # how long a board's bytes wait to be read, while another table searches
    gc.set_threshold(50_000)  # a search makes many objects and no cycles, and every table stops for a collection
    _give_memory_back()
    with ExitStack() as stack:
        stack.enter_context(sole_use(data, "serve"))
        migrate_as_owner(data)
        if not (data / SETTINGS_FILE).exists():
            with changing_settings(data):
                pass
        parlour = stack.enter_context(closing(Parlour(data)))
        if sim:
            from jantaku.sim.parlour_tables import SimulatedTable

            tables = [
                stack.enter_context(closing(SimulatedTable(parlour, number, pace))) for number in range(1, sim + 1)
            ]
            parlour.reload()
        if samples:
            from jantaku.sim.samples import add_samples

            add_samples(parlour)  # before any table plays, since it sets the clock back
        for table in tables if sim else ():
            table.start()
        stack.enter_context(closing(Housekeeping(parlour)))
        yield parlour


def _give_memory_back() -> None:
    """Left to itself, glibc keeps a heap for each port's thread, and the 19 MiB that checking a password takes."""
    import ctypes
    import platform

    mmap_threshold, arena_max = -3, -8  # M_MMAP_THRESHOLD and M_ARENA_MAX, in malloc.h
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(mmap_threshold, 128 * 1024)
        ctypes.CDLL(None).mallopt(arena_max, 1)


def _open_browser(parlour: "Parlour", port: int) -> None:
    import threading
    import webbrowser

    from jantaku.first_use import is_new
    from jantaku.parlour.accounts import Accounts

    address, accounts = f"http://127.0.0.1:{port}/", Accounts(parlour.database)
    if is_new(parlour):
        manager = next(account.name for account in accounts.all() if account.role == "manager")
        address += f"welcome/{accounts.new_login(manager)}"
    print(f"このパソコンで開く / On this computer: {address}", flush=True)
    # Some browsers return only when they are closed.
    threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def ruling(
    table: str,
    what: Annotated[
        str | None,
        typer.Argument(
            help="A foul such as shown-tile; or uphold, overrule, undo, undo-hand, confirm. "
            "With none, the table's rulings."
        ),
    ] = None,
    target: Annotated[
        str | None, typer.Argument(help="The offender's wind (E, S, W, N) or seat; for undo, the ruling's number.")
    ] = None,
    tile: Annotated[str | None, typer.Option(help="The tile that the foul concerns.")] = None,
    only_called: Annotated[bool, typer.Option("--only-called", help="A false win's hand was not shown.")] = False,
    reason: str = "",
    by: Annotated[str | None, typer.Option(help="Who rules. By default, the user's login name.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the effect, and change nothing.")] = False,
    as_json: Json = False,
    data: Data = DEFAULT_DATA,
) -> None:
    """Enter a ruling on a running table, or undo one. Both are journalled."""
    from jantaku.parlour.inbox import ask_service

    view = ask_service(data, ask="table", table=table)
    if what is None:
        emit({key: view[key] for key in ("suspected", "rulings")}) if as_json else _print_rulings(view)
        return
    command = _ruling_command(what, target, view) | {
        "by": by or getpass.getuser(),
        "reason": reason,
        "step": view["step"],
    }
    command |= (
        {"tile": tile} if command["do"] == "foul" else {"shown": not only_called} if command["do"] == "decide" else {}
    )
    try:
        effect = ask_service(data, ask="preview" if dry_run else "command", table=table, command=command)
    except InputError as error:
        emit({"error": str(error)}) if as_json else complain(error)
        raise typer.Exit(FAILED) from error
    if as_json:
        emit(effect)
        return
    if effect["foul"]:
        print(_foul_line(effect["foul"] | {"number": effect["ruling"]}, view))
    print(
        f"{effect['round']}-{effect['honba']}: {effect['points_before']} -> {effect['points']}" + " (dry run)" * dry_run
    )


def _ruling_command(what: str, target: str | None, view: dict[str, Any]) -> dict[str, Any]:
    from jantaku.rules.checks import nearest
    from jantaku.rules.fouls import Foul
    from jantaku.rules.parsing import tidy

    word, given = tidy(what).replace("_", "-"), tidy(target or "")
    if word in ("uphold", "overrule"):
        return {"do": "decide", "upheld": word == "uphold"}
    if word in ("undo-hand", "confirm"):
        return {"do": word} | ({"replay": True} if word == "undo-hand" else {})
    if word == "undo":
        numbers = [int(given)] if given.isdecimal() else [] if given else [r["number"] for r in view["rulings"][-1:]]
        if not numbers:
            raise InputError("give the number of the ruling to undo", "取り消す裁定の番号を指定してください")
        return {"do": "revoke", "ruling": numbers[0]}
    if word not in list(Foul):
        hint = nearest(word, [*Foul, "uphold", "overrule", "undo"])
        raise InputError(
            f"there is no foul '{what}'.{hint.en} There are: {', '.join(Foul)}",
            f"反則「{what}」はありません。{hint.ja}",
        )
    names = {
        seat["seat"]: (seat["wind"].lower(), str(seat["seat"]), "東南西北"["ESWN".index(seat["wind"])])
        for seat in view["seats"]
    }
    seats = [seat for seat, known in names.items() if given in known]
    if not seats:
        raise InputError(
            "name a seat in play: E, S, W or N, or its number from 0", "対局中の席（E, S, W, N）を指定してください"
        )
    return {"do": "foul", "foul": word, "seat": seats[0]}


def _foul_line(foul: dict[str, Any], view: dict[str, Any]) -> str:
    verdict = "却下 / overruled" if foul["upheld"] is False else f"{foul['penalty']['ja']} / {foul['penalty']['en']}"
    who = view["seats"][foul["seat"]]["wind"]
    return f"#{foul['number'] or '?'} {who} {foul['label']['ja']} / {foul['label']['en']}: {verdict}"


def _print_rulings(view: dict[str, Any]) -> None:
    fouls = [*view["rulings"], *filter(None, [view["suspected"]])]
    print("\n".join(_foul_line(foul, view) for foul in fouls) or "この局の裁定はありません / no rulings in this hand")


def account(
    name: str,
    manager: Annotated[
        bool | None,
        typer.Option(
            "--manager/--staff",
            help="Managers alone change rulesets and accounts. With neither, an account keeps its role, "
            "and a new one is a manager.",
        ),
    ] = None,
    data: Data = DEFAULT_DATA,
) -> None:
    """Create a console account, or give one a new password."""
    from jantaku.journal.database import JOURNAL_FILE, Database
    from jantaku.parlour.accounts import Accounts

    password = typer.prompt("パスワード / Password", hide_input=True, confirmation_prompt=True)
    accounts = Accounts(Database(data / JOURNAL_FILE))
    if manager is None:
        manager = accounts.role_of(name) != "staff"
    accounts.set(name, "manager" if manager else "staff", password)
    role = Text("manager", "店長") if manager else Text("staff", "スタッフ")
    print(f"保存しました / Saved: {name} ({role})")
