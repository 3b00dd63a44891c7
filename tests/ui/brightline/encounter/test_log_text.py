import random

from keeper.brightline.model.encounter import Logged, text_of_log
from keeper.ui.brightline.encounter.log_text import LogText

TEXTS = ("Dana rolls.", "Dana hits.\nd20 17", "", "<b>Thug</b> 🎲\n", "Round 2")


def test_the_text_is_the_whole_log_as_it_grows_loses_its_start_and_is_undone(qapp):
    text, chance, logs = LogText(), random.Random(1), [()]
    for _ in range(300):
        if len(logs) > 1 and chance.random() < 0.2:
            logs.pop()
        else:
            added = [Logged(text=each) for each in chance.choices(TEXTS, k=chance.randrange(3))]
            logs.append((*logs[-1], *added)[-8:])
        text.show_log(logs[-1])
        assert text.toPlainText() == text_of_log(logs[-1])
