"""The ladder and the whole roster, and the lobby's short list that leads to them."""

from functools import partial

from textual.content import Content

from ..solo_view import RungView
from . import solo_wording as words
from .list_screen import ListScreen
from .widgets import GameScreen, Menu, MenuItem, styled

_QUICK_BOT = "watcher"


class RosterScreen(ListScreen):
    heading = "All bots"

    def fill(self, menu: Menu) -> None:
        choices = [
            MenuItem(
                bot.name,
                Content.assemble(
                    styled(f"{bot.name:<15}{bot.title:<18}"),
                    "".join("●" if level < bot.difficulty else "·" for level in range(5)),
                ),
                bot.description,
                partial(self.state.open, "bot", bot.name),
            )
            for bot in sorted(self.state.bots, key=lambda bot: bot.difficulty)
        ]
        menu.show(choices, first=_QUICK_BOT)
        menu.border_subtitle = self.state.settings


class LadderScreen(ListScreen):
    heading = "The ladder"

    def fill(self, menu: Menu) -> None:
        if ladder := self.state.solo.ladder:
            menu.show([*map(self._choice, reversed(ladder.rungs))], first=ladder.next)
            menu.border_subtitle = "a lead is rounds won less rounds lost"

    def _choice(self, rung: RungView) -> MenuItem:
        terms = f"{rung.rounds:>2} rounds   mark {words.lead(rung.pass_mark):>2}"
        best = "" if rung.best is None else f"   best {words.lead(rung.best)}"
        label = f"{rung.bot:<15}{self.state.title_of(rung.bot):<18}{terms}{best}"
        return MenuItem(
            rung.bot,
            styled(f"✓ {label}", "$success") if rung.passed else styled(f"  {label}"),
            _about(rung),
            partial(self.state.open, "rung", rung.bot),
        )


def bot_choices(screen: GameScreen) -> list[MenuItem]:
    """The lobby's. A key never changes, so the highlight stays while the answers arrive."""
    state = screen.state

    async def visit(kind: type[ListScreen]) -> None:
        if screen.is_active:
            screen.game.push_screen(kind(state))

    choices: list[MenuItem] = []
    if not state.place:
        quick = partial(state.open, "bot", _QUICK_BOT)
        hint = f"Fight the {_QUICK_BOT}, {state.format}."
        choices.append(MenuItem("quick", Content("Quick fight"), hint, quick))
    if state.solo.offered:
        choices.append(daily_choice(screen))
        ladder = state.solo.ladder
        if ladder and (rung := ladder.rung(ladder.next)):
            label = styled(f"Next rung: {rung.bot}")
            hint = f"{state.title_of(rung.bot)}. {_about(rung)}"
            choices.append(MenuItem("rung", label, hint, partial(state.open, "rung", rung.bot)))
        label = Content("The ladder")
        if ladder:
            passed = sum(rung.passed for rung in ladder.rungs)
            label += styled(f"  {passed} of {len(ladder.rungs)}", "dim")
        hint = "Short matches against the bots that you can learn to beat."
        choices.append(MenuItem("ladder", label, hint, partial(visit, LadderScreen)))
    hint = f"Choose any of the {len(state.bots)}."
    return [*choices, MenuItem("all", Content("All bots"), hint, partial(visit, RosterScreen))]


def daily_choice(screen: GameScreen) -> MenuItem:
    daily, label = screen.state.solo.daily, Content("Today's bot")
    if daily and (done := daily.finished) and done.result:
        label += styled(f"  ✓ {done.result.score}/{daily.rounds}", "$success")
        hint = f"See its rule, and your line to share. {words.streak(daily)}"
        return MenuItem("daily", label, hint, partial(screen.state.open, "watch", done.fight))
    hint = words.daily_terms(daily) if daily else ""
    if daily and daily.streak:
        hint += f" {words.streak(daily)}"
    return MenuItem("daily", label, hint, partial(screen.state.open, "daily"))


def _about(rung: RungView) -> str:
    return words.goal(rung) + (f" Hint: {rung.hint.text}" if rung.hint else "")
