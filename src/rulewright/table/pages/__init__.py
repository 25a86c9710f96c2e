"""What a page of the browser table shows and offers, as data."""
