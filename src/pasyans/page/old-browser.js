// Puts a message in place of the page if the browser is too old for it. It is ES5, so that any browser can run it.

(function () {
  var BROWSERS = ["iPhone, iPad: iOS 15.4", "Chrome, Edge 105", "Firefox 115", "Safari 15.4"];
  var MESSAGES = [
    {
      language: "ru",
      title: "Этот браузер слишком старый",
      advice: "Чтобы играть в «Пасьянс», обновите его или откройте эту страницу в другом. Подойдут эти версии и новее:",
      after: "На Windows 7 работают Firefox 115 и Chrome 109. Ваши сохранённые игры не тронуты."
    },
    {
      language: "en",
      title: "This browser is too old",
      advice: "To play Pasyans, update it or open this page in another. These versions work, and any newer:",
      after: "On Windows 7, Firefox 115 and Chrome 109 work. Your saved games are untouched."
    }
  ];

  // Features that came with the oldest versions in lint/browsers.json. A browser's name for itself is not to be trusted.
  var style = document.documentElement.style;
  var hasSafarisPart = "structuredClone" in window && "HTMLDialogElement" in window && "findLast" in [];
  var hasChromesPart = "translate" in style;
  var hasFirefoxsPart = !("MozAppearance" in style) || "toSorted" in [];
  if (hasSafarisPart && hasChromesPart && hasFirefoxsPart) return;

  /** @param {HTMLElement} parent @param {string} tag @param {string} text @param {string} look */
  function add(parent, tag, text, look) {
    var node = parent.appendChild(document.createElement(tag));
    node.textContent = text;
    node.style.cssText = look;
    return node;
  }

  function showMessage() {
    var body = document.body;
    if (!body || document.readyState === "loading") return;
    // This runs before main.js, which stops on finding its elements gone, and so never opens the stored games.
    body.textContent = "";
    body.style.cssText = "position: static; overflow: auto; background: none";
    document.documentElement.style.cssText = "color: #222a26; background: #faf6ea; font: 18px/1.4 Arial, sans-serif";
    var page = add(body, "main", "", "display: block; max-width: 34em; margin: 0 auto; padding: 0 1em 1.5em");
    var isRussian = /^ru/i.test(navigator.language);
    (isRussian ? MESSAGES : MESSAGES.slice().reverse()).forEach(function (message) {
      var part = add(page, "div", "", "padding-top: 1.5em");
      part.lang = message.language;
      add(part, "h1", message.title, "margin: 0; font: bold 1.4em/1.2 Georgia, serif");
      add(part, "p", message.advice, "margin: 0.6em 0");
      var list = add(part, "ul", "", "margin: 0; padding-left: 1.2em");
      BROWSERS.forEach(function (browser) {
        add(list, "li", browser, "");
      });
      add(part, "p", message.after, "margin: 0.6em 0");
    });
  }

  document.addEventListener("readystatechange", showMessage);
})();
