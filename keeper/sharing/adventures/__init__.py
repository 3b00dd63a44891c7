"""Handing an adventure to another GM: gathering it, its one file, and unpacking that."""
