"""The lexicon and the other tables that are counted, not learned."""
