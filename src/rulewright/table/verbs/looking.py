"""Verbs that only look."""

from rulewright import names
from rulewright.engine.language.verb import Timing, verb
from rulewright.table.request import Request


@verb(Timing.TABLE, "status", gm_only=False)
def status(request: Request) -> None:
    """Show the state of play."""
    request.view = "status"


@verb(Timing.TABLE, "help [TEXT]", gm_only=False)
def help_on(request: Request, text: str = "") -> None:
    """List the commands, or explain one."""
    words = list(dict.fromkeys(each.word for each in request.verbs))
    word = text and names.find(text, words, "command")
    for each in request.verbs:
        if word in ("", each.word):
            request.say(f"{each.usage}\n    {each.help}" if word else each.usage)


VERBS = (status, help_on)
