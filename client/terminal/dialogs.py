"""Questions that cover the screen until they are answered."""

from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Input, Label

from .widgets import styled

Answer = TypeVar("Answer")


class Dialog(ModalScreen[Answer | None]):
    """Gives None if it is closed with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer(None)")]
    keys: ClassVar[str]

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(styled(self._question))
            yield from self._body()
            yield Label(self.keys, classes="keys")

    def _body(self) -> ComposeResult:
        return ()

    def action_answer(self, answer: Answer | None) -> None:
        # A key that was pressed twice arrives again, and would close the screen beneath.
        if self.is_active:
            self.dismiss(answer)


class Ask(Dialog[str]):
    keys = "Enter confirms. Esc goes back."

    def __init__(self, question: str, value: str = "") -> None:
        super().__init__(question)
        self._value = value

    def _body(self) -> ComposeResult:
        yield Input(self._value, max_length=400)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_answer(event.value.strip() or None)


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)"),
        Binding("n", "answer(None)"),
    ]
    keys = "Y for yes, N for no."


class ShowLink(Dialog[bool]):
    """Gives True if the player wants it copied."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "answer(True)"),
        Binding("enter", "answer(None)"),
    ]
    keys = "C copies it. Enter closes."

    def __init__(self, about: str, link: str) -> None:
        super().__init__(about)
        self._link = link

    def _body(self) -> ComposeResult:
        yield Label(styled(self._link), classes="link")
