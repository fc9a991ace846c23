"""Tune an encoder to tag errors: the second opinion of the `deep` profile, and the teacher of the default."""
