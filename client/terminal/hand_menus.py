"""Throwing ahead in the full-screen game: leaving a hand, and the lobby's lists of them."""

from functools import partial

from ...game.text import printable
from .. import wording
from ..solo_view import PlayedHand, WaitingHand
from . import solo_wording as words
from .dialogs import Ask, Confirm
from .pests import PEST_HINT
from .widgets import GameScreen, Menu, MenuItem, styled


async def ask_for_hand(
    screen: GameScreen, back: str | None = None, typed: str = "", fault: str = ""
) -> None:
    async def leave(text: str) -> None:
        try:
            moves = words.read_hand(text)
        except ValueError as error:
            screen.call_later(ask_for_hand, screen, back, text, str(error))
        else:
            await screen.request("leave a hand", screen.client.leave_hand(moves, back=back))

    screen.ask(Ask(fault or f"Your hand: {words.HAND_HELP}", typed), leave)


class HandMenus:
    """Two lists for the lobby, each shown only while it has something."""

    def __init__(self, screen: GameScreen) -> None:
        self.away = Menu("While you were away")
        self.out = Menu("Your hands out")
        self._screen = screen
        self._state = screen.state

    @property
    def chosen(self) -> WaitingHand | PlayedHand | None:
        """The highlighted one, if its list has the focus."""
        hands, menu = self._state.solo.hands, self._screen.focused
        if not isinstance(menu, Menu) or menu not in (self.away, self.out) or not menu.choice:
            return None
        by_key = {hand.challenge: hand for hand in hands.left + hands.waiting}
        return (by_key | {hand.fight: hand for hand in hands.played}).get(menu.choice.key)

    def redraw(self) -> None:
        hands = self._state.solo.hands
        away = [*map(self._waiting, hands.waiting), *map(self._played, hands.played)]
        for menu, choices in ((self.away, away), (self.out, [*map(self._left, hands.left)])):
            menu.show(choices)
            if menu.has_focus and not choices:
                self._screen.focus_next()
            menu.display = bool(choices)

    async def drop_chosen(self) -> None:
        """Dismisses a result, declines a friend's hand, or withdraws the player's own."""
        screen, client, hand = self._screen, self._state.client, self.chosen
        if isinstance(hand, PlayedHand):
            await screen.request("dismiss a result", client.dismiss_hand(hand.fight))
        elif hand and hand.by.id == client.player.id:
            screen.ask(
                Confirm("Withdraw this hand? Its link will stop working."),
                lambda _: screen.request("withdraw a hand", client.cancel(hand.challenge)),
            )
        elif hand:
            screen.ask(
                Confirm(f"Decline the hand from {hand.by.name}?"),
                lambda _: screen.request("decline a hand", client.decline(hand.challenge)),
            )

    def _waiting(self, hand: WaitingHand) -> MenuItem:
        hint = f"{words.hand_waiting(hand)}, good for {words.span(hand.seconds_left)}. {PEST_HINT}"
        play = partial(self._state.open, "accept", hand.challenge)
        return MenuItem(hand.challenge, styled(words.hand_waiting(hand), "$warning"), hint, play)

    def _played(self, hand: PlayedHand) -> MenuItem:
        hint = f"{words.hand_played(hand)}. See each round, and send one back."
        show = partial(self._state.open, "watch", hand.fight)
        return MenuItem(hand.fight, styled(words.hand_played(hand)), hint, show)

    def _left(self, hand: WaitingHand) -> MenuItem:
        async def copy() -> None:
            self._screen.copy(printable(hand.link))

        hint = f"It waits in the list of {wording.name(hand.to)}." if hand.to else hand.link
        return MenuItem(hand.challenge, styled(words.hand_out(hand)), hint, copy)
