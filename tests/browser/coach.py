"""The coach as a player meets it, and a stand-in for its workers whose every line the test decides."""

from playwright.sync_api import expect

from tests.browser.player import eventually

# A route of Playwright's must give its whole reply at once. This one ignores an abort, as a reply under way may.
_STAND_IN = """() => {
  const real = fetch;
  window.asked = [];
  window.fetch = async (address, options) => {
    if (!address.includes("/advice/")) return real(address, options);
    const question = { name: address.split("/").at(-1), moves: JSON.parse(options.body).moves, signal: options.signal };
    asked.push(question);
    return new Response(new ReadableStream({ start: (stream) => void (question.stream = stream) }));
  };
}"""
# In two parts, as a network may cut a line anywhere.
_SAY = """async ([index, line]) => {
  const bytes = new TextEncoder().encode(`${JSON.stringify(line)}\\n`);
  for (const part of [bytes.slice(0, -6), bytes.slice(-6)]) asked.at(index).stream.enqueue(part);
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
SMALL = (640, 480)  # A window for tests that paint many tables, which is most of their cost.
FIRST_ANSWER_MS = 180_000  # A worker may have to compile.


class Coach:
    def __init__(self, player):
        self.player, self.page = player, player.page
        self.bar = self.page.locator(".bar.advice")
        self.arrow = self.page.locator("#pointer")

    def ask(self, action):
        self.player.act(action)

    def press(self, name):
        """By keyboard, which need not wait out the guard against double clicks."""
        self.bar.get_by_role("button", name=name, exact=True).press("Enter")

    def expect_words(self, words):
        expect(self.bar).to_contain_text(words, timeout=FIRST_ANSWER_MS)

    def shown_move(self):
        return self.arrow.get_attribute("data-move", timeout=FIRST_ANSWER_MS)


class StandIn(Coach):
    """Until the next page load."""

    def __init__(self, player):
        super().__init__(player)
        self.page.evaluate(_STAND_IN)

    def open_questions(self):
        return self.page.evaluate(
            "asked.filter(({ signal }) => !signal.aborted).map(({ name, moves }) => [name, moves])"
        )

    def expect_question(self, name, moves):
        eventually(self.open_questions, [[name, list(moves)]])

    def say(self, line, to=-1):
        self.page.evaluate(_SAY, [to, line])

    def answer(self, **answer):
        eventually(lambda: len(self.open_questions()), 1)
        self.say({"answer": answer})

    def hint(self, move, text="Because."):
        self.answer(move=move, reason="any", texts={"en": text, "ru": text})
