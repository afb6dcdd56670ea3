"""Greenhouse, Lever and Ashby: their addresses, their public APIs, and watching them."""
