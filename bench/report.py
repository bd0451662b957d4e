"""Prints timings."""

from statistics import median, quantiles


def heading(title: str) -> None:
    print(f"\n{title:<58}{'median':>10}{'95%':>10}{'ratio':>8}")


def row(name: str, seconds: list[float], against: list[float]) -> None:
    middle, high = 1000 * median(seconds), 1000 * quantiles(seconds, n=20, method="inclusive")[-1]
    print(f"  {name:<56}{middle:>7.1f} ms{high:>7.1f} ms{median(seconds) / median(against):>8.2f}")


def aim(words: str, met: bool) -> None:
    print(f"  Aim: {words}: {'met' if met else 'MISSED'}")
