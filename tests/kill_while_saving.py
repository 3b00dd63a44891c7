"""Kills a saving process again and again, and checks the file each time.

`python -m tests.kill_while_saving [TIMES]`. The default is 200. It needs a system with fork.
"""

import os
import random
import signal
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from keeper.storage.file_format import encode
from keeper.storage.files import OpenFile
from tests.makers import dana_holt


def main(times):
    heroes = [dana_holt(notes=letter * 150_000, portrait=letter * 500_000) for letter in "ab"]
    whole, delays, mid_save = list(map(encode, heroes)), random.Random(1), 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hero.json")
        path.write_bytes(whole[0])
        for _ in range(times):
            ready, tell = os.pipe()
            if not (child := os.fork()):
                try:
                    (file := OpenFile(path)).read()
                    for hero in cycle(heroes):
                        file.write(hero)
                        os.write(tell, b".")
                finally:
                    os._exit(1)
            os.close(tell)
            assert os.read(ready, 1), "The saving process failed by itself."
            time.sleep(delays.uniform(0, 0.02))
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
            os.close(ready)
            assert path.read_bytes() in whole, "The file is damaged."
            left = len(list(path.parent.iterdir())) - 1
            assert left <= 1, "Temporary files are piling up."
            mid_save += left
    print(f"{times} kills, {mid_save} of them in mid-write, no file damaged")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
