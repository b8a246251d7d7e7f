// Runs first, in any browser, however old. So it keeps to the oldest JavaScript.
(function () {
  function tooOld() {
    document.documentElement.setAttribute("data-too-old", "");
  }

  // The newest things that the page relies on, which the oldest supported browsers have.
  if (!("replaceAll" in String.prototype && window.ResizeObserver && window.CSS && CSS.supports("inset", "0")))
    tooOld();

  // A slow phone needs 150 ms to load its locale data. Now it has nothing else to do, while main.js is on its way.
  setTimeout(function () {
    (0).toLocaleString();
  });

  // A CDN or an app's browser may add files to the page. What becomes of those is none of our business.
  var files = document.createElement("a");
  files.href = document.documentElement.getAttribute("data-files") + "/";
  var ours = files.href;

  addEventListener(
    "error",
    function (event) {
      if (event.error instanceof SyntaxError && event.filename.indexOf(ours) === 0) tooOld();
      // During an upgrade the page and its files can come from servers of different versions, and a file is
      // then missing. Loading the page again gets one whole set.
      var element = /** @type {HTMLScriptElement & HTMLLinkElement} */ (event.target);
      if (element.src === ours + "main.js" || element.href === ours + "style.css") {
        setTimeout(function () {
          location.reload();
        }, 1500);
      }
    },
    true
  );
})();
