// Inlined after preflight.js, and in old JavaScript too, so that even a failure is told in the
// player's language. It picks that language, and translates the static page. Python does the rest.
// A language is two scripts, which add their words to `parts`: the page's, and the game's.
window.language = (function () {
  var OFFERED = {{languages}};
  var KEY = "boneyard:language";
  var PATIENCE_MS = 2000;
  var root = document.documentElement;
  var self = { offered: OFFERED, tag: "en", parts: {}, words: words, locale: locale };
  var texts = []; // functions, each of which puts one text of the page into the language
  var choices = 0;
  var isDue = false; // to be shown, once the page has been read

  function base(tag) {
    return tag.toLowerCase().split(/[^a-z]/)[0];
  }

  function browsers() {
    return [].concat(navigator.languages || [], navigator.language || []);
  }

  // A browser passes on tags that Intl rejects, such as en-US@posix and pt_BR.UTF-8, and some that
  // ask for other digits or calendars. So only the region is taken from one.
  function locale() {
    var own = browsers().filter(function (tag) { return base(tag) === base(self.tag); })[0];
    var region = /^[a-z]+(?:[-_][a-z]{4})?[-_]([a-z]{2}|\d{3})(?![a-z\d])/i.exec(own || "");
    return region ? base(own) + "-" + region[1] : self.tag;
  }

  function wanted() {
    var asked = browsers();
    try {
      asked.unshift(localStorage.getItem(KEY) || "");
    } catch (denied) {
      // The browser's languages stand.
    }
    var found = asked.map(function (tag) {
      return OFFERED.hasOwnProperty(tag) ? tag : Object.keys(OFFERED).filter(function (each) {
        return base(each) === base(tag);
      })[0];
    });
    return found.filter(Boolean)[0] || "en";
  }

  function words(english) {
    var known = self.parts[self.tag + " page"] || {};
    return known.hasOwnProperty(english) ? known[english] : english;
  }

  function load(tag, part, loaded, failed) {
    if (tag === "en" || self.parts[tag + " " + part]) return loaded();
    var script = document.createElement("script");
    script.onload = script.onerror = function () {
      document.head.removeChild(script);
      (self.parts[tag + " " + part] ? loaded : failed)(); // one that is cut off loads, but adds nothing
    };
    script.src = OFFERED[tag][part];
    document.head.appendChild(script);
  }

  function show(tag) {
    root.lang = self.tag = tag;
    isDue = !texts.length;
    if (isDue) return;
    texts.forEach(function (translate) { translate(); });
    [].forEach.call(document.querySelectorAll("[data-chooses-language]"), function (control) {
      control.value = tag;
    });
    root.removeAttribute("data-translating");
    dispatchEvent(new Event("translated"));
  }

  function choose(tag, control) {
    var choice = ++choices;
    function failed() {
      if (choice !== choices) return;
      show(self.tag);
      control.setCustomValidity(words("That language did not download. Check your connection."));
      control.reportValidity();
    }
    control.setCustomValidity("");
    load(tag, "page", function () {
      load(tag, "game", function () {
        if (choice !== choices) return;
        try {
          localStorage.setItem(KEY, tag);
        } catch (denied) {
          // It holds for this visit.
        }
        show(tag);
      }, failed);
    }, failed);
  }

  function note(english, put) {
    var key = english.trim().replace(/\s+/g, " ");
    if (/[a-z]/i.test(key)) texts.push(function () { put(words(key), key); });
  }

  // tests/catalogues.py must find the same texts.
  function collect(element) {
    if (element.getAttribute("translate") === "no" || element.tagName === "NOSCRIPT") return;
    if (element.hasAttribute("aria-label")) {
      note(element.getAttribute("aria-label"), function (text) { element.setAttribute("aria-label", text); });
    }
    var children = [].slice.call(element.childNodes);
    // A foreign word is part of its sentence, and is marked only in English.
    if (children.some(function (child) { return child.tagName === "I" && child.lang; })) {
      return note(element.textContent, function (text, english) {
        element.textContent = text === english ? "" : text;
        if (text === english) children.forEach(function (child) { element.appendChild(child); });
      });
    }
    children.forEach(function (child) {
      var data = child.data;
      if (child.nodeType === Node.ELEMENT_NODE) collect(child);
      if (child.nodeType === Node.TEXT_NODE) {
        note(data, function (text) { child.data = /^\s*/.exec(data)[0] + text + /\s*$/.exec(data)[0]; });
      }
    });
  }

  function begin(tag) {
    function unlessChosen(tag) {
      return function () { if (!choices) show(tag); };
    }
    root.setAttribute("data-translating", "");
    setTimeout(function () { root.removeAttribute("data-translating"); }, PATIENCE_MS);
    load(tag, "page", function () {
      unlessChosen(tag)();
      load(tag, "game", unlessChosen(tag), unlessChosen("en"));
    }, unlessChosen("en"));
  }

  // This comes before the loader runs, and so before Python has added anything.
  document.addEventListener("readystatechange", function () {
    if (document.readyState !== "interactive") return;
    collect(document.body);
    if (isDue) show(self.tag);
  });
  addEventListener("change", function (event) {
    if (event.target.hasAttribute("data-chooses-language")) choose(event.target.value, event.target);
  });
  if (wanted() !== "en") begin(wanted());
  return self;
})();
