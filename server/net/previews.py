"""What a link says of itself when it is pasted into a chat. Looking changes nothing."""

import html
from typing import NamedTuple

import regex

from ...game.scoring import FirstTo, Format
from ..languages import Language
from ..lobby.board import ChallengeBoard
from ..lobby.hands import Hands
from ..parties.parties import Parties
from ..sharing import Kind, Shared
from ..store.outlines import Outline, OutlineStore

PICTURE_SIZE = (1200, 630)

_SQUARES = str.maketrans("wlt", "🟩🟥⬜")
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")


class Preview(NamedTuple):
    """Plain text. `picture` names a file in the page's previews folder."""

    picture: str
    headline: str
    details: tuple[str, ...]

    def as_tags(self, page: str, site: str) -> str:
        # No og:url: apps would send people there, and it could not have the fragment.
        properties = {
            "title": self.headline,
            "description": " · ".join(self.details),
            "site_name": site,
            "type": "website",
            "image": f"{page}previews/{self.picture}.png",
            "image:width": str(PICTURE_SIZE[0]),
            "image:height": str(PICTURE_SIZE[1]),
        }
        tags = (
            f'<meta property="og:{name}" content="{html.escape(value)}">\n'
            for name, value in properties.items()
        )
        # Twitter takes the rest from Open Graph.
        return "".join(tags) + '<meta name="twitter:card" content="summary_large_image">\n'


class Previews:
    """A `private` lobby's have no names."""

    def __init__(
        self,
        board: ChallengeBoard,
        hands: Hands,
        parties: Parties,
        outlines: OutlineStore,
        *,
        private: bool,
    ) -> None:
        self._board = board
        self._hands = hands
        self._parties = parties
        self._outlines = outlines
        self._private = private

    async def of(self, shared: Shared, language: Language) -> Preview | None:
        match shared.kind:
            case Kind.INVITE:
                invite = self._board.find(shared.subject)
                return invite and _invite(language, self._shown(invite.by.name), invite.format)
            case Kind.HAND:
                hand = self._hands.find(shared.subject)
                return hand and _hand(language, self._shown(hand.by.name), hand.format)
            case Kind.PARTY:
                party = self._parties.find(shared.subject)
                return party and _party(language, self._shown(party.host_name))
            case Kind.FIGHT | Kind.DAILY:
                if (fight := await self._outlines.of(shared.subject)) is None:
                    return None
                left, right = map(self._shown, fight.names)
                if fight.marks is not None:
                    return _daily(language, left, fight)
                return _fight(language, (left, right) if left and right else None, fight)

    def _shown(self, name: str | None) -> str | None:
        if self._private or name is None:
            return None
        # Or it would turn the score beside it round.
        return f"\u2068{name}\u2069" if _RIGHT_TO_LEFT.search(name) else name


def _invite(language: Language, name: str | None, format_: Format) -> Preview:
    say, pitch = language.say, language.say("preview.invite.pitch")
    if name is None:
        return Preview("invite", say("preview.invite.nameless"), (_terms(language, format_), pitch))
    if isinstance(format_, FirstTo):
        headline = say("preview.invite.first_to", name=name, count=format_.first_to)
    elif format_.rounds == 1:
        headline = say("preview.invite.one_round", name=name)
    else:
        headline = say("preview.invite.rounds", name=name, count=format_.rounds)
    return Preview("invite", headline, (pitch,))


def _hand(language: Language, name: str | None, format_: Format) -> Preview:
    say = language.say
    headline = say("preview.hand", name=name) if name else say("preview.hand.nameless")
    return Preview("hand", headline, (_terms(language, format_), say("preview.hand.pitch")))


def _party(language: Language, host: str | None) -> Preview:
    say = language.say
    headline = say("preview.party", name=host) if host else say("preview.party.nameless")
    return Preview("party", headline, (say("preview.party.pitch"),))


def _daily(language: Language, name: str | None, fight: Outline) -> Preview:
    key = "preview.daily" if name else "preview.daily.nameless"
    rounds = fight.format.first_to if isinstance(fight.format, FirstTo) else fight.format.rounds
    headline = language.say(key, name=name or "", score=fight.score[0], count=rounds)
    details = ((fight.marks or "").translate(_SQUARES), language.say("preview.daily.pitch"))
    return Preview("daily", headline, (*filter(None, (fight.daily, *details)),))


def _fight(language: Language, names: tuple[str, str] | None, fight: Outline) -> Preview:
    say, winner = language.say, fight.winner
    score = f"{max(fight.score)}\N{EN DASH}{min(fight.score)}"
    if names is None:
        headline = say("preview.fight.nameless")
    elif fight.reason and winner is not None:
        key = "preview.fight.won" if fight.reason == "finished" else "preview.fight.forfeited"
        headline = say(key, winner=names[winner], loser=names[1 - winner], score=score)
    else:
        key = "preview.fight.drawn" if fight.reason == "finished" else "fight.title"
        headline = say(key, left=names[0], right=names[1], score=score)
    return Preview("fight", headline, (_terms(language, fight.format), say("preview.fight.pitch")))


def _terms(language: Language, format_: Format) -> str:
    if isinstance(format_, FirstTo):
        return language.say("format.first_to", count=format_.first_to)
    return language.say("format.rounds", count=format_.rounds)
