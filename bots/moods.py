"""How a bot feels about its last four rounds, according to a small feed-forward network."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..game.sentences import Sentence, say
from .learning import load_weights

WIN, TIE, LOSS = 1.0, 0.3, 0.0
SCORES = {"W": WIN, "T": TIE, "L": LOSS}
ROUNDS_FELT = 4


class Mood(NamedTuple):
    key: str
    face: str

    @property
    def name(self) -> Sentence:
        return say(self.key)


# The network's training set, model-labelled. Rounds are oldest first. Faces are plain ASCII.
EXAMPLES = {
    Mood("mood.crushed", "T_T"): "LLLL TLLL",
    Mood("mood.gloomy", "u_u"): "TTLL WLLL LTLL LLTL LLLT",
    Mood("mood.annoyed", ">_<"): "TTTL TTWL LLWL WTTL TLTL",
    Mood("mood.shocked", "O_O"): "WWWL TWWL WWLL",
    Mood("mood.puzzled", "o_O"): "WLWL LWLW WLWT LWLT",
    Mood("mood.calm", "-_-"): "TTTT LTTT WTTT TTLT TTWT",
    Mood("mood.relieved", "^_^;"): "LLLW TLLW LLTW TTLW",
    Mood("mood.pleased", "^_^"): "TTTW TWTW LTTW TWWT WWLW WWWT",
    Mood("mood.gleeful", "^o^"): "TTWW LLWW WLWW LWWW",
    Mood("mood.smug", "B-)"): "WWWW TWWW",
}
MOODS = tuple(EXAMPLES)

# Written by bench/bots/train_moods.py.
WEIGHTS_FILE = Path(__file__).with_name("moods.json")
_WEIGHTS = load_weights(WEIGHTS_FILE)


def mood_after(scores: Sequence[float]) -> Mood:
    """`scores` are the bot's own, oldest first, one `WIN`, `TIE` or `LOSS` for each reveal."""
    return _mood_for(((TIE,) * ROUNDS_FELT + tuple(scores))[-ROUNDS_FELT:])


@cache
def _mood_for(scores: tuple[float, ...]) -> Mood:
    hidden = np.tanh(np.array(scores) @ _WEIGHTS["hidden"] + _WEIGHTS["hidden_bias"])
    return MOODS[int(np.argmax(hidden @ _WEIGHTS["output"] + _WEIGHTS["output_bias"]))]
