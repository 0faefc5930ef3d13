"""One day in the workspace's time zone, as a URL names it."""

from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from google.protobuf.timestamp_pb2 import Timestamp

from regulars_console.web.problems import bad_input


class Day(NamedTuple):
    date: date
    zone: tzinfo

    @classmethod
    def today(cls, zone: tzinfo) -> "Day":
        return cls(datetime.now(zone).date(), zone)

    @classmethod
    def named(cls, text: str, zone: tzinfo) -> "Day":
        try:
            if 1800 < (named := date.fromisoformat(text)).year < 9999:
                return cls(named, zone)
        except ValueError:
            pass
        raise bad_input("day", "Give the day as year, month and day, such as 2027-03-14.").error()

    def plus(self, days: int) -> "Day":
        return self._replace(date=self.date + timedelta(days))

    @property
    def start(self) -> Timestamp:
        stamp = Timestamp()
        stamp.FromDatetime(datetime.combine(self.date, time(), self.zone))
        return stamp

    @property
    def end(self) -> Timestamp:
        return self.plus(1).start
