"""Tune an encoder to tag errors: the second opinion of the `deep` profile."""
