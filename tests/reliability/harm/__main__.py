"""Plays schedules by their seeds, and tells the story of each that fails, or of the only one.

python -m tests.reliability.harm eks 17
python -m tests.reliability.harm msk 0 250
"""

import sys
from collections import Counter

from tests.reliability.harm.campaign import campaign, play, report

if __name__ == "__main__":
    name, *numbers = sys.argv[1:]
    if len(numbers) == 1:
        schedule = play(name, int(numbers[0]))
        print(report(name, schedule))
        sys.exit(bool(schedule.violation))
    tally, failed = Counter(), False
    for failure in campaign(name, range(*map(int, numbers)), tally):
        print(report(name, failure), flush=True)
        failed = True
    print(dict(sorted(tally.items())))
    sys.exit(failed)
