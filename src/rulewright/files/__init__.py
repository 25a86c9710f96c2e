"""Reading and writing the files that people write: sheets, encounters and packs."""
