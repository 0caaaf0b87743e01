"""The front end that runs in the page. All of it is internal."""
