// Runs first, in any browser, however old. So it keeps to the oldest JavaScript.
(function () {
  function tooOld() {
    document.documentElement.setAttribute("data-too-old", "");
  }

  // The newest things that the page relies on, which the oldest supported browsers have.
  if (!("replaceAll" in String.prototype && window.ResizeObserver && window.CSS && CSS.supports("inset", "0")))
    tooOld();

  addEventListener(
    "error",
    function (event) {
      if (event.error instanceof SyntaxError) tooOld();
      // During an upgrade the page and its files can come from servers of different versions, and a file is
      // then missing. Loading the page again gets one whole set.
      var element = /** @type {HTMLLinkElement} */ (event.target);
      if (element.tagName === "SCRIPT" || element.rel === "stylesheet") {
        setTimeout(function () {
          location.reload();
        }, 1500);
      }
    },
    true
  );
})();
