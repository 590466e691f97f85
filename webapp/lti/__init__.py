"""LTI 1.3: being opened from an LMS, and sending marks back to it.

pylti1p3 neither spends a nonce, nor requires an expiry, nor sets a time-out, and its cookies need
https and a browser that takes them in frames. So the handshake and the HTTP client are ours.
"""
