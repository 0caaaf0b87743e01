"""Carries opaque messages between friends' devices, by way of relays that cannot read them."""
