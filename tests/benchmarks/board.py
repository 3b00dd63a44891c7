"""A fight of 48 on a board of 48 by 27 with a picture, with 500 walls and then with 5,000."""

import io
import random

from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from keeper.brightline.board.fog import lifted_by_sight
from keeper.brightline.model.board import Board, Fog, MapPicture, Segment
from keeper.storage.files import save
from keeper.storage.map_pictures import scaled_map_picture
from keeper.storage.scene_pictures import store_picture
from keeper.ui.brightline.encounter.board.view import BoardView
from tests.benchmarks.encounter import big_fight
from tests.benchmarks.measuring import (
    milliseconds,
    open_window,
    repainted,
    report_p95,
    settle,
    wait_for,
)
from tests.driver import move_mouse

COLUMNS, ROWS = 48, 27
LEFT = Qt.MouseButton.LeftButton


def walls(count):
    """Rooms of 6 by 9 with gaps for doorways. More walls cut the same ones shorter."""
    chance = random.Random(1)
    sides = [((x, y), (0, 1)) for x in range(6, COLUMNS, 6) for y in range(ROWS) if y % 9 != 4]
    sides += [((x, y), (1, 0)) for y in range(9, ROWS, 9) for x in range(COLUMNS) if x % 6 != 3]
    made = []
    for at, ((x, y), (across, down)) in enumerate(sides):
        pieces = count // len(sides) + (at < count % len(sides))
        points = [(x + across * n / pieces, y + down * n / pieces) for n in range(pieces + 1)]
        points[1:-1] = [tuple(e + chance.uniform(-0.05, 0.05) for e in p) for p in points[1:-1]]
        made += [Segment(*points[n : n + 2]).line for n in range(pieces)]
    return made


def on_a_board(fight, path, wall_count):
    data = io.BytesIO()
    Image.effect_noise((480, 270), 60).resize((4800, 2700)).convert("RGB").save(data, "JPEG")
    name = store_picture(path, scaled_map_picture(data.getvalue()).data)
    picture = MapPicture(name=name, columns=COLUMNS, rows=ROWS)
    board = Board(columns=COLUMNS, rows=ROWS, walls=walls(wall_count), picture=picture)
    squares = [(x, y) for x in range(1, COLUMNS, 4) for y in range(1, ROWS, 7)]
    random.Random(2).shuffle(squares)
    placed = [each.but(square=at) for each, at in zip(fight.combatants, squares, strict=False)]
    return lifted_by_sight(fight.but(board=board, fog=Fog(), combatants=placed))


def turn_in(window):
    page = window.workspace.pages.page
    return repainted(lambda _: page.controller.next_turn())


def measure(window):
    """Return the times of a drag's frames, of drops, of a pan's frames and of turns, by name."""
    view = window.findChild(BoardView)
    wait_for(lambda: view.picture.image)
    viewport, document = view.viewport(), window.workspace.pages.page.document
    key = document.value.heroes[0].key
    chance = random.Random(3)

    def pixel(square):
        return view.pixel_of((square[0] + 0.5, square[1] + 0.5)).toPoint()

    frames, drops = [], []
    for _ in range(30):
        taken = {each.square for each in document.value.combatants}
        free = [(x, y) for x in range(COLUMNS) for y in range(ROWS) if (x, y) not in taken]
        goal = chance.choice(free)
        start, end = pixel(document.value.get(key).square), pixel(goal)
        QTest.mousePress(viewport, LEFT, pos=start)
        for step in range(1, 11):
            spot = start + (end - start) * step / 10
            frames.append(milliseconds(lambda s=spot: (move_mouse(viewport, s, LEFT), settle())))
        drops.append(
            milliseconds(lambda e=end: (QTest.mouseRelease(viewport, LEFT, pos=e), settle()))
        )
        assert document.value.get(key).square == goal
    turn = turn_in(window)
    pans = []
    for _ in range(3):
        view.zoom_by(2)
        settle()
        middle, held = viewport.rect().center(), Qt.MouseButton.MiddleButton
        QTest.mousePress(viewport, held, pos=middle)
        for step in (*range(30), *range(30, -30, -1)):
            spot = middle + QPoint(12 * step, 6 * step)
            pans.append(milliseconds(lambda s=spot, h=held: (move_mouse(viewport, s, h), settle())))
        QTest.mouseRelease(viewport, held, pos=middle)
    return {"A drag's frame": frames, "A drop": drops, "A pan's frame": pans, "A turn": turn}


def run(scratch):
    fight = big_fight()
    for count in (500, 5_000):
        path = scratch / f"{count} walls.json"
        save(path, on_a_board(fight.but(id=str(count)), path, count))
        window = open_window(path)
        for name, times in measure(window).items():
            report_p95(f"{name}, {count:,} walls (ms)", times)
        window.close()
