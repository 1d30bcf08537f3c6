"""What a bad cable, a reset or another program can do to a line. Both parsers are fed with it."""


def damaged(line, rng):
    """Bytes in which the encoded `line` is no longer sound."""
    body = line.strip(b"\n")
    at = rng.randrange(1, len(body) - 1)
    ways = [
        body[:at],
        body[at:],
        body[:at] + body[at + 1 :],
        body[:at] + rng.randbytes(rng.randrange(1, 9)) + body[at:],
        body[:at] + bytes([body[at] ^ 1 << rng.randrange(8)]) + body[at + 1 :],
        body[:at] + b"\n" + body[at:],
        body[:at] + body,
        b"x" * rng.choice([481, 962, 1500]) + body,
        rng.randbytes(rng.randrange(600)),
        b"AT+GCAP\r",
    ]
    return b"\n" + rng.choice(ways)
