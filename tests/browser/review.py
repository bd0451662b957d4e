"""The review as a player meets it, and answers for a stand-in engine to give it."""

from playwright.sync_api import expect


def in_both(text):
    return {"en": text, "ru": text}


def analysis(length, *mistakes, **changes):
    """From even odds, each mistake, a (move number, better plan) pair, gives away ten points."""
    costs = [0.1 * any(number == move for move, _ in mistakes) for number in range(1, length + 1)]
    words = {"reason": "any", "texts": in_both("It buries the [7S]."), "better_texts": in_both("Instead, do so.")}
    return {
        "odds": [0.5 - sum(costs[:made]) for made in range(length + 1)],
        "luck": [0] * length,
        "costs": costs,
        "mistakes": [{"move": move, "cost": 0.1, "better": better, **words} for move, better in mistakes],
        "habit": None,
        "accuracy": 91,
        "decisions": 30,
        "is_reliable": True,
    } | changes


class Review:
    def __init__(self, player):
        self.player, self.page = player, player.page
        self.panel = self.page.locator(".review-panel")
        self.graph = self.page.locator("[data-odds-graph]")
        self.slider = self.page.get_by_role("slider")
        self.mark = self.panel.locator(".mark")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        """By keyboard, which need not wait out the guard against double clicks."""
        self.button(name).press("Enter")

    def expect_words(self, words):
        expect(self.panel).to_contain_text(words, use_inner_text=True)

    def expect_at(self, made):
        expect(self.slider).to_have_value(str(made))

    def expect_complete(self):
        self.graph.wait_for()
