"""The table at which every game is played. Its parts are given a state, and return commands."""
