"""Finds programs that are alike, for a person to judge. Nothing here touches a mark.

`shapes` reduces each clause to what a disguise leaves alone, and `ranking` weighs the shapes that
two students share by how few others have them.
"""
