"""Prints timings and shares."""

from statistics import median, quantiles

from pasyans.survey.counts import VerdictCounts


def heading(title: str) -> None:
    print(f"\n{title:<58}{'median':>10}{'95%':>10}{'ratio':>8}")


def row(name: str, seconds: list[float], against: list[float]) -> None:
    middle, high = 1000 * median(seconds), 1000 * quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"  {name:<56}{middle:>7.1f} ms{high:>7.1f} ms{median(seconds) / median(against):>8.2f}")


def share(count: int, of: int) -> str:
    """With Wilson's 95% interval."""
    low, high = VerdictCounts(count, of - count).interval
    return f"{count:,} of {of:,}, {count / of:.1%} ({low:.1%} to {high:.1%})"


def aim(words: str, met: bool) -> None:
    print(f"  Aim: {words}: {'met' if met else 'MISSED'}")
