"""Lines typed at a game, where a line may answer a roll that the last command asked for."""

from rulewright import names
from rulewright.dice import read_faces
from rulewright.engine.rolls import Roll
from rulewright.engine.sources import Answer
from rulewright.errors import RulewrightError
from rulewright.table.game import Game, Reply

ROLL_FOR_ME = "roll for me"


def is_leaving(line: str) -> bool:
    return names.match(line, ["quit", "exit"]) is not None


class Conversation:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.wanted: Roll | None = None
        """The roll that the next line is to answer."""
        self._command = ""
        self._answers: list[Answer] = []

    def say(self, line: str) -> Reply | None:
        if self.wanted is None:
            self._command, self._answers = line, []
        else:
            try:
                self._answers.append(_answer(line))
            except RulewrightError:
                problem = f'That is neither faces, their total nor "{ROLL_FOR_ME}". {self.wanted}?'
                return Reply(self.game.state, problem, wanted=self.wanted, asked_again=True)
        reply = self.game.run(self._command, self._answers)
        self.wanted = reply.wanted if reply else None
        if reply and reply.asked_again:
            self._answers.pop()
        return reply

    def abandon(self) -> None:
        """Drop a command that waits for dice. It has changed nothing yet."""
        self.wanted = None


def _answer(line: str) -> Answer:
    text = line.partition("#")[0].strip().lower()
    if not text or names.match(text, [ROLL_FOR_ME, "roll"]):
        return None
    return read_faces(text.removeprefix("dice"))
