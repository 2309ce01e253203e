"""How much the server takes from one caller. All of it is far above what a table or a script needs.

The limits on guessing are in `companion.tables.guesses`, since the app shares them.
"""

from companion.tables.guesses import Rate

HEAD_BYTES = 64 * 1024  # a request's address and headers
BODY_BYTES = 1024 * 1024
# The longest typed text is 2,000 characters, and JSON may spell each in 12 bytes.
FRAME_BYTES = 32 * 1024
NESTING = 32
IDEMPOTENCY_KEY_LENGTH = 255

SOCKETS = 8000
SOCKETS_PER_ADDRESS = 2000

# Requests and socket frames. The referee's are not counted.
PER_SEAT = Rate(10_000, 1000)
PER_ADDRESS = Rate(2000, 200)  # of callers who show no key or token

# For headers or a body to arrive, for a socket to say whose it is, and for one to take a frame.
PATIENCE_SECONDS = 20
# The seat page speaks every five seconds, so a phone that has been silent this long is offline.
SILENCE_SECONDS = 20
LONGEST_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that a browser keeps one
