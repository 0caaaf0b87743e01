"""Inviting someone whom this browser has played, with no link to send."""

# Of record. With these, the page can see that it has none, and load no more.
KIND, INVITED = "contact", "invitation"
