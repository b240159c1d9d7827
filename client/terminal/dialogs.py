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

    def __init__(self, question: str) -> None:
        super().__init__()
        self._question = question

    def action_answer(self, answer: Answer | None) -> None:
        # A key that was pressed twice arrives again, and would close the screen beneath.
        if self.is_active:
            self.dismiss(answer)


class Ask(Dialog[str]):
    def __init__(self, question: str, value: str = "") -> None:
        super().__init__(question)
        self._value = value

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(styled(self._question))
            yield Input(self._value, max_length=400)
            yield Label("Enter confirms. Esc goes back.", classes="keys")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.action_answer(event.value.strip() or None)


class Confirm(Dialog[bool]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)"),
        Binding("n", "answer(None)"),
    ]

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(styled(self._question))
            yield Label("Y for yes, N for no.", classes="keys")


class ShowLink(Dialog[bool]):
    """Gives True if the player wants it copied."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("c", "answer(True)"),
        Binding("enter", "answer(None)"),
    ]

    def __init__(self, about: str, link: str) -> None:
        super().__init__(about)
        self._link = link

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog"):
            yield Label(styled(self._question))
            yield Label(styled(self._link), classes="link")
            yield Label("C copies it. Enter closes.", classes="keys")
