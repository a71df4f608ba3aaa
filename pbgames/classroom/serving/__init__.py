"""The server of a class: Voilà, with only the doors that a class needs, and a guard at each."""
