"""An RPTools character as written in a file."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from rulewright.engine import content
from rulewright.engine.model import Count, Flag, Model, Name, Names, Rank, Score

ATTRIBUTES = ("strength", "dexterity", "intelligence", "endurance")
SHORT_FORMS = {attribute[:3]: attribute for attribute in ATTRIBUTES}


class Attributes(Model):
    """A new character has 14 points for the four, and 1 to 6 in each."""

    strength: Score | None = None
    dexterity: Score | None = None
    intelligence: Score | None = None
    endurance: Score | None = None


def spelt_out(table: Any) -> Any:
    """A table with the book's Str, Dex, Int and End in full. One given both ways stays an error."""
    if not isinstance(table, dict):
        return table
    full = {SHORT_FORMS.get(key.lower(), key): value for key, value in table.items()}
    return full if len(full) == len(table) else table


class Sheet(content.Sheet):
    class_name: Name | None = Field(None, alias="class")
    """It gives Armor and powers. An npc may do without."""
    armor: Rank | None = None
    """An npc's own Armor."""
    powers: Names = ()
    """Powers besides those of the class: an npc's own, or those bought with awarded points."""
    undead: Flag = False
    weapon: Name | None = None
    """A found weapon in hand, such as "Sword +1"."""
    wearing: Name | None = None
    """A found suit of armor."""
    awarded: Count = 0
    """Points that the game master has given since the character was made."""
    stats: Annotated[Attributes, BeforeValidator(spelt_out)] = Attributes.model_construct()
