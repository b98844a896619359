"""How many Spider deals are won within a limit, on one core."""

from statistics import mean, median

from benchmarks.comparing import first_win, report
from kabal_widget.engine import spider
from kabal_widget.solver import wait_until_ready

#: For each number of suits: how many deals, and the seconds for each.
TASKS = {1: (500, 1), 2: (500, 2), 4: (100, 10)}


def main(first_deal):
    wait_until_ready("spider")
    for suits, (count, limit) in TASKS.items():
        deals = range(first_deal, first_deal + count)
        runs = [first_win(spider.deal(deal, suits=suits), limit) for deal in deals]
        lengths = [len(result.moves) for result, _ in runs if result.moves]
        report(f"suits={suits}: of {count} deals, won in {limit} s", len(lengths))
        report("  median seconds", median(seconds for _, seconds in runs))
        report("  most seconds", max(seconds for _, seconds in runs))
        report("  mean moves of the first win", mean(lengths))
