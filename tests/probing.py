"""A program that runs a probe, and then starts Keeper as a user does."""


def keeper_with(probe):
    return f"exec({probe!r}, {{}})\nfrom keeper.__main__ import main\nmain()"
