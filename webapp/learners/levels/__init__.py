"""Ability levels and re-rating on the site. The models are in `predictor.levels`.

A task (`learning`) fits each course's model when its class has done something new. Pages only read
it. Accepting a rating (`ratings`) changes what is dealt from then on; an assignment keeps the
difficulty that it was dealt at, so no points move.
"""
