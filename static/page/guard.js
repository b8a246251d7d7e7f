// Runs first, in any browser, however old. So it keeps to the oldest JavaScript.
(function () {
  function tooOld() {
    document.documentElement.setAttribute("data-too-old", "");
  }

  // The newest things that the page relies on, which the oldest supported browsers have.
  if (!("replaceAll" in String.prototype && window.ResizeObserver && window.CSS && CSS.supports("inset", "0")))
    return tooOld();

  // A slow phone has nothing else to do while main.js is on its way. So it reads the answers that main.js will want,
  // and takes the 200 ms that the first use of its storage and of its locale data cost.
  document.querySelectorAll("link[as=fetch]").forEach(function (/** @type {Props} */ link) {
    link.answer = fetch(link.href)
      .then(function (response) {
        return response.ok && response.json();
      })
      .catch(function () {});
  });
  setTimeout(function () {
    new Intl.PluralRules().select(Number((0).toLocaleString()));
    try {
      localStorage.getItem("");
    } catch (_) {
      // The page does without.
    }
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
