// Inlined in the page's head, and written in old JavaScript, so that it runs before the first
// paint in any browser. It applies the theme, shows the rules, and starts the large downloads
// ahead of the loader, or explains why the loader cannot run.
(function () {
  var root = document.documentElement;
  var SIZES = {{sizes}};
  var now = new Date();
  var today = new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate())).toISOString().slice(0, 10);

  function fail(problem) {
    if (!root.hasAttribute("data-problem")) root.setAttribute("data-problem", problem);
    root.setAttribute("data-state", "error");
  }

  function capable() {
    // Firefox 113 and Safari 16.4 brought DecompressionStream.
    return window.WebAssembly && WebAssembly.Tag && window.DecompressionStream;
  }

  function followAddress() {
    var rules = /^#rules[a-z-]*/.exec(location.hash);
    root.setAttribute("data-rules", rules ? "open" : "closed");
    if (rules && rules[0] !== location.hash) location.replace(rules[0]); // a chat has added to it
  }

  // A phone's browser then matches the table's rail.
  function tintToolbar() {
    document.querySelector("meta[name=theme-color]").content = getComputedStyle(root).backgroundColor;
  }

  // A reload would take a cut-off file from the browser's cache again, so this replaces it first.
  function mend(url) {
    function read(cache) {
      return fetch(url, { cache: cache, mode: "same-origin" }).then(function (response) {
        return response.blob();
      });
    }
    return read("only-if-cached").then(function (held) {
      return held.size === SIZES[url] || read("reload");
    });
  }

  // Python notes the look, the days on which games are in progress, and how many there are to play
  // again. Their room is kept from the start, so that no link moves.
  try {
    var noted = JSON.parse(localStorage.getItem("boneyard:first-paint"));
    ["theme", "felt", "bones", "triangles"].forEach(function (name) {
      if (noted[name]) root.setAttribute("data-" + name, noted[name]);
    });
    if (noted.easy) root.setAttribute("data-easy", "");
    var isWaiting = noted.waiting[0] <= today && today <= noted.waiting[1];
    if (isWaiting) root.setAttribute("data-waiting", "");
    if (noted.again) root.setAttribute("data-again", noted.again);
    if (isWaiting || noted.again) root.setAttribute("data-returning", "");
  } catch (unreadable) {
    // With nothing noted, the usual look stands.
  }
  document.addEventListener("load", function (event) {
    if (event.target.id !== "first-styles") return;
    tintToolbar();
    new MutationObserver(tintToolbar).observe(root, { attributeFilter: ["data-felt", "data-theme"] });
  }, true);
  followAddress();

  if (location.protocol === "file:") fail("file");
  else if (!capable()) fail("browser");
  else {
    {{scripts}}.forEach(function (url) {
      var link = document.createElement("link");
      link.rel = "modulepreload";
      link.href = url;
      document.head.appendChild(link);
    });
    window.earlyResponses = {};
    {{binaries}}.forEach(function (url) {
      (earlyResponses[url] = fetch(url)).then(null, function () {}); // the loader reports it
    });
  }

  addEventListener("hashchange", function () {
    var wereClosed = root.getAttribute("data-rules") === "closed";
    var section = document.querySelector("#rules :target");
    followAddress();
    if (root.hasAttribute("data-screen")) { // Python knows now
      root.removeAttribute("data-waiting");
      root.removeAttribute("data-again");
    }
    if (wereClosed && section) section.scrollIntoView(); // the browser tried while it was hidden
  });
  addEventListener("error", function (event) {
    if (event.target.id === "first-styles") root.setAttribute("data-unstyled", "");
    if (event.target.integrity) fail("download");
  }, true);
  addEventListener("click", function (event) {
    if (event.target.id !== "failure-retry") return;
    event.target.textContent = language.words("Trying again…");
    window.stop(); // a stalled download would keep its place in the cache locked
    Promise.allSettled(Object.keys(SIZES).map(mend)).then(function () {
      location.reload();
    });
  });
})();
