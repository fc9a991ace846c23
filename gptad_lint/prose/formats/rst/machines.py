"""docutils' state machines, made to build each state only when it is first needed.

docutils starts a machine for every list and directive, and building all their states would take a third of a parse.
"""

from typing import Any

from docutils import statemachine
from docutils.parsers.rst import states


class LazyStates(dict[str, Any]):
    def __init__(self, machine: "Lazy", classes: Any) -> None:
        self.machine, self.classes = machine, {each.__name__: each for each in classes}

    def __missing__(self, name: str) -> Any:
        state = self[name] = self.classes[name](self.machine, self.machine.debug)
        if self.machine.has_started:
            state.runtime_init()
        return state


class Lazy(statemachine.StateMachine):
    has_started = False

    def add_states(self, state_classes: Any) -> None:
        self.states = LazyStates(self, state_classes)

    def runtime_init(self) -> None:
        super().runtime_init()
        self.has_started = True


class PageMachine(Lazy, states.RSTStateMachine):
    pass


class NestedMachine(Lazy, states.NestedStateMachine):
    def run(self, input_lines: Any, input_offset: int, memo: Any, node: Any, match_titles: bool = True) -> Any:
        # A title where none is allowed would be dropped.
        return super().run(input_lines, input_offset, memo, node, True)
