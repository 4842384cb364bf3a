"""How often equal bots share a place, and different bots do not, in tournaments of 1,000 games."""

from dataclasses import replace
from statistics import fmean

from alea_ai.tournament.competition import Competition

SEEDS = 100
COPIES = ["ev"] * 10
CHAIN = [f"threshold:{number}" for number in range(2, 22, 2)]
CASES = {
    "ten `ev`, with a folder's dice": ("centurion", COPIES, {"fresh_dice": True}),
    "ten `ev`, `table` and `random`": ("centurion", [*COPIES, "table", "random"], {}),
    "the same, with a folder's dice": (
        "centurion",
        [*COPIES, "table", "random"],
        {"fresh_dice": True},
    ),
    "ten `random`": ("centurion", ["random"] * 10, {}),
    "ten `random`, `--same-dice`": ("centurion", ["random"] * 10, {"same_dice": True}),
    "ten `random`, with Romanoff too, `--no-adjust`": (
        "centurion,romanoff",
        ["random"] * 10,
        {"adjust": False},
    ),
    "`table`, `ev` and `random`": ("centurion", ["table", "ev", "random"], {}),
    "`threshold:2`, `4` and so on to `20`": ("centurion", CHAIN, {}),
}


def places_by_kind(game, bots, seed, fresh_dice=False, **settings):
    """Gives the set of places that the copies of each bot took."""
    competition = Competition(game, bots, seed=seed, jobs=1, options={"target": 50}, **settings)
    if fresh_dice:  # Play in bulk knows no fresh dice, and keeping records rules it out.
        for tournament in competition.tournaments:
            tournament.plan = replace(tournament.plan, fresh_dice=True, records=True)
    competition.play()
    places = {}
    for standing in competition.report().standings:
        places.setdefault(standing.bot.partition("-")[0], set()).add(standing.place)
    return list(places.values())


def main():
    print("| bots | copies share a place | different bots do not | mean number of places |")
    print("| --- | --- | --- | --- |")
    for name, (game, bots, settings) in CASES.items():
        runs = [places_by_kind(game, bots, seed, **settings) for seed in range(SEEDS)]
        counts = [len(set().union(*run)) for run in runs]
        together = fmean(all(len(places) == 1 for places in run) for run in runs)
        apart = fmean(sum(map(len, run)) == count for run, count in zip(runs, counts, strict=True))
        kinds = len(set(bots))
        cells = [
            f"{together:.1%}" if kinds < len(bots) else "-",
            f"{apart:.1%}" if kinds > 1 else "-",
        ]
        print(f"| {name} | {' | '.join(cells)} | {fmean(counts):.1f} |", flush=True)


if __name__ == "__main__":
    main()
