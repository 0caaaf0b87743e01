// Inlined in the page's head, and written in old JavaScript, so that it runs before the first
// paint in any browser. It applies the theme, and starts the large downloads ahead of the loader,
// or explains why the loader cannot run.
(function () {
  var root = document.documentElement;

  function fail(problem) {
    root.setAttribute("data-problem", problem);
    root.setAttribute("data-state", "error");
  }

  function capable() {
    // Safari gained DecompressionStream in the first release that can run Pyodide.
    return window.WebAssembly && WebAssembly.Tag && window.DecompressionStream;
  }

  try {
    var theme = localStorage.getItem("boneyard:theme");
    if (theme === "light" || theme === "dark") root.setAttribute("data-theme", theme);
  } catch (denied) {
    // With no storage, the system's theme stands.
  }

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

  addEventListener("error", function (event) {
    if (event.target.id === "loader" && !root.hasAttribute("data-problem")) fail("download");
  }, true);
  addEventListener("click", function (event) {
    if (event.target.id === "failure-retry") location.reload();
  });
})();
