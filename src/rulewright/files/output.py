"""Writing a file for the user without losing one that is there."""

from pathlib import Path

from rulewright.errors import UnreadableError


def check_free(path: Path, *, force: bool) -> None:
    """Refuse before long work what `write` would refuse after it."""
    if not force and path.exists():
        raise UnreadableError(f"{path} exists already. Choose another name, or add --force.")
    if not path.parent.is_dir():
        raise UnreadableError(f"{path} cannot be written: there is no folder {path.parent}.")


def write(path: Path, data: str | bytes, *, force: bool) -> None:
    check_free(path, force=force)
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
    except OSError as error:
        raise UnreadableError(f"{path} cannot be written: {error.strerror}.") from None
