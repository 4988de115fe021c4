"""Signals to unmix: voices, recordings, simulations, and the room that blends them."""
