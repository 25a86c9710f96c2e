"""`rulewright export`."""

from contextlib import closing
from pathlib import Path

import click

from rulewright import names
from rulewright.cli import streams
from rulewright.cli.options import force_option, json_option
from rulewright.errors import UnreadableError
from rulewright.files import output
from rulewright.table import campaigns
from rulewright.table.campaigns import exports
from rulewright.table.campaigns.exports import Export
from rulewright.table.campaigns.journal import CampaignHistory


@click.command()
@click.argument("campaign")
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Where to write. Left out, a folder here that is named for the campaign.",
)
@click.option("--all", "everyone", is_flag=True, help="Write the creatures' sheets too.")
@click.option("--full", is_flag=True, help="Put every minor roll in the log.")
@click.option("--side", help="Write only a log, of what this side's players were told.")
@force_option
@json_option
def export(
    campaign: str,
    folder: Path | None,
    everyone: bool,
    full: bool,
    side: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Write a campaign's sheets as TOML and its log as Markdown.

    CAMPAIGN is a file, or a name that `rulewright campaigns` lists. It may be in play.
    """
    if side and everyone:
        raise UnreadableError("--side writes no sheets, so it does not go with --all.")
    path = campaigns.find(campaign)
    with closing(CampaignHistory(path)) as history:
        if side is None:
            log = Export("log.md", exports.log_markdown(history, history.head.title, full=full))
            files = [*exports.sheet_files(history.state, everyone=everyone), log]
        else:
            files = [_log_for(history, side, full)]
    paths = _write(files, folder or Path(f"{path.stem}-export"), force)
    notices = [file.notice for file in files if file.notice]
    if as_json:
        streams.emit({"files": paths, "notices": notices})
        return
    for each in paths:
        streams.say(f"Wrote {each}")
    for notice in notices:
        streams.remark(notice)


def _log_for(history: CampaignHistory, side: str, full: bool) -> Export:
    sides = {each for entry in history.latest() for each, _ in entry.heard}
    if not sides:
        raise UnreadableError(f"{history.path} holds nothing that was told to players.")
    side = names.find(side, sorted(sides), "side with players called")
    text = exports.log_markdown(history, f"The log of the side {side}", side, full=full)
    return Export(f"log-{campaigns.slug(side)}.md", text)


def _write(files: list[Export], folder: Path, force: bool) -> list[Path]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UnreadableError(f"The folder {folder} cannot be made: {error.strerror}.") from None
    texts = {folder / file.name: file.text for file in files}
    for path in texts:
        output.check_free(path, force=force)
    for path, text in texts.items():
        output.write(path, text, force=force)
    return list(texts)
