"""The coach as a player meets it, and a stand-in for the engine's worker whose every reply the test decides."""

from playwright.sync_api import expect

from tests.browser.player import eventually

# It may reply to a question that was cancelled, as a worker may. The search for a finish goes to the real one.
_STAND_IN = """() => {
  const real = Worker.prototype.postMessage;
  window.asked = [];
  Worker.prototype.postMessage = function (request) {
    for (const question of asked) question.isOpen = false;
    if (request.question?.name === "finish") real.call(this, request);
    else if (request.question) asked.push({ ...request.question, worker: this, isOpen: true });
    this.dispatchEvent(new MessageEvent("message", { data: { loaded: true } }));
  };
}"""
_SAY = """async ([index, reply]) => {
  const question = asked.at(index);
  if (!reply.progress) question.isOpen = false;
  question.worker.dispatchEvent(new MessageEvent("message", { data: { id: question.id, ...reply } }));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""
SMALL = (640, 480)  # A window for tests that paint many tables, which is most of their cost.


def change_module(page, name, change):
    """One of the engine's, for each worker that starts from now on. `change` takes its source and returns another."""

    def serve(route):
        response = route.fetch()
        route.fulfill(response=response, body=change(response.text()))

    page.route(f"**/engine/{name}", serve)


def without_simd(binding):
    return f"WebAssembly.validate = () => false; {binding}"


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
        expect(self.bar).to_contain_text(words)

    def shown_move(self):
        return self.page.locator("[data-move]").get_attribute("data-move")


class StandIn(Coach):
    """Until the next page load."""

    def __init__(self, player):
        super().__init__(player)
        self.page.evaluate(_STAND_IN)

    def open_questions(self):
        return self.page.evaluate("asked.filter(({ isOpen }) => isOpen).map(({ name, moves }) => [name, moves])")

    def expect_question(self, name, moves):
        eventually(self.open_questions, [[name, list(moves)]])

    def say(self, reply, to=-1):
        self.page.evaluate(_SAY, [to, reply])

    def answer(self, **answer):
        eventually(lambda: len(self.open_questions()), 1)
        self.say({"answer": answer})

    def hint(self, move, text="Because.", **more):
        self.answer(**hint_answer(move, text, **more))

    def assess(self, hint, grade, odds, text=None):
        cost = max(0, hint["odds"] - odds)
        self.answer(odds=odds, cost=cost, grade=grade, texts=text and in_any_language(text), hint=hint)


def in_any_language(text):
    return {"en": text, "ru": text}


def hint_answer(move, text="Because.", **more):
    plain = {"reason": "any", "odds": 0.5, "is_reliable": True, "plan": [move] if move else [], "tempting": None}
    return plain | {"move": move, "texts": in_any_language(text)} | more
