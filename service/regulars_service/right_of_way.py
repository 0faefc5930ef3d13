"""Whether Recall is at work in this process, so that work which can wait does."""

from time import monotonic


class RightOfWay:
    """Held by any number of Recalls at once. Other threads may read it."""

    def __init__(self) -> None:
        self.taken = 0
        self._left_at = 0.0

    def __enter__(self) -> None:
        self.taken += 1

    def __exit__(self, *_: object) -> None:
        self.taken -= 1
        self._left_at = monotonic()

    def taken_within(self, seconds: float) -> bool:
        return self.taken > 0 or monotonic() - self._left_at < seconds


RECALLS = RightOfWay()
