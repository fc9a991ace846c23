"""The definitions of the networks, in torch."""
